package io.formlock.operations.csv;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Which cells of a column have quotes. A program that writes CSV quotes by a rule, such as "every
 * cell" or "every cell with a comma". Quotes that follow no rule may be part of the values.
 */
final class QuotingHabit {
  static final int ANY_TEXT = 1;
  static final int SPACE = 2;
  static final int COMMA = 4;
  static final int SEMICOLON = 8;
  static final int PADDING = 16;
  static final int SYNTAX = 32;

  /** The rules under which a cell is quoted only when some reader needs it. */
  static final int NEEDED = COMMA | SEMICOLON | PADDING | SYNTAX;

  private final Map<Integer, Long> firstQuotedRowByRules = new LinkedHashMap<>();
  private int brokenRules;

  void add(long row, String value, boolean quoted) {
    if (value.isEmpty()) {
      return;
    }
    int rules = value.startsWith(" ") || value.endsWith(" ") ? ANY_TEXT | PADDING : ANY_TEXT;
    for (int at = 0; at < value.length(); at++) {
      rules |=
          switch (value.charAt(at)) {
            case ' ' -> SPACE;
            case ',' -> COMMA;
            case ';' -> SEMICOLON;
            case '"', '\t', '\r', '\n' -> SYNTAX;
            default -> 0;
          };
    }
    if (quoted) {
      firstQuotedRowByRules.putIfAbsent(rules, row);
    } else {
      brokenRules |= rules;
    }
  }

  /** The first row whose quotes none of these rules explains, or 0. */
  long firstUnexplained(int rules) {
    return firstQuotedRowByRules.entrySet().stream()
        .filter(each -> (each.getKey() & rules & ~brokenRules) == 0)
        .mapToLong(Map.Entry::getValue)
        .findFirst()
        .orElse(0);
  }
}
