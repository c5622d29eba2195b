package io.formlock.jdbc.sql.lex;

/** Syntax that only some databases have, where the others read the same tokens in another way. */
public enum Construct {
  /** {@code SELECT a 'b'} gives an alias, and is not a string of the type {@code a}. */
  STRING_AS_ALIAS,
  /** Most reserved words can be a select item's alias without AS. */
  KEYWORD_AS_ALIAS,
  /** {@code a <=> b} is {@code a IS NOT DISTINCT FROM b}. */
  NULL_SAFE_EQUALS,
  /** {@code &&} is AND, and {@code ||} is OR. */
  SYMBOLS_FOR_AND_OR,
  /** Options such as {@code LOW_PRIORITY} follow a statement's first word. */
  STATEMENT_MODIFIERS,
  /** {@code SELECT * EXCEPT (a)}. */
  STAR_EXCEPT,
  /** LATERAL is not reserved, but is a keyword before a parenthesis. */
  UNRESERVED_LATERAL,
  /** MINUS is not reserved, but is a set operator before SELECT. */
  UNRESERVED_MINUS,
  /** {@code SELECT TOP 3}. */
  SELECT_TOP,
  /** {@code CONVERT(x, type)} is a cast. */
  CONVERT_AS_CAST,
  /** INTERVAL takes any expression and one word, as in {@code INTERVAL n + 1 DAY_HOUR}. */
  INTERVAL_OF_EXPRESSION,
  /** IN, LIKE and BETWEEN group from the right. */
  RIGHT_NESTED_PREDICATES,
  /** {@code ORDER BY a USING >}. */
  ORDER_BY_USING,
  /** CROSS JOIN may have ON or USING. */
  CROSS_JOIN_CONDITION,
  /** The USING of a DELETE lists the targets again among all the tables. */
  DELETE_USING_TARGETS
}
