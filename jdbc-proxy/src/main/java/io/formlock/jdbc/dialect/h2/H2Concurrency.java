package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.dialect.Concurrency;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.Work;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** H2's locks and snapshots. */
final class H2Concurrency implements Concurrency {
  private static final String FAILED = "40F01";
  private static final int SNAPSHOT = 6;

  @Override
  public int defaultLevel() {
    return Connection.TRANSACTION_READ_COMMITTED;
  }

  @Override
  public String checksum(List<String> columns) {
    return "CAST(SUBSTRING(HASH('SHA-256', CAST(ROW(%s) AS VARCHAR)), 1, 8) AS BIGINT)"
        .formatted(String.join(", ", columns));
  }

  @Override
  public String failure() {
    return "(SIGNAL('" + FAILED + "', '" + ROWS_CHANGED + "') IS NULL)";
  }

  @Override
  public boolean isFailure(SQLException error) {
    return FAILED.equals(error.getSQLState());
  }

  @Override
  public boolean isConflict(SQLException error) {
    return "40001".equals(error.getSQLState());
  }

  @Override
  public String updateLock() {
    return "FOR UPDATE";
  }

  @Override
  public Optional<String> sourceLock() {
    return Optional.empty();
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
    return false;
  }

  @Override
  public boolean mayTrigger(Sql sql, String table) throws SQLException {
    return sql.any("SELECT 1 FROM INFORMATION_SCHEMA.TRIGGERS");
  }

  @Override
  public void raise(Sql sql) throws SQLException {
    sql.connection().setTransactionIsolation(SNAPSHOT);
  }

  @Override
  public void restore(Sql sql, int level) throws SQLException {
    sql.connection().setTransactionIsolation(level);
  }

  /** At REPEATABLE READ, H2 takes each table's snapshot with the first statement that names it. */
  @Override
  public void takeSnapshot(Sql sql, int level, List<String> tables) throws SQLException {
    if (level == Connection.TRANSACTION_REPEATABLE_READ) {
      sql.run(
          tables.stream()
              .map(table -> "SELECT 1 FROM " + table + " WHERE FALSE")
              .collect(Collectors.joining(" UNION ALL ")));
    }
  }
}
