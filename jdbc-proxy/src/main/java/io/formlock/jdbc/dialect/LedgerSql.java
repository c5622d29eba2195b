package io.formlock.jdbc.dialect;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The SQL with which one database keeps the ledger and shuts writers out. Table names are quoted.
 */
public interface LedgerSql {
  /**
   * Finds a table by the parameters schema and name, without failing. Its row has whether this user
   * may read it, and the identity and revision that the ledger records.
   */
  String findTable();

  /** A type for text of any length. */
  String longText();

  /** What follows the columns in CREATE TABLE: empty, or words with a space before them. */
  String tableOptions();

  /** Lets every user read a new table, if its maker may do that. */
  void shareTable(Sql sql, String table) throws SQLException;

  /**
   * A query that sees the latest committed rows whatever the snapshot, if there is such a thing.
   */
  Optional<String> pastSnapshot(String query);

  /** A query cut short after some rows. */
  String firstRows(String query, int rows);

  /** What an error in reading the ledger means. */
  ReadFailure classify(SQLException error);

  /** Returns once no snapshot can hide what has been committed to these ledgers. */
  void awaitSnapshots(Sql sql, List<String> ledgers, Waiter waiter) throws SQLException;

  /** Waits for a table's uncommitted writes, and keeps out others until this transaction ends. */
  void lock(Sql sql, String table, Duration patience, Waiter waiter) throws SQLException;

  /** Why the ledger could not be read. */
  enum ReadFailure {
    DENIED,
    NEWER_THAN_SNAPSHOT,
    /** The connection has locked other tables, and may use only those. */
    OTHER_TABLES_LOCKED,
    UNKNOWN
  }

  /** Tries something until it succeeds, or throws when patience runs out. */
  @FunctionalInterface
  interface Waiter {
    void until(Work<Boolean> attempt) throws SQLException;
  }
}
