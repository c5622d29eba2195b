package io.formlock.jdbc.compute.run;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.jdbc.compute.plan.ComputePlanner;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.plan.Plan;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Set;

/** What computed statements keep between executions. It holds no protected value. */
public final class ComputeCache {
  /** A planner lasts as long as the statement's plan is cached or in use. */
  private final Cache<Plan.Computed, ComputePlanner> planners =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().maximumSize(1_000).build();

  /**
   * The shapes of statements that read few rows when they last ran. Where rows stream only in a
   * transaction, whose COMMIT costs a round trip, these go without one and have their rows capped.
   */
  final Set<Integer> shortReads =
      Collections.newSetFromMap(
          Caffeine.newBuilder()
              .executor(Runnable::run)
              .maximumSize(10_000)
              .<Integer, Boolean>build()
              .asMap());

  /** The planner of a statement, with the plans that it has made so far. */
  public ComputePlanner planner(Plan.Computed plan, Session session) throws SQLException {
    ComputePlanner planner = planners.getIfPresent(plan);
    if (planner == null) {
      planner = new ComputePlanner(plan.resolution(), session);
      if (plan.cacheable()) {
        planners.put(plan, planner);
      }
    }
    return planner;
  }
}
