package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.dialect.BoundedRead;
import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Concurrency;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.ValueLists;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Computed statements on H2. */
final class H2ComputeRules implements ComputeRules {
  /** The fetch size for a server, if rows can be wide. An embedded H2 has no fetches. */
  private static final int FEW_ROWS = 64;

  @Override
  public boolean has(Quirk quirk) {
    return switch (quirk) {
      case CHECKS_GROUPS_LATE,
          IGNORES_ORDER_OF_WRITES,
          LACKS_NESTED_RECURSION,
          SUBSTRING_COUNTS_FROM_END,
          CLOCK_HAS_ZONE,
          RETYPES_WITH_PATTERN,
          ONE_TIMEOUT_FOR_CONNECTION ->
          true;
      case HAVING_SEES_ONLY_OUTPUTS,
          ORDERS_DISTINCT_BY_ANYTHING,
          ORDERS_BY_CONSTANTS,
          TAKES_NULL_LIMIT,
          DROPS_ORDER_OF_SUBQUERIES,
          LACKS_DERIVED_COLUMN_LISTS,
          REORDERS_UNIONS,
          HIDES_DIGITS_OF_QUOTIENTS,
          CASTS_DROP_COLLATIONS,
          MISJUDGES_CORRELATED_SETS,
          COUNTS_IMPOSSIBLE_RETURNING,
          COMPILES_WITHOUT_PARAMETERS,
          TYPES_NULL_AS_LITERAL,
          STREAMS_ONLY_IN_TRANSACTION,
          BUSY_WHILE_STREAMING,
          FAILURE_ABORTS_TRANSACTION,
          LOCKS_WHAT_IT_SCANS ->
          false;
    };
  }

  @Override
  public Concurrency concurrency() {
    return new H2Concurrency();
  }

  @Override
  public ValueLists valueLists() {
    return new H2ValueLists();
  }

  @Override
  public BoundedRead read(Connection real, BoundedRead.Limits limits) {
    return (query, maxRows) ->
        limits.canBeWide()
            ? EmbeddedH2.open(real, limits, () -> query.send(FEW_ROWS, maxRows))
            : query.send(BoundedRead.FETCH_SIZE, maxRows);
  }

  @Override
  public String stoppedState() {
    return "57014";
  }

  @Override
  public Duration longestPause() {
    return ChronoUnit.FOREVER.getDuration();
  }

  /** A union strips a CHAR. In some modes it has its padding only once it is returned. */
  @Override
  public Optional<String> keepingPadding(Connection real) throws SQLException {
    boolean padsLate =
        new Sql(real)
            .one(
                "SELECT CAST('a' AS CHAR(2)), CAST(CAST('a' AS CHAR(2)) AS VARCHAR)",
                row -> !row.getString(1).equals(row.getString(2)));
    return Optional.of(padsLate ? "RPAD(%s, %d)" : "CAST(%s AS VARCHAR)");
  }
}
