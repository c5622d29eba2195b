package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.sql.lex.Scanner;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token.Kind;
import java.util.List;

/** H2's lexical rules. Its driver and its engine share one reading of the parameters. */
final class H2Scanner extends Scanner {
  private static final List<String> SYMBOLS =
      List.of("<=", ">=", "<>", "!=", "||", "&&", "::", ":=", "!~");

  H2Scanner(String sql, Syntax syntax) {
    super(sql, syntax);
  }

  @Override
  protected int skipBlank(int from) {
    return skip(from, true);
  }

  /** Between the parts of a string H2 allows any blank but a comment that begins with dashes. */
  private int skip(int from, boolean dashComments) {
    int i = from;
    while (true) {
      char c = at(i);
      if (c <= ' ' || (c >= 0x80 && (Character.isWhitespace(c) || Character.isSpaceChar(c)))) {
        i++;
      } else if (((c == '-' && dashComments) || c == '/') && at(i + 1) == c) {
        i = lineEnd(i);
      } else if (c == '/' && at(i + 1) == '*') {
        i = nestedCommentEnd(i);
      } else {
        return i;
      }
    }
  }

  /** A # or a surrogate that H2 does not allow in a name is a syntax error there. */
  @Override
  protected boolean isWordPart(char c) {
    return Character.isJavaIdentifierPart(c) || c == '#' || Character.isSurrogate(c);
  }

  @Override
  protected void scan(char c) {
    char next = at(start + 1);
    if (c == '\'') {
      string(Kind.STRING, start);
    } else if (c == '"' || c == '`' || (c == '[' && syntax.has(Setting.BRACKET_NAMES))) {
      StringBuilder name = new StringBuilder();
      int end = quoted(start, c == '[' ? ']' : c, name);
      add(Kind.QUOTED_NAME, end, c == '`' ? syntax.fold(name.toString()) : name.toString());
    } else if ((c == '?' || c == '$') && isDigit(next)) {
      numberedParameter(0);
    } else if (c == '?' || (c == '$' && next != '$')) {
      addParameter(start + 1, ++parameters);
    } else if (c == '$') {
      dollarQuoted("$$");
    } else if (c == '@' && isWordPart(next)) {
      add(Kind.VARIABLE, wordEnd(start + 1));
    } else if (atNumber(c)) {
      number();
    } else if (isWordPart(c)) {
      wordOrPrefixed(Character.toUpperCase(c), next);
    } else {
      symbol(SYMBOLS);
    }
  }

  private void number() {
    int digits = digitsEnd(start, 10, true);
    if (at(digits) == 'L' || at(digits) == 'l') {
      add(Kind.NUMBER, digits + 1, sql.substring(start, digits).replace("_", ""));
    } else {
      standardNumber();
    }
  }

  private void wordOrPrefixed(char prefix, char next) {
    StringBuilder value;
    if (next == '\'' && (prefix == 'N' || prefix == 'X')) {
      string(prefix == 'N' ? Kind.STRING : Kind.BYTES, start + 1);
    } else if (next == '\'' && prefix == 'E') {
      // H2 imitates PostgreSQL's escape strings only so far as to halve pairs of backslashes.
      value = new StringBuilder();
      add(Kind.STRING, parts(start + 1, value), value.toString().replace("\\\\", "\\"));
    } else if (prefix == 'U' && next == '&' && at(start + 2) == '\'') {
      value = new StringBuilder();
      unicodeEscaped(Kind.STRING, value, parts(start + 2, value));
    } else if (prefix == 'U' && next == '&' && at(start + 2) == '"') {
      value = new StringBuilder();
      unicodeEscaped(Kind.QUOTED_NAME, value, quoted(start + 2, '"', value));
    } else {
      add(Kind.WORD, wordEnd(start));
    }
  }

  private void string(Kind kind, int open) {
    StringBuilder value = new StringBuilder();
    add(kind, parts(open, value), value.toString());
  }

  /** Appends a string and those that follow it with only blanks between; gives their end. */
  private int parts(int open, StringBuilder value) {
    int end = quoted(open, '\'', value);
    for (int next = skip(end, false); at(next) == '\''; next = skip(end, false)) {
      end = quoted(next, '\'', value);
    }
    return end;
  }
}
