package io.formlock.jdbc.dialect.postgres;

import io.formlock.jdbc.dialect.Concurrency;
import io.formlock.jdbc.dialect.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** PostgreSQL's locks and snapshots. */
final class PostgresConcurrency implements Concurrency {
  /**
   * Any trigger on the table, or on one that its partitions or foreign keys can lead a write to.
   */
  private static final String TRIGGERS =
      """
      WITH RECURSIVE reached(id) AS (
        SELECT ?::text::pg_catalog.regclass::pg_catalog.oid
        UNION
        SELECT link.child FROM reached JOIN (
            SELECT inhparent, inhrelid FROM pg_catalog.pg_inherits
            UNION ALL SELECT confrelid, conrelid FROM pg_catalog.pg_constraint WHERE contype = 'f'
          ) link(parent, child) ON link.parent = reached.id)
      SELECT 1 FROM pg_catalog.pg_trigger JOIN reached ON id = tgrelid WHERE NOT tgisinternal
      """;

  @Override
  public int defaultLevel() {
    return Connection.TRANSACTION_READ_COMMITTED;
  }

  @Override
  public String checksum(List<String> columns) {
    return "pg_catalog.hashtextextended(ROW(%s)::text COLLATE \"C\", 0)"
        .formatted(String.join(", ", columns));
  }

  /** The subquery keeps the cast from being tried while the statement is planned. */
  @Override
  public String failure() {
    return "CAST((SELECT '" + ROWS_CHANGED + "'::text) AS boolean)";
  }

  @Override
  public boolean isFailure(SQLException error) {
    return "22P02".equals(error.getSQLState())
        && String.valueOf(error.getMessage()).contains(ROWS_CHANGED);
  }

  @Override
  public boolean isConflict(SQLException error) {
    return "40001".equals(error.getSQLState()) || "40P01".equals(error.getSQLState());
  }

  @Override
  public String updateLock() {
    return "FOR NO KEY UPDATE";
  }

  @Override
  public Optional<String> sourceLock() {
    return Optional.empty();
  }

  /** FOR UPDATE takes the right to update, and heeds that command's row security. */
  @Override
  public boolean mayLock(Sql sql, String table) throws SQLException {
    return sql.any(
        "SELECT 1 WHERE pg_catalog.has_any_column_privilege(?::text, 'UPDATE')"
            + " AND NOT pg_catalog.row_security_active(?::text)",
        table,
        table);
  }

  @Override
  public boolean mayTrigger(Sql sql, String table) throws SQLException {
    return sql.any(TRIGGERS, table);
  }

  @Override
  public void raise(Sql sql) throws SQLException {
    sql.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
  }

  @Override
  public void restore(Sql sql, int level) {}

  @Override
  public void takeSnapshot(Sql sql, int level, List<String> tables) {}
}
