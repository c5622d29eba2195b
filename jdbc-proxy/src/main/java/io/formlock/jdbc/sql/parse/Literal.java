package io.formlock.jdbc.sql.parse;

/** A literal's decoded value, and the text that a replacement must cover. */
public record Literal(Type type, String value, Span span) {
  /** How the literal is written. */
  public enum Type {
    NULL,
    /** The value is TRUE or FALSE. */
    BOOLEAN,
    /** The value is in decimal notation, with its sign. */
    NUMBER,
    STRING,
    /** A hexadecimal or bit string, or one in another character set: its text is not known. */
    BYTES,
    DATE,
    TIME,
    TIMESTAMP,
    /** A keyword in an operand's place, such as the unit in {@code EXTRACT(YEAR FROM d)}. */
    WORD
  }

  /** Leaves the value out, because it may be plaintext. */
  @Override
  public String toString() {
    return type + " at " + span;
  }
}
