package io.formlock.jdbc.sql.grammar;

/** Where an expression stands. Calcite's productions use the first two, which are read alike. */
enum ExprContext {
  ACCEPT_SUB_QUERY,
  ACCEPT_NON_QUERY,
  /** An alias may follow without AS. */
  SELECT_ITEM
}
