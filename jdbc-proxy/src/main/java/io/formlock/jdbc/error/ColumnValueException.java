package io.formlock.jdbc.error;

import java.sql.SQLDataException;

/** A value that a protected column cannot take or give, with the parts of its message. */
public final class ColumnValueException extends SQLDataException implements OwnError {
  private static final long serialVersionUID = 1L;

  private final String problem;
  private final String reason;

  ColumnValueException(String column, String reason, String wayOut, String state) {
    super(Errors.PREFIX + problem(column, reason, wayOut), state);
    this.problem = problem(column, reason, wayOut);
    this.reason = reason;
  }

  private static String problem(String column, String reason, String wayOut) {
    return column + ": " + reason + (wayOut.isEmpty() ? "." : ". " + wayOut);
  }

  /** What is wrong with the value, without the column's name before it or the way out after it. */
  public String reason() {
    return reason;
  }

  @Override
  public String problem() {
    return problem;
  }
}
