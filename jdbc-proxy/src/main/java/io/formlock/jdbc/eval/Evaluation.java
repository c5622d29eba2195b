package io.formlock.jdbc.eval;

import io.formlock.jdbc.dialect.Dialect;
import java.sql.SQLException;
import java.util.Set;

/** How one database works out expressions. An instance is immutable, and shared by all sessions. */
public interface Evaluation {
  /** Those of a database that has them. */
  static Evaluation of(Dialect dialect) {
    return ((EvaluatingDialect) dialect).evaluation();
  }

  FunctionTable functions();

  TypeRules types();

  NumberRules numbers();

  DateRules dates();

  ResultRules results();

  Set<ExpressionQuirk> quirks();

  /** A query for the names and values that {@link Environment#setting} gives. */
  String settingsQuery();

  /** The name of the session's time zone. */
  String timeZone(Environment env) throws SQLException;

  /** Whether {@code GROUP BY 1} means the first column. */
  boolean groupsByOrdinals(Environment env) throws SQLException;

  /** Whether NULL comes first when ORDER BY does not say. */
  boolean nullsFirst(Environment env, boolean descending) throws SQLException;

  /** The length past which an aggregate that joins texts cuts its result. */
  long mostJoinedBytes(Environment env) throws SQLException;

  /** The SQLState for a subquery that is used as a value and gives several rows. */
  String severalRowsState();
}
