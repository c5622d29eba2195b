package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.dialect.LedgerSql;
import io.formlock.jdbc.dialect.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The ledger on H2, whose clients can see that it has changed, whatever their snapshot. */
final class H2LedgerSql implements LedgerSql {
  private static final int NOT_ENOUGH_RIGHTS = 90096;
  private static final int LOCK_TIMEOUT = 50200;

  @Override
  public String findTable() {
    return "SELECT TRUE, '', LAST_MODIFICATION FROM INFORMATION_SCHEMA.TABLES"
        + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?";
  }

  @Override
  public String longText() {
    return "VARCHAR";
  }

  @Override
  public String tableOptions() {
    return "";
  }

  @Override
  public void shareTable(Sql sql, String table) {}

  @Override
  public Optional<String> pastSnapshot(String query) {
    return Optional.empty();
  }

  @Override
  public String firstRows(String query, int rows) {
    return query + " FETCH FIRST " + rows + " ROWS ONLY";
  }

  @Override
  public ReadFailure classify(SQLException error) {
    return error.getErrorCode() == NOT_ENOUGH_RIGHTS ? ReadFailure.DENIED : ReadFailure.UNKNOWN;
  }

  @Override
  public void awaitSnapshots(Sql sql, List<String> ledgers, Waiter waiter) {}

  @Override
  public void lock(Sql sql, String table, Duration patience, Waiter waiter) throws SQLException {
    // H2 has no LOCK TABLE, but this takes the same lock, changes nothing and does not commit.
    String lock = "ALTER TABLE " + table + " SET REFERENTIAL_INTEGRITY TRUE NOCHECK";
    waiter.until(() -> sql.runUnless(LOCK_TIMEOUT, lock));
  }
}
