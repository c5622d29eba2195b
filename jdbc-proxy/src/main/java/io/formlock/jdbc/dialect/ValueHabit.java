package io.formlock.jdbc.dialect;

/** Something that only some databases, with their drivers, do with a value. */
public enum ValueHabit {
  /** A parameter that is bound with no type takes one from the statement. */
  INFERS_PARAMETER_TYPES,
  /** A UUID or a timestamp is bound as text: a driver may drop the fraction of a LocalDateTime. */
  BINDS_AS_TEXT,
  /** A parameter takes its type and its length from a literal beside it. */
  LITERALS_TYPE_PARAMETERS,
  /** A choice between a column and a literal is typed by the literal's spelling. */
  LITERALS_WIDEN_CHOICES,
  /** Bytes that are given for text are read as UTF-8, not spelt in hexadecimal. */
  READS_BYTES_AS_TEXT,
  /** The number 20200131 is a date. */
  READS_NUMBERS_AS_DATES,
  /** {@code 0000-00-00} is a date that equals no real one. */
  HAS_ZERO_DATES,
  /** A date is compared with some kinds of parameter without their time of day. */
  MAY_DROP_TIME_OF_DAY,
  /** CHAR is read back without its padding. */
  STRIPS_PADDING,
  /** {@code getObject} can give a Clob for text. */
  RETURNS_CLOBS,
  /**
   * Getters convert as CAST does: {@code getInt} rounds, and {@code getBytes} gives a type's bits.
   */
  GETTERS_CAST
}
