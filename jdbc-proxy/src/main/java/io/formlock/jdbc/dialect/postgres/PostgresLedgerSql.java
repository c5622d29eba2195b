package io.formlock.jdbc.dialect.postgres;

import io.formlock.jdbc.dialect.LedgerSql;
import io.formlock.jdbc.dialect.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The ledger on PostgreSQL, which is asked first whether it may be read, so as not to fail. */
final class PostgresLedgerSql implements LedgerSql {
  // The transaction that made the table's row type tells a restored ledger from the original even
  // where a new server happens to give it the same number.
  private static final String FIND_TABLE =
      """
      SELECT has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT'),
             c.oid || '.' || t.xmin, 0
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      JOIN pg_catalog.pg_type t ON t.oid = c.reltype
      WHERE n.nspname = ? AND c.relname = ?
      """;

  private static final String SNAPSHOTS =
      """
      SELECT l.virtualxid FROM pg_catalog.pg_locks l JOIN pg_catalog.pg_stat_activity a USING (pid)
      WHERE l.locktype = 'virtualxid' AND l.virtualxid = l.virtualtransaction
        AND a.datname = current_database() AND a.usesysid IS NOT NULL
        AND a.backend_xmin IS NOT NULL AND pid <> pg_backend_pid()
      """;

  @Override
  public String findTable() {
    return FIND_TABLE;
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
  public void shareTable(Sql sql, String table) throws SQLException {
    sql.run("GRANT SELECT ON " + table + " TO PUBLIC");
  }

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
    return ReadFailure.UNKNOWN;
  }

  @Override
  public void awaitSnapshots(Sql sql, List<String> ledgers, Waiter waiter) throws SQLException {
    Set<String> older = new HashSet<>(sql.strings(SNAPSHOTS));
    waiter.until(
        () -> {
          older.retainAll(sql.strings(SNAPSHOTS));
          return older.isEmpty();
        });
  }

  @Override
  public void lock(Sql sql, String table, Duration patience, Waiter waiter) throws SQLException {
    sql.run("SET LOCAL lock_timeout = " + patience.toMillis());
    sql.run("LOCK TABLE " + table + " IN EXCLUSIVE MODE");
  }
}
