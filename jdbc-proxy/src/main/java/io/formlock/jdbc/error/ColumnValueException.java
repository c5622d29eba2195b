package io.formlock.jdbc.error;

import java.sql.SQLDataException;

/** A value that a protected column cannot take or give, with the reason apart from its message. */
public final class ColumnValueException extends SQLDataException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  ColumnValueException(String column, String reason, String wayOut, String state) {
    super(Errors.PREFIX + column + ": " + reason + (wayOut.isEmpty() ? "." : ". " + wayOut), state);
    this.reason = reason;
  }

  /** What is wrong with the value, without the column's name before it or the way out after it. */
  public String reason() {
    return reason;
  }
}
