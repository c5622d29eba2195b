package io.formlock.jdbc.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.jdbc.ledger.PlanScope;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.Planned;
import org.jspecify.annotations.Nullable;

/** Plans by SQL text. A statement with a protected literal is never kept here. */
final class PlanCache {
  private static final int MAX_PLANS = 4096;
  private static final int MAX_BYTES = 32 << 20;

  /** A plan keeps its text, a rewritten copy and a few objects for each word. */
  private static final int BYTES_PER_CHARACTER = 16;

  /** A longer statement would push out hundreds of others, and rarely comes again. */
  private static final int MAX_TEXT = 64 << 10;

  private final Cache<Key, Planned<Plan>> plans =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MAX_BYTES)
          // The least weight is what bounds the count.
          .<Key, Planned<Plan>>weigher(
              (key, plan) ->
                  Math.max(MAX_BYTES / MAX_PLANS, key.sql().length() * BYTES_PER_CHARACTER))
          .build();

  /**
   * All that a plan depends on, besides the catalog's answers.
   *
   * @param scope the database, session and policy
   * @param prepared whether a question mark is a parameter
   */
  record Key(PlanScope scope, String sql, boolean prepared) {}

  @Nullable Planned<Plan> get(Key key) {
    return key.sql().length() > MAX_TEXT ? null : plans.getIfPresent(key);
  }

  void offer(Key key, Planned<Plan> planned) {
    if (planned.value().cacheable() && key.sql().length() <= MAX_TEXT) {
      plans.put(key, planned);
    }
  }
}
