package io.formlock.jdbc.dialect;

/** A way in which some databases differ from others, that a computed statement must allow for. */
public enum Quirk {
  /** HAVING sees a column only if it is selected under that name. */
  HAVING_SEES_ONLY_OUTPUTS,
  /** An ungrouped column is a fault only once it has two values in a group. */
  CHECKS_GROUPS_LATE,
  /** Distinct rows can be ordered by something else, and then go by the first of them. */
  ORDERS_DISTINCT_BY_ANYTHING,
  /** A constant in ORDER BY that is no position is a value like any other. */
  ORDERS_BY_CONSTANTS,
  /** LIMIT NULL means no limit. */
  TAKES_NULL_LIMIT,
  /** A write's ORDER BY has no effect. */
  IGNORES_ORDER_OF_WRITES,
  /** A subquery's ORDER BY is dropped unless it has a limit. */
  DROPS_ORDER_OF_SUBQUERIES,
  /** A subquery in FROM takes no list of column names. */
  LACKS_DERIVED_COLUMN_LISTS,
  /** WITH RECURSIVE cannot stand in a subquery. */
  LACKS_NESTED_RECURSION,
  /** A union's branches can come in any order, and are typed two at a time. */
  REORDERS_UNIONS,
  /** SUBSTRING counts a negative position from the end. */
  SUBSTRING_COUNTS_FROM_END,
  /** A quotient is sent rounded, where arithmetic goes on with more digits. */
  HIDES_DIGITS_OF_QUOTIENTS,
  /** The current timestamp has a time zone. */
  CLOCK_HAS_ZONE,
  /** A cast or conversion gives a text another collation. */
  CASTS_DROP_COLLATIONS,
  /** The answer for IN of a correlated EXCEPT or INTERSECT is not the standard's. */
  MISJUDGES_CORRELATED_SETS,
  /** A statement with {@code LIKE ?} is typed again once it has its values. */
  RETYPES_WITH_PATTERN,
  /** RETURNING gives a count in place of rows if the condition is plainly false. */
  COUNTS_IMPOSSIBLE_RETURNING,
  /** A statement is compiled without its parameters, and a pattern's text decides its type. */
  COMPILES_WITHOUT_PARAMETERS,
  /** A bare NULL is typed as a string literal is, by where it stands. */
  TYPES_NULL_AS_LITERAL,
  /** Rows stream only in a transaction. */
  STREAMS_ONLY_IN_TRANSACTION,
  /** Nothing else can be asked while rows stream. */
  BUSY_WHILE_STREAMING,
  /** A statement's timeout is the whole connection's. */
  ONE_TIMEOUT_FOR_CONNECTION,
  /** A statement that fails takes the whole transaction with it. */
  FAILURE_ABORTS_TRANSACTION,
  /** Writes and locking reads see the latest rows and lock all that they scan, as InnoDB's do. */
  LOCKS_WHAT_IT_SCANS
}
