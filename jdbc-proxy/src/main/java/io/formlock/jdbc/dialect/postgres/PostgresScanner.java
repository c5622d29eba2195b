package io.formlock.jdbc.dialect.postgres;

import io.formlock.jdbc.sql.lex.Scanner;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token.Kind;
import io.formlock.jdbc.sql.lex.UnicodeEscapes;
import java.util.List;
import java.util.stream.Stream;

/** PostgreSQL's lexical rules, applied to the text as its JDBC driver passes it on. */
final class PostgresScanner extends Scanner {
  private static final List<String> SYMBOLS = List.of("::", ":=");
  private static final String STANDARD_OPERATOR_PARTS = "+-*/<>=";
  private static final String OTHER_OPERATOR_PARTS = "~!@#%^&|`?";
  private static final int MAX_TAG_LENGTH = 128;

  private final boolean prepared = !syntax.has(Setting.PLAIN_STATEMENT);

  /** The parameters of earlier statements: the driver numbers each statement's from $1. */
  private int earlierParameters;

  /** How many braces are open since the start of a {fn} whose arguments the driver rearranges. */
  private int rearrangingBraces;

  /** Whether the string being read has bytes whose meaning depends on the server's encoding. */
  private boolean rawBytes;

  /** Whether the string being read has had a doubled quote or a second part. */
  private boolean restarted;

  PostgresScanner(String sql, Syntax syntax) {
    super(sql, syntax);
  }

  @Override
  protected int skipBlank(int from) {
    int i = from;
    while (true) {
      char c = at(i);
      if (isAsciiSpace(c)) {
        i++;
      } else if (c == '-' && at(i + 1) == '-') {
        i = lineEnd(i);
      } else if (c == '/' && at(i + 1) == '*') {
        if (at(i + 2) == '/') {
          doubt("the JDBC driver and the server end a comment that begins /*/ in different places");
        }
        i = nestedCommentEnd(i);
      } else {
        return i;
      }
    }
  }

  @Override
  protected boolean isWordPart(char c) {
    return isLetter(c) || isDigit(c) || c == '$';
  }

  @Override
  protected void scan(char c) {
    if (isLetter(c)) {
      wordOrPrefixed(c, at(start + 1));
    } else if (c == '\'') {
      string(start, syntax.has(Setting.NONSTANDARD_STRINGS));
    } else if (c == '"') {
      StringBuilder name = new StringBuilder();
      add(Kind.QUOTED_NAME, quoted(start, '"', name), quotedName(name.toString()));
    } else if (atNumber(c)) {
      standardNumber();
    } else if (c == '$') {
      dollar();
    } else if (isParameter(start)) {
      parameter();
    } else if (isOperatorPart(c)) {
      operator();
    } else {
      punctuation(c);
    }
  }

  @Override
  protected String quotedName(String text) {
    return PostgresLanguage.truncate(text);
  }

  private void wordOrPrefixed(char prefix, char next) {
    if (next == '\'' && "eEnN".indexOf(prefix) >= 0) {
      string(start + 1, prefix == 'e' || prefix == 'E' || syntax.has(Setting.NONSTANDARD_STRINGS));
    } else if (next == '\'' && "bBxX".indexOf(prefix) >= 0) {
      add(Kind.BYTES, parts(start + 1, false, new StringBuilder()));
    } else if (next == '&' && (prefix == 'u' || prefix == 'U') && at(start + 2) == '\'') {
      StringBuilder raw = new StringBuilder();
      unicodeEscaped(Kind.STRING, raw, parts(start + 2, false, raw));
    } else if (next == '&' && (prefix == 'u' || prefix == 'U') && at(start + 2) == '"') {
      StringBuilder raw = new StringBuilder();
      unicodeEscaped(Kind.QUOTED_NAME, raw, quoted(start + 2, '"', raw));
    } else {
      add(Kind.WORD, wordEnd(start));
    }
  }

  private void string(int open, boolean escapes) {
    StringBuilder value = new StringBuilder();
    rawBytes = false;
    restarted = false;
    int end = parts(open, escapes, value);
    add(rawBytes ? Kind.BYTES : Kind.STRING, end, value.toString());
  }

  /** Appends a string and those that continue it on later lines; gives their end. */
  private int parts(int firstOpen, boolean escapes, StringBuilder value) {
    int open = firstOpen;
    while (true) {
      int end = escapes ? escaped(open, value) : quoted(open, '\'', value);
      boolean newLine = false;
      open = end;
      while (isAsciiSpace(at(open)) || sql.startsWith("--", open)) {
        newLine |= at(open) == '\n' || at(open) == '\r';
        open = at(open) == '-' ? lineEnd(open) : open + 1;
      }
      if (!newLine || at(open) != '\'') {
        return end;
      }
      restarted = true;
    }
  }

