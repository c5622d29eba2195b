package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.dialect.LedgerSql;
import io.formlock.jdbc.dialect.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The ledger as an InnoDB table. */
public final class InnoDbLedgerSql implements LedgerSql {
  private static final int TABLE_NOT_LOCKED = 1100;
  private static final int ACCESS_DENIED = 1142;
  private static final int LOCK_TIMEOUT = 1205;
  private static final int REBUILT_SINCE_SNAPSHOT = 1412;

  @Override
  public String findTable() {
    return "SELECT TRUE, '', 0 FROM INFORMATION_SCHEMA.TABLES"
        + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?";
  }

  @Override
  public String longText() {
    return "MEDIUMTEXT";
  }

  @Override
  public String tableOptions() {
    return " ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_bin";
  }

  @Override
  public void shareTable(Sql sql, String table) {}

  @Override
  public Optional<String> pastSnapshot(String query) {
    return Optional.of(query + " LOCK IN SHARE MODE");
  }

  @Override
  public String firstRows(String query, int rows) {
    return query + " LIMIT " + rows;
  }

  @Override
  public ReadFailure classify(SQLException error) {
    return switch (error.getErrorCode()) {
      case ACCESS_DENIED -> ReadFailure.DENIED;
      case REBUILT_SINCE_SNAPSHOT -> ReadFailure.NEWER_THAN_SNAPSHOT;
      case TABLE_NOT_LOCKED -> ReadFailure.OTHER_TABLES_LOCKED;
      default -> ReadFailure.UNKNOWN;
    };
  }

  @Override
  public void awaitSnapshots(Sql sql, List<String> ledgers, Waiter waiter) throws SQLException {
    for (String ledger : ledgers) {
      waiter.until(() -> rebuild(sql, ledger));
    }
  }

  /**
   * A rebuild waits for the transactions that have read the ledger, and afterwards InnoDB refuses
   * it to any older snapshot. Readers queue behind it, so each try is short.
   */
  private static boolean rebuild(Sql sql, String ledger) throws SQLException {
    String usual = sql.strings("SELECT @@lock_wait_timeout").get(0);
    sql.run("SET lock_wait_timeout = 1");
    try {
      return sql.runUnless(LOCK_TIMEOUT, "ALTER TABLE " + ledger + " FORCE");
    } finally {
      sql.run("SET lock_wait_timeout = " + usual);
    }
  }

  @Override
  public void lock(Sql sql, String table, Duration patience, Waiter waiter) throws SQLException {
    sql.any("SELECT COUNT(*) FROM " + table + " FOR UPDATE");
  }
}
