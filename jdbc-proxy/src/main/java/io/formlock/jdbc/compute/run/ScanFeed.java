package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Analysis;
import io.formlock.jdbc.compute.plan.Piece;
import io.formlock.jdbc.compute.plan.Scan;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a scan, which are either held or streamed. */
final class ScanFeed implements Feed {
  final Scan scan;

  /** The scan of a UNION's earlier branch or a join's other side, after which this can stream. */
  @Nullable ScanFeed after;

  /** The join that holds it if it can, since the other side must be held otherwise. */
  @Nullable Join join;

  private final Job job;
  private final Analysis analysis;
  private final Piece piece;
  private final List<Leaf> leaves;
  private final List<@Nullable Object[]> loaded = new ArrayList<>();
  private boolean streams;
  private @Nullable Fetch unread;

  ScanFeed(Job job, Scan scan, Piece piece) {
    this.job = job;
    this.scan = scan;
    this.piece = piece;
    this.analysis = scan.analysis();
    this.leaves = scan.columns().stream().map(job::leaf).toList();
  }

  List<Leaf> leaves() {
    return leaves;
  }

  /** Whether it can be read a second time. */
  boolean isRepeatable() {
    return !scan.locks() && job.readOf(this) == null;
  }

  /** Begins to read it. A trial gives up unless the rows fit in one fetch. */
  Fetch open(boolean trial) throws SQLException {
    Execution execution = job.execution();
    CombinedRead shared = job.readOf(this);
    if (shared != null) {
      return new Fetch(execution.budget, analysis, shared.rowsOf(this), leaves, false);
    }
    Cursor cursor = new Cursor(execution, piece, scan.width(), trial || execution.isCapped());
    try {
      cursor.describe(leaves, 1, analysis);
    } catch (SQLException | RuntimeException e) {
      cursor.close();
      throw e;
    }
    return new Fetch(execution.budget, analysis, cursor, leaves, trial);
  }

  /** Has it stream: first from a read that is open, and from a new one if it is run again. */
  void stream(Fetch fetch) {
    streams = true;
    unread = fetch;
  }

  /** Has it stream when its turn comes. */
  void streamLater() {
    leaves.forEach(Leaf::use);
    streams = true;
  }

  boolean streams() {
    return streams;
  }

  boolean follows(ScanFeed earlier) {
    return after != null && (after.equals(earlier) || after.follows(earlier));
  }

  /** Reads every row into memory, unless they are many and it may stream them later. */
  void load(boolean mayStream) throws SQLException {
    leaves.forEach(Leaf::use);
    long[] held = {0};
    long most = !mayStream ? Long.MAX_VALUE : job.budget().limit() / 32 * (join == null ? 1 : 30);
    try (Fetch fetch = open(mayStream && join == null)) {
      List<Slot> slots = slots();
      streams =
          !fetch.run(
              () -> {
                @Nullable Object[] row = Slot.save(slots);
                held[0] += job.budget().hold(Budget.size(row));
                return loaded.add(row)
                    && held[0] + (join == null ? 0 : join.indexSize(loaded.size())) <= most;
              });
    }
    if (streams) {
      loaded.clear();
      job.budget().release(held[0]);
    }
  }

  @Override
  public List<Slot> slots() {
    List<Slot> slots = new ArrayList<>(leaves);
    leaves.stream().filter(Leaf::isProtected).forEach(leaf -> slots.add(leaf.stored));
    return slots;
  }

  @Override
  public ScanFeed driver() {
    return this;
  }

  @Override
  public boolean run(Sink sink) throws SQLException {
    if (streams) {
      Fetch fetch = unread == null ? job.stream.of(this) : unread;
      unread = null;
      return fetch.run(sink);
    }
    List<Slot> slots = slots();
    for (@Nullable Object[] row : loaded) {
      job.budget().step();
      Slot.restore(slots, row, 0);
      if (!sink.accept()) {
        return false;
      }
    }
    return true;
  }
}
