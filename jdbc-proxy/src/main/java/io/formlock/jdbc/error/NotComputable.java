package io.formlock.jdbc.error;

import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;

/**
 * One way of computing a statement cannot go on, and has done nothing. Another way may serve, so
 * this is not yet a refusal, and is not counted as one.
 */
public final class NotComputable extends SQLFeatureNotSupportedException {
  private static final long serialVersionUID = 1L;

  private final String problem;
  private final String wayOut;

  public NotComputable(String problem, String wayOut) {
    super("Formlock: " + problem + ". " + wayOut, "0A000");
    this.problem = problem;
    this.wayOut = wayOut;
  }

  /** What the application gets if no other way serves. */
  public SQLException refusal() {
    return Errors.refused(problem, wayOut);
  }
}
