package io.formlock.jdbc.compute;

import io.formlock.jdbc.catalog.Session;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.tree.Delete;
import io.formlock.jdbc.tree.Update;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a statement that needs plaintext, or says how it would. */
public final class Computation {
  private Computation() {}

  /** Another statement that does the same and must be planned in this one's place, or null. */
  public static @Nullable Piece restate(Plan.Computed plan) throws SQLException {
    Resolution write = plan.resolution();
    if (!(write.root() instanceof Update || write.root() instanceof Delete)) {
      return null;
    }
    Analysis analysis = new Analysis(write, index -> null);
    SqlText text = new OrderedWrite(analysis).restated();
    text = text == null ? new JoinedWrite(analysis).restated() : text;
    return text == null ? null : text.piece(new Markers());
  }

  /** Calls one of the host's {@code finish} methods, or throws. */
  public static void execute(Plan.Computed plan, Host host) throws SQLException {
    try (Budget budget = new Budget(host, plan.resolution().needs().get(0).column().toString())) {
      execute(plan, host, budget);
    }
  }

  private static void execute(Plan.Computed plan, Host host, Budget budget) throws SQLException {
    SQLException first = null;
    for (Strategy strategy : Strategy.inOrder(plan.resolution())) {
      Split split;
      try {
        split = new Split(plan.resolution(), host.session(), host::parameter, strategy);
      } catch (SQLFeatureNotSupportedException refusal) {
        first = first == null ? refusal : first;
        continue;
      }
      Execution execution = new Execution(host, budget, split, true);
      try {
        while (!execution.run()) {
          split = new Split(plan.resolution(), host.session(), host::parameter, strategy);
          execution = new Execution(host, budget, split, false);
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
    for (Strategy strategy : Strategy.inOrder(plan.resolution())) {
      try {
        return new Split(plan.resolution(), session, index -> null, strategy).steps();
      } catch (SQLFeatureNotSupportedException refusal) {
        first = first == null ? refusal : first;
      }
    }
    throw Objects.requireNonNull(first);
  }
}
