package io.formlock.operations.csv;

import java.util.regex.Pattern;

/** What a cell looks like, which tells a row of column names from a row of data. */
enum CellKind {
  /** Nothing, or a usual word for a missing value. */
  MISSING,
  WORDS,
  /** Apart from other numbers, since a year often names a column. */
  YEAR,
  NUMBER,
  /** Digits among punctuation, such as a date or a phone number. */
  DIGITS,
  /** Digits in a word, such as {@code u17}. */
  CODE,
  EMAIL;

  private static final Pattern NO_VALUE =
      Pattern.compile("(?i)[-?.]*|\\\\N|#?n/?a|nan|null|nil|none|unknown|missing|tbd");
  private static final Pattern FOUR_DIGITS = Pattern.compile("(19|20)\\d\\d");
  private static final Pattern PUNCTUATED = Pattern.compile("[-+\\d.,:/() ]+");
  private static final Pattern NUMERAL = Pattern.compile("[+-]?[\\d.,]+");

  static CellKind of(String cell) {
    String core = cell.strip();
    if (NO_VALUE.matcher(core).matches()) {
      return MISSING;
    }
    boolean oneWord = core.indexOf(' ') < 0;
    if (oneWord && core.indexOf('@') > 0) {
      return EMAIL;
    }
    if (core.chars().noneMatch(Character::isDigit)) {
      return WORDS;
    }
    if (!PUNCTUATED.matcher(core).matches()) {
      return oneWord ? CODE : WORDS;
    }
    if (FOUR_DIGITS.matcher(core).matches()) {
      return YEAR;
    }
    return NUMERAL.matcher(core).matches() ? NUMBER : DIGITS;
  }

  boolean isValue() {
    return this != MISSING && this != WORDS;
  }
}
