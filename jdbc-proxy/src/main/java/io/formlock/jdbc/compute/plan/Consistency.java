package io.formlock.jdbc.compute.plan;

/** How the several statements that stand for a computed one are made to see the same rows. */
public enum Consistency {
  /** They share a snapshot, and the database stops a write to a row that has changed since. */
  SNAPSHOT,
  /** InnoDB's way at REPEATABLE READ: each read locks the rows and gaps that it scans. */
  LOCKS,
  /**
   * Each has its own snapshot, as at READ COMMITTED. So scans that must agree are sent as one
   * statement, and a statement that takes a probe's answer checks that the probe's rows are as they
   * were read.
   */
  CHECKS,
  /** InnoDB's way at READ COMMITTED, where locks stop changes but not new rows. */
  LOCKS_AND_CHECKS;

  boolean locks() {
    return this == LOCKS || this == LOCKS_AND_CHECKS;
  }

  public boolean checks() {
    return this == CHECKS || this == LOCKS_AND_CHECKS;
  }
}
