package io.formlock.jdbc.sql.lex;

import io.formlock.jdbc.sql.lex.Token.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A position in SQL text, and the forms of token that the dialects share. */
public abstract class Scanner {
  /** What {@link #at} gives past the end. It is a noncharacter, so no rule accepts it. */
  protected static final char END = '\uffff';

  private static final int MAX_RADIX_DIGITS = 256;
  private static final int MAX_PARAMETER_DIGITS = 6;

  protected final String sql;
  protected final Syntax syntax;
  protected final List<Token> tokens = new ArrayList<>();

  /** Where the token being read began. */
  protected int start;

  /** The next character to read. */
  protected int position;

  /** How many {@code ?} have been read. */
  protected int parameters;

  private final Token.Source source;
  private @Nullable String doubt;

  protected Scanner(String sql, Syntax syntax) {
    this.sql = sql;
    this.syntax = syntax;
    this.source = new Token.Source(sql, syntax);
  }

  /** Reads the token that begins with {@code c}, moving on by at least one character. */
  protected abstract void scan(char c);

  /** The offset after the white space and comments at {@code from}. */
  protected abstract int skipBlank(int from);

  protected abstract boolean isWordPart(char c);

  final List<Token> scanAll() {
    while ((position = skipBlank(position)) < sql.length()) {
      start = position;
      scan(sql.charAt(position));
      addDoubt();
    }
    addDoubt();
    return tokens;
  }

  /** Notes that the text may be misread. The mark follows the token that is being read. */
  protected final void doubt(String reason) {
    doubt = reason;
  }

  private void addDoubt() {
    if (doubt != null) {
      tokens.add(new Token(source, Kind.UNCLEAR, position, position, doubt, 0));
      doubt = null;
    }
  }

  protected final char at(int offset) {
    return offset >= 0 && offset < sql.length() ? sql.charAt(offset) : END;
  }

  /** Whether the token {@code back} places before the one being read is this word or symbol. */
  protected final boolean follows(int back, String text) {
    return tokens.size() >= back && tokens.get(tokens.size() - back).is(text);
  }

  protected final void add(Kind kind, int end) {
    add(kind, end, null);
  }

  protected final void add(Kind kind, int end, @Nullable String value) {
    tokens.add(new Token(source, kind, start, end, value, 0));
    position = end;
  }

  protected final void addParameter(int end, int index) {
    tokens.add(new Token(source, Kind.PARAMETER, start, end, null, index));
    position = end;
  }

  /** Reads {@code $1} or {@code ?1}, whose number counts from the parameter after {@code base}. */
  protected final void numberedParameter(int base) {
    int end = digitsEnd(start + 1, 10, false);
    int number =
        end - start - 1 > MAX_PARAMETER_DIGITS ? 0 : Integer.parseInt(sql, start + 1, end, 10);
    if (number == 0) {
      doubt("a parameter's number is out of range");
    }
    addParameter(end, base + Math.max(number, 1));
  }

  /** Reads the first of the given symbols that stands here, or else one character. */
  protected final void symbol(List<String> longSymbols) {
    char first = sql.charAt(start);
    if (first != ',' && first != '(' && first != ')' && first != '.') {
      for (String symbol : longSymbols) {
        if (sql.startsWith(symbol, start)) {
          add(Kind.SYMBOL, start + symbol.length());
          return;
        }
      }
    }
    add(Kind.SYMBOL, start + 1);
  }

  protected final int wordEnd(int from) {
    int end = from;
    while (end < sql.length() && isWordPart(sql.charAt(end))) {
      end++;
    }
    return end;
  }

  /** Appends the text quoted from {@code open}, where a doubled quote is one; gives its end. */
  protected final int quoted(int open, char quote, StringBuilder value) {
    int from = open + 1;
    while (true) {
      int close = sql.indexOf(quote, from);
      if (close < 0) {
        value.append(sql, from, sql.length());
        return unclosed();
      }
      value.append(sql, from, close);
      if (at(close + 1) != quote) {
        return close + 1;
      }
      value.append(quote);
      from = close + 2;
    }
  }

