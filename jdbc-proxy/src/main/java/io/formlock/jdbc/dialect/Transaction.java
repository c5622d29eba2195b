package io.formlock.jdbc.dialect;

/** Where a connection stands in a transaction. */
public enum Transaction {
  /** None has begun, so a commit would go unnoticed. */
  NONE,
  /** One is open, and each statement sees what others have committed. */
  OPEN,
  /** One is open and may be reading an old snapshot. */
  SNAPSHOT,
  /** One has failed, and the database will take nothing but a rollback. */
  FAILED
}
