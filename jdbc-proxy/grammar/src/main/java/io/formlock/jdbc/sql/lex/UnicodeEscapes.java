package io.formlock.jdbc.sql.lex;

import org.jspecify.annotations.Nullable;

/** Decodes code points that are written in hexadecimal. */
public final class UnicodeEscapes {
  private UnicodeEscapes() {}

  /** The text of a {@code U&} string or name, or null if an escape is malformed. */
  static @Nullable String decode(String raw, char escape) {
    StringBuilder value = new StringBuilder(raw.length());
    int i = 0;
    while (i < raw.length()) {
      char c = raw.charAt(i++);
      if (c != escape) {
        value.append(c);
      } else if (i < raw.length() && raw.charAt(i) == escape) {
        value.append(raw.charAt(i++));
      } else {
        boolean wide = raw.startsWith("+", i);
        int codePoint = wide ? codePoint(raw, i + 1, 6) : codePoint(raw, i, 4);
        if (codePoint < 0) {
          return null;
        }
        value.appendCodePoint(codePoint);
        i += wide ? 7 : 4;
      }
    }
    return value.toString();
  }

  /** The code point that so many digits at {@code from} give, or -1 if they give none. */
  public static int codePoint(String text, int from, int digits) {
    for (int i = from; i < from + digits; i++) {
      if (i >= text.length() || !Scanner.isDigit(text.charAt(i), 16)) {
        return -1;
      }
    }
    long value = Long.parseLong(text, from, from + digits, 16);
    return value <= Character.MAX_CODE_POINT ? (int) value : -1;
  }
}
