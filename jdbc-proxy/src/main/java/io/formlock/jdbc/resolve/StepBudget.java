package io.formlock.jdbc.resolve;

import io.formlock.jdbc.error.Errors;
import java.sql.SQLException;

/** Stops a pass over a statement that would take too long to follow. */
final class StepBudget {
  /**
   * Nodes visited and columns searched: far more than any real statement takes, and about a second.
   */
  private static final int MAX_STEPS = 50_000_000;

  private int steps;

  void spend(int cost) throws SQLException {
    steps += cost;
    if (steps > MAX_STEPS) {
      throw exceeded();
    }
  }

  static SQLException exceeded() {
    return Errors.refused(
        "the statement reaches an encrypted column and is too intricate to follow",
        "Split it into simpler statements.");
  }
}