  /** Reads a string that runs from one {@code delimiter}, such as {@code $$}, to the next. */
  protected final void dollarQuoted(String delimiter) {
    int from = start + delimiter.length();
    int close = sql.indexOf(delimiter, from);
    if (close < 0) {
      add(Kind.STRING, unclosed(), sql.substring(from));
    } else {
      add(Kind.STRING, close + delimiter.length(), sql.substring(from, close));
    }
  }

  protected final int unclosed() {
    doubt("a quote or comment is not closed");
    return sql.length();
  }

  /** The offset of the next carriage return or line feed. */
  protected final int lineEnd(int from) {
    int end = from;
    while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
      end++;
    }
    return end;
  }

  /** The offset after the block comment at {@code open}, in which comments nest. */
  protected final int nestedCommentEnd(int open) {
    int depth = 1;
    int i = open + 2;
    while (depth > 0) {
      if (i >= sql.length()) {
        return unclosed();
      } else if (sql.startsWith("*/", i)) {
        depth--;
        i += 2;
      } else if (sql.startsWith("/*", i)) {
        depth++;
        i += 2;
      } else {
        i++;
      }
    }
    return i;
  }

  /** Reads the standard's {@code U&'…'} or {@code U&"…"}, given its raw text and its end. */
  protected final void unicodeEscaped(Kind kind, CharSequence raw, int rawEnd) {
    int end = rawEnd;
    char escape = '\\';
    int word = skipBlank(end);
    if (sql.regionMatches(true, word, "UESCAPE", 0, 7) && wordEnd(word) == word + 7) {
      int open = skipBlank(word + 7);
      if (at(open) == '\'' && at(open + 2) == '\'') {
        escape = at(open + 1);
        end = open + 3;
      } else {
        doubt("UESCAPE is not followed by one plainly quoted character");
      }
    }
    String value = UnicodeEscapes.decode(raw.toString(), escape);
    if (value == null) {
      doubt("a Unicode escape is malformed");
      value = raw.toString();
    }
    add(kind, end, kind == Kind.QUOTED_NAME ? quotedName(value) : value);
  }

  /** The name that the text between quotes stands for. */
  protected String quotedName(String text) {
    return text;
  }

  /** Reads a number as the standard writes it, with {@code 0x}, {@code 0o}, {@code 0b} and _. */
  protected final void standardNumber() {
    int radix = at(start) == '0' ? radixOf(at(start + 1)) : 10;
    int end = radix == 10 ? start : digitsEnd(start + 2, radix, true);
    if (end <= start + 2) {
      end = decimalEnd(true);
      add(Kind.NUMBER, end, sql.substring(start, end).replace("_", ""));
    } else if (end - start > MAX_RADIX_DIGITS) {
      add(Kind.BYTES, end);
    } else {
      String digits = sql.substring(start + 2, end).replace("_", "");
      add(Kind.NUMBER, end, new BigInteger(digits, radix).toString());
    }
  }

  protected static int radixOf(char marker) {
    return switch (marker) {
      case 'x', 'X' -> 16;
      case 'o', 'O' -> 8;
      case 'b', 'B' -> 2;
      default -> 10;
    };
  }

  /** The end of the digits, fraction and exponent at {@link #start}. */
  protected final int decimalEnd(boolean underscores) {
    int end = digitsEnd(start, 10, underscores);
    if (at(end) == '.' && at(end + 1) != '.') {
      end = digitsEnd(end + 1, 10, underscores);
    }
    if (at(end) == 'e' || at(end) == 'E') {
      int digits = at(end + 1) == '+' || at(end + 1) == '-' ? end + 2 : end + 1;
      if (isDigit(at(digits))) {
        end = digitsEnd(digits, 10, underscores);
      }
    }
    return end;
  }

  protected final int digitsEnd(int from, int radix, boolean underscores) {
    int end = from;
    while (isDigit(at(end), radix)
        || (underscores && at(end) == '_' && isDigit(at(end + 1), radix))) {
      end++;
    }
    return end;
  }

  protected final boolean atNumber(char c) {
    return isDigit(c) || (c == '.' && isDigit(at(start + 1)));
  }

  protected static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  public static boolean isDigit(char c, int radix) {
    return c < 0x80 && Character.digit(c, radix) >= 0;
  }

  /** Whether PostgreSQL and MySQL allow the character anywhere in an unquoted name. */
  protected static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c >= 0x80 && c != END);
  }

  protected static boolean isAsciiSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }
}
