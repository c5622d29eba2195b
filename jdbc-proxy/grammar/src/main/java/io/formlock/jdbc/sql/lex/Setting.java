package io.formlock.jdbc.sql.lex;

/** A departure from a dialect's defaults that changes how SQL text is read. */
public enum Setting {
  /** PostgreSQL's {@code standard_conforming_strings = off}: a backslash escapes in any string. */
  NONSTANDARD_STRINGS,
  /** MySQL: double quotes enclose a name, not a string. */
  ANSI_QUOTES,
  /** MySQL: a backslash is an ordinary character. */
  NO_BACKSLASH_ESCAPES,
  /** MySQL: {@code ||} concatenates and is not OR. */
  PIPES_AS_CONCAT,
  /** MySQL: NOT binds as tightly as {@code !}. */
  HIGH_NOT_PRECEDENCE,
  /** MySQL: a grouped select may not use a column outside its keys and aggregates. */
  ONLY_FULL_GROUP_BY,

  /** MySQL rounds a fraction of a second that a column cannot keep, unless this is on. */
  TIME_TRUNCATE_FRACTIONAL,
  /** MariaDB truncates it, unless this is on. */
  TIME_ROUND_FRACTIONAL,
  /** Square brackets enclose a name, as in the SQL Server modes of H2 and MariaDB. */
  BRACKET_NAMES,
  /** H2's {@code DATABASE_TO_LOWER=TRUE}. */
  LOWER_CASE_NAMES,
  /** H2's {@code DATABASE_TO_UPPER=FALSE}. */
  KEEP_CASE_NAMES,
  /** The text is not prepared, so PostgreSQL's driver leaves {@code ?} as an operator. */
  PLAIN_STATEMENT
}
