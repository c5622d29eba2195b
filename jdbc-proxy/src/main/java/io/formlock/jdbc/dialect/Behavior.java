package io.formlock.jdbc.dialect;

/** Something that only some databases do with a statement, and that its plan must allow for. */
public enum Behavior {
  /** A table's name stands for its whole row, and {@code a.b} can be a field of {@code a}. */
  ROWS_ARE_VALUES,
  /** DUAL is a table of one row. */
  HAS_DUAL,
  /** A join's condition sees the whole FROM clause, not only the two sides of its join. */
  ON_SEES_WHOLE_FROM,
  /** A right join is turned round, and common columns come in its first table's order. */
  COMMON_COLUMNS_IN_TABLE_ORDER,
  /** The columns of UNNEST are named as those of VALUES are. */
  UNNEST_IS_NAMED_LIKE_VALUES,

  /** A common table expression sees itself without RECURSIVE. */
  RECURSION_IS_IMPLICIT,
  /** A recursive query takes each column's type from its first branch alone. */
  FIRST_BRANCH_TYPES_RECURSION,
  /** A table goes before a common table expression of the same name. */
  TABLES_HIDE_COMMON_TABLES,
  /** Names of common table expressions match in any case, even where those of tables do not. */
  COMMON_TABLES_IGNORE_CASE,

  /** A select item with no alias is named after the column, function or type at its heart. */
  NAMES_EXPRESSIONS,
  /** A subquery in the select list sees the aliases before it. */
  SELECT_LIST_SEES_ALIASES,
  /** HAVING, WINDOW and QUALIFY see the select list's aliases. */
  HAVING_SEES_ALIASES,
  /** In HAVING and in windows, an alias goes before a column of the same name. */
  ALIASES_HIDE_COLUMNS,
  /** In GROUP BY, an alias goes before a column that is not selected. */
  GROUP_BY_PREFERS_ALIASES,
  /** A sort key means the first select item that has the name as its alias or as its column. */
  FIRST_MATCHING_ITEM_SORTS,
  /** A parameter in ORDER BY or GROUP BY can be a position. */
  PARAMETERS_ARE_POSITIONS,
  /** GROUP BY may sort, and takes ASC and DESC. */
  SORTS_GROUPS,
  /** It promises groups in the order of their keys, with no ORDER BY. */
  RETURNS_GROUPS_IN_ORDER,

  /** A row of VALUES can name the columns of the table that it is inserted into. */
  VALUES_SEE_TARGET,
  /** An insert with no column list may have fewer values than the table has columns. */
  FILLS_SHORT_ROWS,
  /** WHEN NOT MATCHED sees the target's columns. */
  UNMATCHED_MERGE_SEES_TARGET,
  /** RETURNING shows the written row as {@code old} and as {@code new}. */
  RETURNS_OLD_AND_NEW,
  /** A column may cut a value short or replace its characters, with no error. */
  STORES_WITH_LOSS,

  /** BINARY, as an operator or a cast, makes text compare by its bytes. */
  BINARY_COMPARES_BYTES,
  /** A cast to CHAR pads, and has a length of one unless it gives another. */
  CASTS_PAD_CHAR,
  /** A cast to text, or a column defined again, gets a default collation that is usually loose. */
  RETYPING_RESETS_COLLATION,
  /** Every cast to an integer has 64 bits. */
  CASTS_TO_LONG_INTEGERS,
  /** NUMERIC with no precision holds any integer. */
  BARE_NUMERIC_KEEPS_INTEGERS,
  /** It holds any fraction too. */
  BARE_NUMERIC_KEEPS_FRACTIONS,
  /** TEXT and its kin each have a limit in bytes. */
  TEXT_TYPES_ARE_LIMITED,
  /** {@code lower} and {@code upper} follow the default locale of a JVM, usually this one. */
  FOLDS_BY_JVM_LOCALE,

  /** DO runs a block of code that is written as a string. */
  DO_RUNS_CODE,
  /** BEGIN, IF, WHILE and the like are statements, and a routine's body is not a string. */
  COMPOUND_STATEMENTS,
  /** PREPARE takes its SQL as a string. */
  PREPARES_STRINGS,
  /** EXECUTE can run any statement, and not only a query or a write. */
  EXECUTES_ANY_STATEMENT,
  /** A trigger has no body, but names a function. */
  TRIGGERS_CALL_FUNCTIONS,
  /** A routine or a trigger can change the search path of the session that calls it. */
  CODE_CHANGES_SEARCH_PATH,
  /** SELECT INTO creates a table. */
  SELECT_INTO_CREATES_TABLE,
  /** A definition commits the open transaction. */
  DDL_COMMITS,
  /** SET changes one setting, whose name comes first. */
  SETS_ONE_SETTING,
  /** KEY and INDEX can stand among a table's columns. */
  INDEXES_AMONG_COLUMNS
}
