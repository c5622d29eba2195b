package io.formlock.jdbc.compute;

import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.sql.tree.Delete;
import io.formlock.jdbc.sql.tree.Update;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs a statement that needs plaintext, or says how it would. */
public final class Computation {
  /** A statement gets this many tries, and more for as long as {@link #PATIENCE} lasts. */
  private static final int LEAST_TRIES = 6;

  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private Computation() {}

  /** Another statement that does the same and must be planned in this one's place, or null. */
  public static @Nullable Piece restate(Plan.Computed plan, Session session) throws SQLException {
    Resolution write = plan.resolution();
    if (!(write.root() instanceof Update || write.root() instanceof Delete)) {
      return null;
    }
    Analysis analysis = new Analysis(write, Analysis.dialect(write, session), index -> null);
    SqlText text = new OrderedWrite(analysis).restated();
    text = text == null ? new JoinedWrite(analysis).restated() : text;
    return text == null ? null : text.piece(new Markers());
  }

  /** Calls one of the host's {@code finish} methods, or throws. */
  public static void execute(Plan.Computed plan, Host host) throws SQLException {
    String column = plan.resolution().needs().get(0).column().toString();
    long started = System.nanoTime();
    ComputeRules rules = Analysis.dialect(plan.resolution(), host.session()).computing();
    try (Budget budget = new Budget(host, rules, column);
        StatementTransaction transaction =
            new StatementTransaction(host, rules, plan.resolution())) {
      while (true) {
        try {
          tryOnce(plan, host, budget, transaction);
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
      Plan.Computed plan, Host host, Budget budget, StatementTransaction transaction)
      throws SQLException {
    SQLException first = null;
    for (Strategy strategy : Strategy.inOrder(plan.resolution(), transaction.rules, transaction)) {
      Split split;
      try {
        split =
            new Split(plan.resolution(), host.session(), host::parameter, strategy, transaction);
      } catch (SQLFeatureNotSupportedException refusal) {
        first = first == null ? refusal : first;
        continue;
      }
      Execution execution = new Execution(host, budget, split, transaction, true);
      try {
        while (!execution.run()) {
          split =
              new Split(plan.resolution(), host.session(), host::parameter, strategy, transaction);
          execution = new Execution(host, budget, split, transaction, false);
        }
        return;
      } catch (SQLFeatureNotSupportedException refusal) {
        if (execution.hasFinished()) {
          throw refusal;
        }
        first = first == null || budget.isExceeded() ? refusal : first;
      }
    }
    throw Objects.requireNonNull(first);
  }

  /** The steps that executing the statement would try first. It asks the database nothing. */
  public static List<Step> explain(Plan.Computed plan, Session session) throws SQLException {
    SQLException first = null;
    ComputeRules rules = Analysis.dialect(plan.resolution(), session).computing();
    Circumstances usual = new Circumstances.Usual(rules);
    for (Strategy strategy : Strategy.inOrder(plan.resolution(), rules, usual)) {
      try {
        return new Split(plan.resolution(), session, index -> null, strategy, usual).steps();
      } catch (SQLFeatureNotSupportedException refusal) {
        first = first == null ? refusal : first;
      }
    }
    throw Objects.requireNonNull(first);
  }
}
