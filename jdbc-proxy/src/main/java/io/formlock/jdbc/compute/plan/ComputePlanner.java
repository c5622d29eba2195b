package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.error.NotComputable;
import io.formlock.jdbc.eval.EvaluatingDialect;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.sql.tree.Delete;
import io.formlock.jdbc.sql.tree.Update;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plans one computed statement by each strategy that is asked for, and keeps the plans. */
public final class ComputePlanner {
  /** More would come only of parameters that keep changing the plan. */
  private static final int MOST_KEPT = 16;

  private final Resolution resolution;
  private final Session session;
  private final EvaluatingDialect dialect;
  private final @Nullable Piece restated;
  private final List<Kept> kept = new CopyOnWriteArrayList<>();

  /** What a strategy comes to. */
  public sealed interface Outcome {}

  /** It serves. */
  public record Feasible(ComputePlan plan) implements Outcome {}

  /** It does not, for a reason that is the application's if no other does. */
  public record Infeasible(Supplier<SQLException> refusal) implements Outcome {}

  private record Kept(Strategy strategy, Assumptions assumptions, Outcome outcome) {}

  /** Refuses the statement if the database's rules cannot be reproduced. */
  public ComputePlanner(Resolution resolution, Session session) throws SQLException {
    this.resolution = resolution;
    this.session = session;
    this.dialect = Analysis.dialect(resolution, session);
    this.restated = restate();
  }

  public ComputeRules rules() {
    return dialect.computing();
  }

  /** Another statement that does the same and must be planned in this one's place, or null. */
  public @Nullable Piece restated() {
    return restated;
  }

  private @Nullable Piece restate() throws SQLException {
    if (!(resolution.root() instanceof Update || resolution.root() instanceof Delete)) {
      return null;
    }
    Analysis analysis =
        new Analysis(
            resolution,
            dialect,
            Analysis.repeatedConstants(resolution, dialect, new Circumstances.Usual(rules())));
    try {
      SqlText text = new OrderedWrite(analysis).restated();
      text = text == null ? new JoinedWrite(analysis).restated() : text;
      return text == null ? null : text.piece();
    } catch (NotComputable reason) {
      throw reason.refusal();
    }
  }

  /** The strategies to try, each if the one before it does not serve. */
  public List<Strategy> strategies(Circumstances circumstances) throws SQLException {
    return Strategy.inOrder(resolution, rules(), circumstances);
  }

  public Outcome plan(Strategy strategy, Circumstances circumstances) throws SQLException {
    for (Kept each : kept) {
      if (each.strategy() == strategy && each.assumptions().holdIn(circumstances)) {
        return each.outcome();
      }
    }
    Assumptions assumptions = new Assumptions(circumstances);
    Outcome outcome;
    try {
      outcome = new Feasible(new Split(resolution, session, dialect, assumptions).plan(strategy));
    } catch (NotComputable reason) {
      outcome = new Infeasible(reason::refusal);
    }
    assumptions.seal();
    if (kept.size() < MOST_KEPT) {
      kept.add(new Kept(strategy, assumptions, outcome));
    }
    return outcome;
  }

  /** The plan that is tried first in auto-commit. It asks the database nothing. */
  public ComputePlan usualPlan() throws SQLException {
    Circumstances usual = new Circumstances.Usual(rules());
    List<Infeasible> reasons = new ArrayList<>();
    for (Strategy strategy : strategies(usual)) {
      Outcome outcome = plan(strategy, usual);
      if (outcome instanceof Feasible feasible) {
        return feasible.plan();
      }
      reasons.add((Infeasible) outcome);
    }
    throw reasons.get(0).refusal().get();
  }
}
