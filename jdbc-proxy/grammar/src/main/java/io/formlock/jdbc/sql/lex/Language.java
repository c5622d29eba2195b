package io.formlock.jdbc.sql.lex;

/** How one database spells SQL: its tokens, names, keywords and optional syntax. */
public interface Language {
  /** A scanner for one text. */
  Scanner scanner(String sql, Syntax syntax);

  /** The name that an unquoted word stands for. */
  String fold(String word, Syntax syntax);

  /** Whether a backslash escapes the next character in an ordinary string. */
  boolean escapesWithBackslash(Syntax syntax);

  /** The quote that encloses a name under any settings. */
  String nameQuote();

  Vocabulary vocabulary();

  /** Answer with a switch that has no default, so that a new construct cannot be overlooked. */
  boolean has(Construct construct);

  /** The last major version whose SQL the driver has been compared with. */
  int newestKnownVersion();
}
