package io.formlock.regex;

/** A place in a pattern, with the flags and the quoting that are in force there. */
final class PatternCursor {
  static final int END = -1;
  static final int IGNORE_CASE = 1;
  static final int DOT_ALL = 2;
  static final int UNIX_LINES = 4;
  static final int COMMENTS = 8;

  /** Keeps the recursion of the parser and of the automaton's construction off the stack's end. */
  private static final int MAX_DEPTH = 100;

  /** A few characters can name hundreds of ranges, so the pattern's length does not bound them. */
  private static final int MAX_NAMED_RANGES = 300_000;

  private final String pattern;
  private int index;
  private int depth;
  private int namedRanges;
  private boolean quoting;
  int flags;

  PatternCursor(String pattern) {
    this.pattern = pattern;
  }

  int index() {
    return index;
  }

  boolean has(int flag) {
    return (flags & flag) != 0;
  }

  /** Moves to the next token, past {@code \Q}, {@code \E} and, under {@code (?x)}, comments. */
  int nextToken() {
    while (true) {
      if (take(quoting ? "\\E" : "\\Q")) {
        quoting = !quoting;
      } else if (quoting || !has(COMMENTS)) {
        return index;
      } else if (peek() == ' ' || (peek() >= '\t' && peek() <= '\r')) {
        index++;
      } else if (peek() == '#') {
        while (peek() != END && !lineTerminators().contains(peek())) {
          next();
        }
      } else {
        return index;
      }
    }
  }

  CodePointSet lineTerminators() {
    return has(UNIX_LINES) ? CodePointSet.of('\n') : NamedClasses.LINE_TERMINATORS;
  }

  boolean atEnd() {
    return nextToken() == pattern.length();
  }

  /** Whether the next token is this operator, rather than a quoted character. */
  boolean atOperator(String operator) {
    return pattern.startsWith(operator, nextToken()) && !quoting;
  }

  boolean takeOperator(String operator) {
    return atOperator(operator) && take(operator);
  }

  /** Consumes exactly this text if it comes next. */
  boolean take(String text) {
    boolean found = pattern.startsWith(text, index);
    index += found ? text.length() : 0;
    return found;
  }

  /** Consumes the text up to and including a delimiter, and returns what came before it. */
  String takeUntil(char delimiter, int start) {
    int end = pattern.indexOf(delimiter, index);
    if (end < 0) {
      throw error(start, "the closing " + delimiter + " is missing");
    }
    String text = pattern.substring(index, end);
    index = end + 1;
    return text;
  }

  int peek() {
    return index < pattern.length() ? pattern.codePointAt(index) : END;
  }

  int next() {
    int codePoint = peek();
    index += codePoint == END ? 0 : Character.charCount(codePoint);
    return codePoint;
  }

  /** The value of the next character as an ASCII digit of the radix, or -1. */
  int peekDigit(int radix) {
    return peek() < 0x80 ? Character.digit(peek(), radix) : -1;
  }

  void enter(int start) {
    if (++depth > MAX_DEPTH) {
      throw error(start, "groups and classes may nest " + MAX_DEPTH + " deep at most");
    }
  }

  void countRanges(int start, int ranges) {
    namedRanges += ranges;
    if (namedRanges > MAX_NAMED_RANGES) {
      throw error(start, "the pattern names too many Unicode classes");
    }
  }

  void leave() {
    depth--;
  }

  RegexException error(int at, String reason) {
    return new RegexException(pattern, at, reason);
  }
}
