package io.formlock.jdbc.sql.lex;

import org.jspecify.annotations.Nullable;

/** One word, name, literal, parameter or symbol, and where it stands in the SQL text. */
public final class Token {
  /** What a token is, and with that what its {@link #value()} holds. */
  public enum Kind {
    /** A keyword or an unquoted name. The value is folded as the database folds names. */
    WORD,
    /** The value is the name without its quotes. */
    QUOTED_NAME,
    /** A string with its prefix and any adjacent parts. The value is decoded. */
    STRING,
    /** A hexadecimal or bit string, or one in another character set: its text is not known. */
    BYTES,
    /** An unsigned number. The value is in decimal notation. */
    NUMBER,
    PARAMETER,
    /** A session or system variable, such as {@code @total}. */
    VARIABLE,
    /** An operator or a punctuation mark. */
    SYMBOL,
    /** Marks text that the server or its JDBC driver may read otherwise. The value says why. */
    UNCLEAR
  }

  /** What the tokens of one text share. */
  record Source(String sql, Syntax syntax) {}

  private final Source source;
  private final Kind kind;
  private final int start;
  private final int end;
  private final int parameter;

  /** Null where the value follows from the text, so that most tokens never make a string. */
  private final @Nullable String decoded;

  Token(Source source, Kind kind, int start, int end, @Nullable String decoded, int parameter) {
    this.source = source;
    this.kind = kind;
    this.start = start;
    this.end = end;
    this.decoded = decoded;
    this.parameter = parameter;
  }

  public Kind kind() {
    return kind;
  }

  /** The offset of the first character. */
  public int start() {
    return start;
  }

  /** The offset after the last character. */
  public int end() {
    return end;
  }

  /** The token as it is written. */
  public String text() {
    return source.sql().substring(start, end);
  }

  /** What the token means to the database: see {@link Kind}. */
  public String value() {
    if (decoded != null) {
      return decoded;
    }
    return kind == Kind.WORD ? source.syntax().fold(text()) : text();
  }

  /** A parameter's JDBC index, counted from 1 over the whole text; 0 for any other token. */
  public int parameter() {
    return parameter;
  }

  /** Whether this is a word or a quoted name. */
  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** Whether this is the given symbol, or the given keyword, unquoted and in any letter case. */
  public boolean is(String keywordOrSymbol) {
    if ((kind != Kind.WORD && kind != Kind.SYMBOL) || end - start != keywordOrSymbol.length()) {
      return false;
    }
    // Not regionMatches, which would take a dotless i or a Kelvin sign for a keyword's letter.
    for (int i = start; i < end; i++) {
      if (upperAscii(source.sql().charAt(i)) != upperAscii(keywordOrSymbol.charAt(i - start))) {
        return false;
      }
    }
    return true;
  }

  private static int upperAscii(char c) {
    return c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c;
  }

  /** Leaves the text out, because it may be plaintext. */
  @Override
  public String toString() {
    return kind + "[" + start + "," + end + ")";
  }
}
