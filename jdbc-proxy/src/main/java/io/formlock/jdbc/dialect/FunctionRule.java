package io.formlock.jdbc.dialect;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a function that is right on ciphertext does with its arguments. */
public enum FunctionRule {
  /** Returns one of them. */
  CHOOSE,
  /** Takes the first as a condition, and returns one of the others. */
  IF,
  /** Tests the first for NULL, and returns one of the others. */
  IF_NOT_NULL,
  NULL_IF,
  FOLD,
  /** Looks only at whether they are NULL, or at how many there are. */
  COUNT,
  IS_NULL,
  /** Returns the first, from some row; the second is an offset and the third a default. */
  PICK,
  /** Compares the first with each of the others. */
  FIND,
  /** Compares the first with one of each pair after it, and returns the other. */
  DECODE,
  /** Counts characters. */
  LENGTH,
  TRIM,
  /** Drops the spaces at the end, which are never enciphered. */
  RIGHT_TRIM,
  TO_TEXT,
  TO_DATE,
  COLLECT,
  UNNEST,
  /** Another value of the same column: its default, or what an upsert would have inserted. */
  OF_COLUMN;

  private static final String COMMON =
      "COALESCE:CHOOSE NULLIF:NULL_IF LOWER:FOLD UPPER:FOLD COUNT:COUNT GROUPING:COUNT LAG:PICK"
          + " LEAD:PICK FIRST_VALUE:PICK LAST_VALUE:PICK NTH_VALUE:PICK LENGTH:LENGTH CHAR_LENGTH:LENGTH"
          + " CHARACTER_LENGTH:LENGTH TRIM:TRIM RTRIM:RIGHT_TRIM ";

  /** The standard functions, and those in a list such as {@code "NVL:CHOOSE UCASE:FOLD"}. */
  public static Map<String, FunctionRule> standardAnd(String entries) {
    return Stream.of((COMMON + entries).split(" ", -1))
        .map(entry -> entry.split(":", -1))
        .collect(
            Collectors.toUnmodifiableMap(
                entry -> entry[0], entry -> FunctionRule.valueOf(entry[1])));
  }
}