  private int escaped(int open, StringBuilder value) {
    int i = open + 1;
    while (i < sql.length()) {
      char c = sql.charAt(i++);
      if (c == '\\' && i < sql.length()) {
        i = escape(i, value);
      } else if (c != '\'') {
        value.append(c);
      } else if (at(i) == '\'') {
        value.append(sql.charAt(i++));
        restarted = true;
      } else {
        return i;
      }
    }
    return unclosed();
  }

  /** Appends what the escape whose backslash stands before {@code from} means; gives its end. */
  private int escape(int from, StringBuilder value) {
    char c = sql.charAt(from);
    if (c == 'u' || c == 'U') {
      int digits = c == 'u' ? 4 : 8;
      int codePoint = UnicodeEscapes.codePoint(sql, from + 1, digits);
      if (codePoint >= 0) {
        value.appendCodePoint(codePoint);
        return from + 1 + digits;
      }
      doubt("a Unicode escape is malformed");
    } else if (isDigit(c, 8) || (c == 'x' && isDigit(at(from + 1), 16))) {
      int radix = c == 'x' ? 16 : 8;
      int first = c == 'x' ? from + 1 : from;
      int end = first;
      while (end < from + 3 && isDigit(at(end), radix)) {
        end++;
      }
      int code = Integer.parseInt(sql, first, end, radix) & 0xff;
      rawBytes |= code >= 0x80 || code == 0;
      value.append((char) code);
      return end;
    } else if (c == '\'' && restarted && !syntax.has(Setting.NONSTANDARD_STRINGS)) {
      // The driver takes '' for the end of one string and the start of another, without the E.
      doubt("the JDBC driver and the server end an E'' string in different places");
    }
    int control = "bfnrt".indexOf(c);
    value.append(control < 0 ? c : "\b\f\n\r\t".charAt(control));
    return from + 1;
  }

  private void dollar() {
    if (isDigit(at(start + 1))) {
      numberedParameter(earlierParameters);
      return;
    }
    int end = start + 1;
    while (isLetter(at(end)) || isDigit(at(end))) {
      end++;
    }
    if (at(end) != '$') {
      add(Kind.SYMBOL, start + 1);
    } else if (end - start > MAX_TAG_LENGTH) {
      doubt("a dollar quote's tag is longer than " + MAX_TAG_LENGTH + " characters");
      add(Kind.SYMBOL, end + 1);
    } else {
      if (isWordPart(at(start - 1))) {
        doubt("the JDBC driver does not see a dollar quote that touches the token before it");
      }
      dollarQuoted(sql.substring(start, end + 1));
    }
  }

  private boolean isParameter(int offset) {
    return prepared && at(offset) == '?' && at(offset + 1) != '?';
  }

  private void parameter() {
    // The driver writes $n in its place, which would run into a neighbouring word or number.
    if (isWordPart(at(start - 1)) || isDigit(at(start + 1))) {
      doubt("a ? touches a word or a number");
    } else if (rearrangingBraces > 0) {
      doubt("the JDBC driver repeats or reorders the parameters of this {fn} escape");
    }
    addParameter(start + 1, ++parameters);
  }

  private static boolean isOperatorPart(char c) {
    return STANDARD_OPERATOR_PARTS.indexOf(c) >= 0 || OTHER_OPERATOR_PARTS.indexOf(c) >= 0;
  }

  private void operator() {
    int end = start;
    boolean standard = true;
    while (isOperatorPart(at(end))
        && !isParameter(end)
        && !sql.startsWith("--", end)
        && !sql.startsWith("/*", end)) {
      standard &= OTHER_OPERATOR_PARTS.indexOf(at(end)) < 0;
      end += sql.startsWith("??", end) ? 2 : 1;
    }
    // So that a=-1 compares with -1, signs at the end of such an operator stand alone.
    int signs = end;
    while (standard && signs > start + 1 && (at(signs - 1) == '+' || at(signs - 1) == '-')) {
      signs--;
    }
    add(Kind.SYMBOL, signs, standard ? null : sql.substring(start, signs).replace("??", "?"));
    while (position < end) {
      start = position;
      add(Kind.SYMBOL, start + 1);
    }
  }

  private void punctuation(char c) {
    if (c == ';') {
      earlierParameters = parameters;
    } else if (rearrangingBraces > 0 && (c == '{' || c == '}')) {
      rearrangingBraces += c == '{' ? 1 : -1;
    } else if (c == '(' && rearrangingBraces == 0 && follows(3, "{") && follows(2, "FN")) {
      boolean rearranges =
          Stream.of("INSERT", "LOCATE", "RIGHT", "TIMESTAMPADD", "TIMESTAMPDIFF")
              .anyMatch(function -> follows(1, function));
      rearrangingBraces = rearranges ? 1 : 0;
    }
    symbol(SYMBOLS);
  }
}
