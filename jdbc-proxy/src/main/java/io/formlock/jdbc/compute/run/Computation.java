package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.ComputePlanner;
import io.formlock.jdbc.compute.plan.Strategy;
import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.error.NotComputable;
import io.formlock.jdbc.plan.Plan;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * Runs a statement that needs plaintext, by the first plan that serves, and again on a conflict.
 */
public final class Computation {
  /** A statement gets this many tries, and more for as long as {@link #PATIENCE} lasts. */
  private static final int LEAST_TRIES = 6;

  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private Computation() {}

  /** Calls one of the host's {@code finish} methods, or throws. */
  public static void execute(Plan.Computed plan, ComputePlanner planner, Host host)
      throws SQLException {
    String column = plan.resolution().needs().get(0).column().toString();
    long started = System.nanoTime();
    ComputeRules rules = planner.rules();
    try (Budget budget = new Budget(host, rules, column);
        StatementTransaction transaction =
            new StatementTransaction(host, rules, plan.resolution())) {
      while (true) {
        try {
          tryOnce(planner, host, budget, transaction);
          transaction.commit();
          return;
        } catch (SQLException e) {
          if (!transaction.recovers(e)) {
            throw e;
          }
        }
        host.discardResults();
        budget.unread();
        if (transaction.conflicts() >= LEAST_TRIES
            && System.nanoTime() - started > PATIENCE.toNanos()) {
          throw Errors.retry(
              column
                  + " is encrypted, and other transactions kept changing the rows from which this"
                  + " statement is computed. It has done nothing. Run it again, or at REPEATABLE"
                  + " READ.");
        }
        // Out of step with whatever it met.
        LockSupport.parkNanos(
            ThreadLocalRandom.current()
                .nextLong(200_000L * Math.min(transaction.conflicts() + 1, 50)));
      }
    }
  }

  private static void tryOnce(
      ComputePlanner planner, Host host, Budget budget, StatementTransaction transaction)
      throws SQLException {
    List<ComputePlanner.Infeasible> reasons = new ArrayList<>();
    for (Strategy strategy : planner.strategies(transaction)) {
      ComputePlanner.Outcome outcome = planner.plan(strategy, transaction);
      boolean metLimit = false;
      if (outcome instanceof ComputePlanner.Feasible feasible) {
        outcome = run(feasible, host, budget, transaction);
        metLimit = budget.isExceeded();
      }
      if (!(outcome instanceof ComputePlanner.Infeasible reason)) {
        return;
      }
      // A limit that was met says more than what an earlier plan could not do.
      reasons.add(metLimit ? 0 : reasons.size(), reason);
    }
    throw reasons.get(0).refusal().get();
  }

  /** Only the rows and their types can show that a plan does not serve. */
  private static ComputePlanner.Outcome run(
      ComputePlanner.Feasible feasible, Host host, Budget budget, StatementTransaction transaction)
      throws SQLException {
    Execution execution = new Execution(host, budget, feasible.plan(), transaction, true);
    try {
      while (!execution.run()) {
        execution = new Execution(host, budget, feasible.plan(), transaction, false);
      }
      return feasible;
    } catch (SQLFeatureNotSupportedException reason) {
      Supplier<SQLException> refusal =
          reason instanceof NotComputable uncounted ? uncounted::refusal : () -> reason;
      if (execution.hasFinished()) {
        throw refusal.get();
      }
      return new ComputePlanner.Infeasible(refusal);
    }
  }
}
