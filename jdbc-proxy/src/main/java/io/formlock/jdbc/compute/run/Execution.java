package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.ChosenRows;
import io.formlock.jdbc.compute.plan.ComputePlan;
import io.formlock.jdbc.compute.plan.Consistency;
import io.formlock.jdbc.compute.plan.Hole;
import io.formlock.jdbc.compute.plan.Piece;
import io.formlock.jdbc.compute.plan.Probe;
import io.formlock.jdbc.dialect.BoundedRead;
import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.dialect.RowWidth;
import io.formlock.jdbc.eval.Environment;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One try at running a plan. */
final class Execution {
  final Host host;
  final Budget budget;
  final ComputeRules rules;
  final Environment env;
  final ComputePlan plan;
  private final StatementTransaction transaction;
  private final Map<Probe, ProbeRun> probes = new HashMap<>();
  private final Set<Integer> shortReads;
  private final boolean streams;
  private final boolean capped;
  private @Nullable ChosenRun chosen;
  private boolean finished;

  Execution(
      Host host, Budget budget, ComputePlan plan, StatementTransaction transaction, boolean mayCap)
      throws SQLException {
    this.host = host;
    this.budget = budget;
    this.rules = transaction.rules;
    this.plan = plan;
    this.transaction = transaction;
    this.shortReads = host.cache().shortReads;
    this.env =
        new Environment(
            host.real(),
            host.session(),
            host.collations(),
            budget,
            plan.analysis().protectedColumn());
    this.streams = rules.has(Quirk.STREAMS_ONLY_IN_TRANSACTION) && plan.query() != null;
    this.capped =
        mayCap
            && streams
            && plan.consistency() == null
            && host.real().getAutoCommit()
            && shortReads.contains(plan.shape());
  }

  /** Whether the last step has begun, after which nothing else may be tried. */
  boolean hasFinished() {
    return finished;
  }

  /** Whether its read gives at most {@link BoundedRead#FETCH_SIZE} rows. */
  boolean isCapped() {
    return capped;
  }

  /** Returns false, having done nothing, if it must be run again. */
  boolean run() throws SQLException {
    budget.releaseAll();
    try {
      Consistency consistency = budget.needsSnapshot ? Consistency.SNAPSHOT : plan.consistency();
      if (consistency != null) {
        transaction.prepare(plan, consistency);
      } else if (streams && !capped) {
        transaction.begin();
      }
      steps();
    } catch (BoundedRead.NeedsSnapshot wide) {
      if (budget.needsSnapshot || plan.takesLocks() || !transaction.isAlone()) {
        throw env.unsupported(
            "wide rows of several tables at READ COMMITTED; run it at REPEATABLE READ");
      }
      budget.needsSnapshot = true;
      budget.unread();
      return false;
    } catch (Fetch.Overflow overflow) {
      shortReads.remove(plan.shape());
      budget.unread();
      return false;
    }
    if (streams && !capped && budget.rowsFetched() < BoundedRead.FETCH_SIZE) {
      shortReads.add(plan.shape());
    }
    return true;
  }

  /** Looks at a row of numbers. */
  interface RowReader {
    void read(ResultSet row) throws SQLException;
  }

  /** Runs a query of one number to its end. */
  void read(Piece piece, RowReader reader) throws SQLException {
    RowWidth width = new RowWidth();
    width.addNumber();
    try (Cursor cursor = new Cursor(this, piece, width, false)) {
      while (cursor.next()) {
        budget.step();
        reader.read(cursor.resultSet());
      }
    }
  }

  /** A piece whose holes get what this execution has found by the time that it is sent. */
  Piece filled(Piece piece) {
    return piece.filled(plan.markers(), this::fill);
  }

  private String fill(Hole hole) {
    if (hole instanceof Hole.Found found) {
      return probe(found.probe()).sql();
    } else if (hole instanceof Hole.Seen seen) {
      return probe(seen.probe()).seenSql();
    } else if (hole instanceof Hole.Sum sum) {
      return "(" + probe(sum.probe()).sum() + ")";
    } else if (hole instanceof Hole.Fixed fixed) {
      return fixed.sql().get();
    }
    return Objects.requireNonNull(chosen).sql();
  }

  private ProbeRun probe(Probe probe) {
    return probes.computeIfAbsent(probe, unseen -> new ProbeRun(this, unseen));
  }

  private void steps() throws SQLException {
    ChosenRows rows = plan.chosen();
    if (rows != null) {
      chosen = new ChosenRun(this, rows, probe(rows.probe));
      chosen.run(transaction.conflicts());
    }
    for (Probe probe : plan.probes()) {
      probe(probe).run();
    }
    budget.check();
    ComputePlan.JvmQuery query = plan.query();
    if (query == null) {
      finished = true;
      host.finish(filled(plan.answer()));
      return;
    } else if (host.statement().getResultSetConcurrency() == ResultSet.CONCUR_UPDATABLE) {
      throw env.unsupported("an updatable result set");
    }
    Job job = new Job(this, query.scans(), null);
    ResultSet result = new ResultBuilder(this, plan.analysis(), job.query(query.root())).build(job);
    finished = true;
    host.finish(result);
  }
}
