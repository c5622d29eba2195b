package io.formlock.jdbc.eval;

/** The types that the evaluator tells apart, each with the Java class of its values. */
public enum TypeKind {
  /** The type of a bare NULL. */
  NULL,
  /** Boolean. MariaDB shows it as an integer. */
  BOOLEAN,
  /** Long, as are the next two. */
  SMALLINT,
  INTEGER,
  BIGINT,
  /** BigDecimal. */
  DECIMAL,
  /** Double. */
  DOUBLE,
  /** String: a literal, which takes the type of what it meets. */
  UNTYPED,
  /** String, with whatever padding the database's driver gives. */
  CHAR,
  /** String. */
  VARCHAR,
  /** String: PostgreSQL's {@code text}, which meets CHAR otherwise than VARCHAR does. */
  TEXT,
  /** LocalDate. */
  DATE,
  /** LocalDateTime. */
  TIMESTAMP,
  /** LocalDateTime: a time with a zone, by the session's clock. */
  ZONED,
  /** {@link Interval}. */
  INTERVAL,
  /** {@link DriverValue}. */
  OTHER;

  public boolean isInteger() {
    return this == SMALLINT || this == INTEGER || this == BIGINT;
  }

  public boolean isNumber() {
    return isInteger() || this == DECIMAL || this == DOUBLE;
  }

  public boolean isText() {
    return this == UNTYPED || this == CHAR || this == VARCHAR || this == TEXT;
  }

  public boolean isTemporal() {
    return this == DATE || this == TIMESTAMP || this == ZONED;
  }

  /** The one that can hold the other's values, among numbers or among dates and times. */
  public TypeKind wider(TypeKind other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
