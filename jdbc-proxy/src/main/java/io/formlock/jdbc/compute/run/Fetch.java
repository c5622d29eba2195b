package io.formlock.jdbc.compute.run;

import static io.formlock.jdbc.dialect.BoundedRead.FETCH_SIZE;

import io.formlock.jdbc.compute.plan.Analysis;
import io.formlock.jdbc.eval.HeapSize;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** Reads one scan's rows from the database, and decrypts them a batch at a time. */
final class Fetch implements AutoCloseable {
  private static final int BATCH = 512;

  /** A batch is read while the last is decrypted, and each has its values twice. */
  private static final int COPIES = 4;

  private final Analysis analysis;
  private final Budget budget;
  private final List<Leaf> leaves;
  private final Rows rows;
  private final boolean trial;
  private boolean exhausted;
  private long fetched;
  private long largestBatch;

  /** Where the rows come from. The leaves know their own columns. */
  interface Rows extends AutoCloseable {
    boolean next() throws SQLException;

    ResultSet resultSet();

    /** Notes the heap that the current row's values take. */
    void saw(long size);

    /** Whether as many rows have come as were asked for, so that some may be missing. */
    boolean metCap();

    @Override
    void close() throws SQLException;
  }

  /** A read has missed rows, because it met its cap or one was too wide for it. */
  static final class Overflow extends SQLException {
    private static final long serialVersionUID = 1L;
  }

  /** A trial gives up at the cap of its rows, where any other read fails. */
  Fetch(Budget budget, Analysis analysis, Rows rows, List<Leaf> leaves, boolean trial) {
    this.analysis = analysis;
    this.budget = budget;
    this.rows = rows;
    this.leaves = leaves;
    this.trial = trial;
  }

  /**
   * Puts each row in the leaves' slots in turn. Returns false if the sink stopped it, or if a trial
   * met its cap.
   *
   * <p>Once a scan has proved long, another thread decrypts each batch while this one waits for the
   * next. The connection stays with this thread, which also decrypts if no other is free.
   */
  boolean run(Feed.Sink sink) throws SQLException {
    while (fetched < FETCH_SIZE && !exhausted) {
      if (!new Batch(BATCH).decrypt().emit(sink)) {
        return false;
      }
    }
    if (rows.metCap()) {
      if (trial) {
        return false;
      }
      throw new Overflow();
    }
    ForkJoinTask<Batch> earlier = null;
    while (!exhausted || earlier != null) {
      ForkJoinTask<Batch> later =
          exhausted ? null : ForkJoinTask.adapt(new Batch(FETCH_SIZE)::decrypt).fork();
      if (earlier != null && !earlier.join().emit(sink)) {
        return false;
      }
      earlier = later;
    }
    return true;
  }

  private boolean next() throws SQLException {
    exhausted = exhausted || !rows.next();
    fetched++;
    return !exhausted;
  }

  /** Some rows, column by column. */
  private final class Batch {
    private final Leaf[] columns = leaves.toArray(Leaf[]::new);
    private final @Nullable Object[][] values;
    private final @Nullable String[][] stored;
    private int count;
    private @Nullable SQLException failure;

    Batch(int most) throws SQLException {
      values = new Object[columns.length][most];
      stored = new String[columns.length][most];
      ResultSet row = rows.resultSet();
      long bytes = 0;
      for (; count < most && bytes < budget.batchBytes() && next(); count++) {
        long before = bytes;
        for (int i = 0; i < columns.length; i++) {
          if (columns[i].isProtected()) {
            stored[i][count] = columns[i].reader().stored(row);
            bytes += HeapSize.of(stored[i][count]);
          } else {
            values[i][count] = columns[i].fetch(row, analysis);
            bytes += HeapSize.of(values[i][count]);
          }
        }
        rows.saw(bytes - before);
        if (bytes > largestBatch) {
          budget.buffer(COPIES * (bytes - largestBatch));
          largestBatch = bytes;
        }
      }
    }

    Batch decrypt() {
      try {
        for (int i = 0; i < columns.length; i++) {
          for (int from = 0;
              from < count && columns[i].isProtected() && columns[i].isUsed();
              from += BATCH) {
            List<@Nullable String> part =
                Arrays.asList(stored[i]).subList(from, Math.min(count, from + BATCH));
            List<@Nullable String> plain = columns[i].codec().decryptAll(part);
            for (int row = 0; row < part.size(); row++) {
              String text = plain.get(row);
              String ciphertext = part.get(row);
              values[i][from + row] =
                  text == null || ciphertext == null ? null : columns[i].parse(text, ciphertext);
            }
          }
        }
      } catch (SQLException e) {
        failure = e;
      }
      return this;
    }

    boolean emit(Feed.Sink sink) throws SQLException {
      if (failure != null) {
        throw failure;
      }
      budget.read(count);
      for (int row = 0; row < count; row++) {
        budget.step();
        for (int i = 0; i < columns.length; i++) {
          columns[i].value = values[i][row];
          columns[i].stored.value = stored[i][row];
        }
        if (!sink.accept()) {
          return false;
        }
      }
      return true;
    }
  }

  @Override
  public void close() throws SQLException {
    budget.buffer(-COPIES * largestBatch);
    rows.close();
  }
}
