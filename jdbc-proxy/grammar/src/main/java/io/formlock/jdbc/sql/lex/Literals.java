package io.formlock.jdbc.sql.lex;

/** Writes values and names as SQL text that reads back as the same value or name. */
public final class Literals {
  private Literals() {}

  /** A string literal. */
  public static String string(String value, Syntax syntax) {
    boolean backslashEscapes = syntax.language().escapesWithBackslash(syntax);
    return quote(backslashEscapes ? value.replace("\\", "\\\\") : value, "'");
  }

  /** A quoted name. */
  public static String name(String name, Syntax syntax) {
    return quote(name, syntax.language().nameQuote());
  }

  private static String quote(String text, String quote) {
    return quote + text.replace(quote, quote + quote) + quote;
  }
}
