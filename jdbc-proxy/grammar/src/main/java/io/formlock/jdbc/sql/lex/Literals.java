package io.formlock.jdbc.sql.lex;

/** Writes values and names as SQL text that reads back as the same value or name. */
public final class Literals {
  private Literals() {}

  /** A string literal. */
  public static String string(String value, Syntax syntax) {
    boolean backslashEscapes =
        switch (syntax.product()) {
          case H2 -> false;
          case POSTGRESQL -> syntax.has(Setting.NONSTANDARD_STRINGS);
          case MYSQL -> !syntax.has(Setting.NO_BACKSLASH_ESCAPES);
        };
    return quote(backslashEscapes ? value.replace("\\", "\\\\") : value, "'");
  }

  /** A quoted name. */
  public static String name(String name, Syntax syntax) {
    return quote(name, syntax.product() == Product.MYSQL ? "`" : "\"");
  }

  private static String quote(String text, String quote) {
    return quote + text.replace(quote, quote + quote) + quote;
  }
}
