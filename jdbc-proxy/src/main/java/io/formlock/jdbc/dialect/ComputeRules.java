package io.formlock.jdbc.dialect;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;

/** What the driver must know of a database to split a computed statement and run its pieces. */
public interface ComputeRules {
  /** Answer with a switch that has no default, so that a new quirk must be decided. */
  boolean has(Quirk quirk);

  Concurrency concurrency();

  ValueLists valueLists();

  /** A way to read one query within some limits. */
  BoundedRead read(Connection real, BoundedRead.Limits limits) throws SQLException;

  /** The SQLState of a statement that was cancelled or ran out of time. */
  String stoppedState();

  /** How long a query's rows can be left unread. */
  Duration longestPause();

  /**
   * A format for an expression that keeps a CHAR's padding through a union, given its name and
   * width. Empty if the column keeps it by itself.
   */
  Optional<String> keepingPadding(Connection real) throws SQLException;
}
