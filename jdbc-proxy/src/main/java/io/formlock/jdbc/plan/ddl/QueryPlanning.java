package io.formlock.jdbc.plan.ddl;

import io.formlock.jdbc.plan.token.Tokens;
import java.sql.SQLException;

/** Plans the queries that stand inside definitions. */
public interface QueryPlanning {
  /** The query of a new view. */
  void view(Tokens query, boolean materialized) throws SQLException;

  /** A query whose rows stay in the database: in a new table, a variable or a cursor. */
  void feeding(Tokens query, String construct) throws SQLException;
}
