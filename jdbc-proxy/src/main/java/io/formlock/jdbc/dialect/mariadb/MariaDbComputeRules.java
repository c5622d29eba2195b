package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.dialect.BoundedRead;
import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Concurrency;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.dialect.ValueLists;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;

/** Computed statements on MariaDB and MySQL. */
public final class MariaDbComputeRules implements ComputeRules {

  @Override
  public boolean has(Quirk quirk) {
    return switch (quirk) {
      case HAVING_SEES_ONLY_OUTPUTS,
          ORDERS_DISTINCT_BY_ANYTHING,
          DROPS_ORDER_OF_SUBQUERIES,
          LACKS_DERIVED_COLUMN_LISTS,
          SUBSTRING_COUNTS_FROM_END,
          HIDES_DIGITS_OF_QUOTIENTS,
          CASTS_DROP_COLLATIONS,
          MISJUDGES_CORRELATED_SETS,
          COUNTS_IMPOSSIBLE_RETURNING,
          COMPILES_WITHOUT_PARAMETERS,
          BUSY_WHILE_STREAMING,
          LOCKS_WHAT_IT_SCANS ->
          true;
      case CHECKS_GROUPS_LATE,
          ORDERS_BY_CONSTANTS,
          TAKES_NULL_LIMIT,
          IGNORES_ORDER_OF_WRITES,
          LACKS_NESTED_RECURSION,
          REORDERS_UNIONS,
          CLOCK_HAS_ZONE,
          RETYPES_WITH_PATTERN,
          TYPES_NULL_AS_LITERAL,
          STREAMS_ONLY_IN_TRANSACTION,
          ONE_TIMEOUT_FOR_CONNECTION,
          FAILURE_ABORTS_TRANSACTION ->
          false;
    };
  }

  @Override
  public Concurrency concurrency() {
    return new InnoDbConcurrency();
  }

  @Override
  public ValueLists valueLists() {
    return new MariaDbValueLists();
  }

  /** The server sends rows unasked, so taking them singly costs no round trip. */
  @Override
  public BoundedRead read(Connection real, BoundedRead.Limits limits) throws SQLException {
    // MySQL Connector/J streams only when it is asked in this way.
    int fetchSize =
        real.getMetaData().getDriverName().startsWith("MySQL")
            ? Integer.MIN_VALUE
            : limits.canBeWide() ? 1 : BoundedRead.FETCH_SIZE;
    return (query, maxRows) -> query.send(fetchSize, maxRows);
  }

  @Override
  public String stoppedState() {
    return "70100";
  }

  /** The server drops a connection that leaves its rows unread for a minute. */
  @Override
  public Duration longestPause() {
    return Duration.ofSeconds(50);
  }

  @Override
  public Optional<String> keepingPadding(Connection real) {
    return Optional.empty();
  }
}
