package io.formlock.jdbc.dialect;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** A database's locks and snapshots, and how it tells that rows are not as the driver read them. */
public interface Concurrency {
  /** What a failed check says, where it can say something. */
  String ROWS_CHANGED = "Formlock: rows changed under this statement";

  /** The JDBC isolation level of a server as it is installed. */
  int defaultLevel();

  /** A BIGINT that differs when any of these columns' stored values does. */
  String checksum(List<String> columns);

  /** A condition that fails the statement if it is evaluated. */
  String failure();

  /** Whether an error is the answer to {@link #failure}. */
  boolean isFailure(SQLException error);

  /** Whether an error is a deadlock or a lost race, after which the transaction can run again. */
  boolean isConflict(SQLException error);

  /** The clause that locks rows as an UPDATE that changes no key does. */
  String updateLock();

  /** The clause that locks the rows which a write only reads; empty if it locks none. */
  Optional<String> sourceLock();

  /**
   * What a connection can do with one table's rows.
   *
   * @param level its JDBC isolation level
   * @param readsKey whether the user may select the primary key
   * @param locksRows whether FOR UPDATE reaches all the rows that the user may delete
   */
  record Access(int level, boolean readsKey, boolean locksRows) {}

  /** Asks for all of that in at most one round trip. */
  Access access(Sql sql, String table, List<String> key) throws SQLException;

  /**
   * Keeps other transactions from writing these tables until this one ends, where that can be done.
   * Waits for locks then give up early, until the result is run.
   */
  Work<?> excludeWriters(Sql sql, List<String> tables) throws SQLException;

  /** Whether an error says that a wait after {@link #excludeWriters} gave up. */
  boolean gaveUp(SQLException error);

  /** Whether an error says that the session has locked its tables, and cannot name one twice. */
  boolean isUnderTableLocks(SQLException error);

  /** Whether a write to a table can set off a trigger. */
  boolean mayTrigger(Sql sql, String table) throws SQLException;

  /** Gives one snapshot to a transaction that is about to begin. */
  void raise(Sql sql) throws SQLException;

  /** Goes back to the application's level, after that transaction. */
  void restore(Sql sql, int level) throws SQLException;

  /** Makes sure that a transaction's snapshot of these tables is taken at one instant. */
  void takeSnapshot(Sql sql, int level, List<String> tables) throws SQLException;
}
