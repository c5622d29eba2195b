package io.formlock.jdbc.sql.grammar;

/** A statement that the grammar cannot read. The message holds none of its text. */
public final class UnreadableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int token;

  UnreadableException(String reason, int token) {
    super(reason, null, false, false);
    this.token = token;
  }

  /** The token at which reading stopped, from 1; one more than their count for the end. */
  public int token() {
    return token;
  }
}
