package io.formlock.jdbc.dialect.postgres;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.jdbc.dialect.BoundedRead;
import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Concurrency;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.dialect.ValueLists;
import java.sql.Connection;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Computed statements on PostgreSQL. */
final class PostgresComputeRules implements ComputeRules {
  private final Cache<Integer, PostgresRead.Seen> history =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(10_000).build();

  @Override
  public boolean has(Quirk quirk) {
    return switch (quirk) {
      case ORDERS_BY_CONSTANTS,
          TAKES_NULL_LIMIT,
          REORDERS_UNIONS,
          CLOCK_HAS_ZONE,
          TYPES_NULL_AS_LITERAL,
          STREAMS_ONLY_IN_TRANSACTION,
          FAILURE_ABORTS_TRANSACTION ->
          true;
      case HAVING_SEES_ONLY_OUTPUTS,
          CHECKS_GROUPS_LATE,
          ORDERS_DISTINCT_BY_ANYTHING,
          IGNORES_ORDER_OF_WRITES,
          DROPS_ORDER_OF_SUBQUERIES,
          LACKS_DERIVED_COLUMN_LISTS,
          LACKS_NESTED_RECURSION,
          SUBSTRING_COUNTS_FROM_END,
          HIDES_DIGITS_OF_QUOTIENTS,
          CASTS_DROP_COLLATIONS,
          MISJUDGES_CORRELATED_SETS,
          RETYPES_WITH_PATTERN,
          COUNTS_IMPOSSIBLE_RETURNING,
          COMPILES_WITHOUT_PARAMETERS,
          BUSY_WHILE_STREAMING,
          ONE_TIMEOUT_FOR_CONNECTION,
          LOCKS_WHAT_IT_SCANS ->
          false;
    };
  }

  @Override
  public Concurrency concurrency() {
    return new PostgresConcurrency();
  }

  @Override
  public ValueLists valueLists() {
    return new PostgresValueLists();
  }

  @Override
  public BoundedRead read(Connection real, BoundedRead.Limits limits) {
    return limits.canBeWide()
        ? new PostgresRead(limits, history)
        : (query, maxRows) -> query.send(BoundedRead.FETCH_SIZE, maxRows);
  }

  @Override
  public String stoppedState() {
    return "57014";
  }

  @Override
  public Duration longestPause() {
    return ChronoUnit.FOREVER.getDuration();
  }

  @Override
  public Optional<String> keepingPadding(Connection real) {
    return Optional.empty();
  }
}
