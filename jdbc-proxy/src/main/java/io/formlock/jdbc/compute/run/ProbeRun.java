package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Piece;
import io.formlock.jdbc.compute.plan.Probe;
import io.formlock.jdbc.compute.plan.ProbeCheck;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.Logic;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a probe, with the locks that its check needs, and keeps what it found. */
final class ProbeRun {
  /** Past this many values, a query is better finished in the JVM than sent the set. */
  private static final int LARGE_SET = 20_000;

  /** Past this many values, locking the rows costs less than sending all that were seen. */
  private static final int FEW_VALUES = 5_000;

  private final Execution execution;
  private final Probe probe;
  private final Budget budget;
  private String members = "(1=0)";
  private int count;
  private long held;
  private @Nullable ValueSet seen;
  private BigInteger sum = BigInteger.ZERO;

  /** Looks at each row that the probe reads. */
  interface Watcher {
    void see(Job job, boolean matches) throws SQLException;
  }

  ProbeRun(Execution execution, Probe probe) {
    this.execution = execution;
    this.probe = probe;
    this.budget = execution.budget;
  }

  /** What stands in the condition's place. */
  String sql() {
    return probe.negated ? "(NOT " + members + ")" : members;
  }

  /** A test for the values that it read, or that is always true if they were not kept. */
  String seenSql() {
    return seen == null ? "(1=1)" : seen.sql();
  }

  BigInteger sum() {
    return sum;
  }

  /** How many values it found. */
  int count() {
    return count;
  }

  void run() throws SQLException {
    ProbeCheck check = probe.check();
    lock(check == null ? List.of() : check.locksBefore);
    read(null, null);
    lock(check == null || seen != null ? List.of() : check.locksAfter);
  }

  private void lock(List<Piece> queries) throws SQLException {
    for (Piece query : queries) {
      execution.read(query, row -> {});
    }
  }

  /**
   * Reads the rows and judges them.
   *
   * @param instead a query to send in the place of its one scan's own
   */
  void read(@Nullable Piece instead, @Nullable Watcher watcher) throws SQLException {
    budget.release(held);
    Job job = new Job(execution, probe.group, instead);
    Feed feed = job.feed(probe.input);
    List<Leaf> keys = probe.keys.stream().map(job::leaf).toList();
    ValueSet found = new ValueSet(probe.scope.analysis, keys, probe.names);
    job.run(
        feed.driver(),
        () -> {
          feed.bind();
          Expr truth = Filter.compile(job.scope(probe.scope), probe.conditions);
          Expr wanted = probe.negated ? Logic.not(truth) : truth;
          keys.forEach(Leaf::use);
          if (wanted.constant() && watcher == null) {
            members = wanted.isTrue() ? "(1=1)" : "(1=0)";
            return;
          }
          seen = values() == ProbeCheck.Values.NONE ? null : found.emptyCopy();
          Feed.Sink sink = () -> judge(job, wanted.isTrue(), found, watcher);
          feed.run(sink);
          if (probe.meetsNulls()) {
            Slot.clear(feed.slots());
            sink.accept();
          }
          boolean unfolded = found.isEmpty() && !wanted.constant() && probe.mustNotFold();
          members = unfolded ? found.never() : found.sql();
        });
    sum = job.sum();
    count = found.size();
    held = found.held();
  }

  private ProbeCheck.Values values() {
    ProbeCheck check = probe.check();
    return check == null ? ProbeCheck.Values.NONE : check.values;
  }

  private boolean judge(Job job, boolean matches, ValueSet found, @Nullable Watcher watcher)
      throws SQLException {
    if (seen != null) {
      see(seen);
    }
    if (watcher != null) {
      watcher.see(job, matches);
    }
    if (matches) {
      found.addCurrent(budget);
      if (!execution.plan.takesLocks() && found.size() > LARGE_SET) {
        throw probe.scope.analysis.unsupported(
            "a condition that over " + LARGE_SET + " different values satisfy, in this place");
      }
    }
    return true;
  }

  private void see(ValueSet all) throws SQLException {
    all.addCurrent(budget);
    if (all.size() <= FEW_VALUES && all.held() <= budget.limit() / 8) {
      return;
    } else if (values() == ProbeCheck.Values.IF_FEW_OR_RETRY) {
      throw new RowsChanged(); // The next try locks the rows instead.
    } else if (values() == ProbeCheck.Values.IF_FEW) {
      budget.release(all.held());
      seen = null;
    }
  }
}
