package io.formlock.jdbc.engine;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.formlock.jdbc.dialect.ClientDriver;
import io.formlock.jdbc.dialect.FetchedRows;
import io.formlock.jdbc.value.ColumnCodec;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Decrypts a column's coming values in batches, which is several times faster than one by one, and
 * in a long result lets idle processors take some of the batches. A plaintext is given out only for
 * the very ciphertext that the real result set returned.
 */
final class ReadAhead {
  private static final int FIRST_BATCH = 8;
  private static final int LARGEST_BATCH = 256;
  private static final int BATCHES_AHEAD = 8;

  private final ColumnCodec codec;
  private final ClientDriver driver;
  private final ResultSet real;
  private final int column;
  private final Deque<Batch> coming = new ArrayDeque<>(0);
  private Values values = Values.NONE;
  private int position;

  /** Values read since the last batch. A batch is sized by it, so that little work is wasted. */
  private int demand;

  private boolean available = true;

  private record Values(List<@Nullable String> stored, List<@Nullable String> plain) {
    static final Values NONE = new Values(List.of(), List.of());
  }

  /** Some rows of one fetch. Whichever thread comes first decrypts them. */
  private record Batch(
      List<?> fetch, int from, int to, Callable<Values> work, FutureTask<Values> task) {
    @SuppressWarnings("ReferenceEquality") // The driver's own list.
    boolean isAt(FetchedRows rows) {
      return fetch == rows.all() && from <= rows.current() && rows.current() < to;
    }
  }

  /** Threads that exist only while they are used. A batch that they lack room for is left alone. */
  private static final class Helpers {
    static final Executor POOL = pool();

    private static Executor pool() {
      int threads = Math.max(1, Math.min(3, Runtime.getRuntime().availableProcessors() - 1));
      ThreadPoolExecutor pool =
          new ThreadPoolExecutor(
              threads,
              threads,
              1,
              SECONDS,
              new ArrayBlockingQueue<>(8 * BATCHES_AHEAD),
              work -> {
                Thread thread = new Thread(null, work, "formlock-decrypt", 0, false);
                thread.setDaemon(true);
                return thread;
              },
              new ThreadPoolExecutor.DiscardPolicy());
      pool.allowCoreThreadTimeOut(true);
      return pool;
    }
  }

  ReadAhead(ColumnCodec codec, ClientDriver driver, ResultSet real, int column) {
    this.driver = driver;
    this.codec = codec;
    this.real = real;
    this.column = column;
  }

  String decrypt(String ciphertext) throws SQLException {
    demand++;
    if (!seek(ciphertext) && (demand < FIRST_BATCH || !refill(ciphertext))) {
      return codec.decrypt(ciphertext);
    }
    return Objects.requireNonNull(values.plain().get(position));
  }

  /** The application may read a value twice, or skip rows. */
  private boolean seek(String ciphertext) {
    List<@Nullable String> stored = values.stored();
    while (position < stored.size() && !ciphertext.equals(stored.get(position))) {
      position++;
    }
    return position < stored.size();
  }

  private boolean refill(String ciphertext) throws SQLException {
    FetchedRows rows = available ? driver.fetchedRows(real) : null;
    if (rows == null) {
      available = false;
      return false;
    }
    while (!coming.isEmpty() && !coming.element().isAt(rows)) {
      coming.remove().task().cancel(false);
    }
    int size = Math.min(2 * demand, LARGEST_BATCH);
    if (coming.isEmpty()) {
      coming.add(batch(rows, rows.current(), size));
    }
    while (size == LARGEST_BATCH
        && coming.size() <= BATCHES_AHEAD
        && coming.getLast().to() < rows.all().size()) {
      coming.add(batch(rows, coming.getLast().to(), size));
      Helpers.POOL.execute(coming.getLast().task());
    }
    values = finish(coming.remove());
    position = 0;
    demand = 0;
    boolean found = seek(ciphertext);
    // Values that come in binary are not what the getter makes of them.
    available = found || values.stored().isEmpty();
    return found;
  }

  private Batch batch(FetchedRows rows, int from, int size) {
    int to = Math.min(from + size, rows.all().size());
    Callable<List<@Nullable String>> read = rows.column(column, from, to);
    Callable<Values> work =
        () -> {
          List<@Nullable String> stored = read.call();
          return new Values(stored, codec.decryptAll(stored));
        };
    return new Batch(rows.all(), from, to, work, new FutureTask<>(work));
  }

  /**
   * Does the work if nobody has begun it, and later work while a helper is at it. It never waits:
   * on a busy machine, doing the work again is quicker.
   */
  private Values finish(Batch batch) {
    FutureTask<Values> task = batch.task();
    task.run();
    for (Batch later : coming) {
      if (task.isDone()) {
        break;
      }
      later.task().run();
    }
    try {
      return task.isDone() ? task.get() : batch.work().call();
    } catch (Exception someRowsFault) {
      return Values.NONE; // That row fails when it is read.
    }
  }
}
