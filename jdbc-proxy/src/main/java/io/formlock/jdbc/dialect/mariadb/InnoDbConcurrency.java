package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.dialect.Concurrency;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.Work;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The locks and snapshots of MariaDB and MySQL. */
final class InnoDbConcurrency implements Concurrency {
  /** An expression cannot signal, but one that overflows is quoted in the error. */
  private static final String OVERFLOW = "18446744073709551557 + 99";

  private static final int OUT_OF_RANGE = 1690;
  private static final int NOT_LOCKED = 1100;
  private static final int RECORD_CHANGED = 1020;

  @Override
  public int defaultLevel() {
    return Connection.TRANSACTION_REPEATABLE_READ;
  }

  @Override
  public String checksum(List<String> columns) {
    return columns.stream()
        .map(column -> "QUOTE(CAST(" + column + " AS BINARY))")
        .collect(
            Collectors.joining(
                ", ", "CAST(CONV(LEFT(SHA2(CONCAT(", "), 224), 15), 16, 10) AS SIGNED)"));
  }

  @Override
  public String failure() {
    return "(" + OVERFLOW + " = 0)";
  }

  @Override
  public boolean isFailure(SQLException error) {
    return error.getErrorCode() == OUT_OF_RANGE
        && String.valueOf(error.getMessage()).contains(OVERFLOW);
  }

  @Override
  public boolean isConflict(SQLException error) {
    return "40001".equals(error.getSQLState()) || error.getErrorCode() == RECORD_CHANGED;
  }

  @Override
  public String updateLock() {
    return "FOR UPDATE";
  }

  @Override
  public Optional<String> sourceLock() {
    return Optional.of("LOCK IN SHARE MODE");
  }

  @Override
  public Access access(Sql sql, String table, List<String> key) throws SQLException {
    return new Access(sql.connection().getTransactionIsolation(), true, true);
  }

  /** No lock on a table can be had within a transaction. */
  @Override
  public Work<?> excludeWriters(Sql sql, List<String> tables) {
    return () -> tables;
  }

  @Override
  public boolean gaveUp(SQLException error) {
    return false;
  }

  @Override
  public boolean isUnderTableLocks(SQLException error) {
    return error.getErrorCode() == NOT_LOCKED;
  }

  /** The catalog hides triggers from most users. */
  @Override
  public boolean mayTrigger(Sql sql, String table) {
    return true;
  }

  /** For the session, since any query of the catalog could use up a level for one transaction. */
  @Override
  public void raise(Sql sql) throws SQLException {
    sql.run("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
  }

  @Override
  public void restore(Sql sql, int level) throws SQLException {
    sql.run(
        "SET SESSION TRANSACTION ISOLATION LEVEL "
            + switch (level) {
              case Connection.TRANSACTION_READ_UNCOMMITTED -> "READ UNCOMMITTED";
              case Connection.TRANSACTION_READ_COMMITTED -> "READ COMMITTED";
              case Connection.TRANSACTION_SERIALIZABLE -> "SERIALIZABLE";
              default -> "REPEATABLE READ";
            });
  }

  @Override
  public void takeSnapshot(Sql sql, int level, List<String> tables) {}
}
