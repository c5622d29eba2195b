package io.formlock.jdbc.eval;

/**
 * Small departures from standard SQL, which the shared operators follow where a database lists
 * them.
 */
public enum ExpressionQuirk {
  /** TRUE and FALSE are 1 and 0 wherever a number is wanted. */
  BOOLEAN_IS_NUMBER,

  /** Any number but 0 is true. */
  NUMBER_IS_CONDITION,

  /** In arithmetic a text is read as a double. */
  TEXT_IS_NUMBER,

  /** A choice between a text and another type is text. */
  TEXT_PREVAILS_IN_CHOICE,

  /** A choice between a text and another type has the other type. */
  TEXT_YIELDS_IN_CHOICE,

  /** A text that is compared with a date keeps its time of day. */
  TEXT_BESIDE_DATE_KEEPS_TIME,

  /** Integers overflow only at 64 bits, whatever type they show. */
  INTEGERS_ARE_64_BITS,

  /** It is no error. */
  DIVISION_BY_ZERO_IS_NULL,

  /** Every decimal and time shows its type's scale, though a quotient holds more digits. */
  FIXED_SCALE,

  /** CASE and IF give a decimal with the scale of the branch that was taken. */
  BRANCH_KEEPS_SCALE,

  /** A quotient is compared with the digits that it does not show. */
  COMPARES_HIDDEN_DIGITS,

  /** Of equal values, GREATEST gives the last. */
  GREATEST_IS_LAST_OF_EQUALS,

  /** The constant 0.5 has two digits. */
  PRECISION_COUNTS_LEADING_ZERO,

  /** A double that meets a long or a decimal becomes decimal floating point. */
  DOUBLE_WIDENS_TO_DECFLOAT,

  /** Even an interval of whole days makes a date a timestamp. */
  DATE_PLUS_INTERVAL_IS_TIMESTAMP,

  /** Half of a surrogate pair counts as a character. */
  COUNTS_UTF16_UNITS,

  /** Trailing spaces count in a CHAR as they do in any text of its collation. */
  CHAR_IS_NOT_PADDED,

  /** A CHAR loses its padding on the way into a function. */
  CHAR_LOSES_PADDING_AS_TEXT,

  /** A CHAR loses its padding in CASE, COALESCE, MIN and MAX. */
  CHAR_LOSES_PADDING_IN_CHOICE,

  /** Functions such as REPLACE do not match exactly under a collation that ignores case. */
  SEARCH_FOLLOWS_LOOSE_COLLATION,

  /** Of equal values, MIN and MAX give the last, unless they are CHARs. */
  EXTREME_IS_LAST_OF_EQUALS,

  /** It takes several expressions for each row. */
  GROUP_CONCAT_JOINS_ARGUMENTS,

  /** The type of an operation or a choice is settled before its parameters are seen. */
  PARAMETER_TAKES_OTHERS_TYPE,

  /** Drivers send a date as text, which it stays in a choice or a select list. */
  DATE_PARAMETER_IS_TEXT,

  /** The driver gives a column's label for its name too. */
  LABEL_IS_COLUMN_NAME,

  /** A TIME can be negative, or longer than a day. */
  TIME_IS_DURATION,

  /** The driver's text for bytes does not follow from them alone. */
  BYTES_HAVE_OWN_TEXT,

  /** A UUID's groups are compared from the last. */
  UUID_SORTS_FROM_THE_END
}
