package io.formlock.jdbc.dialect.postgres;

import io.formlock.jdbc.dialect.Concurrency;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.Work;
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

  /** FOR UPDATE takes the right to update, and heeds that command's row security. */
  private static final String ACCESS =
      """
      SELECT CASE pg_catalog.current_setting('transaction_isolation')
          WHEN 'serializable' THEN 8 WHEN 'repeatable read' THEN 4 ELSE 2 END,
        TRUE = ALL (
          SELECT pg_catalog.has_column_privilege(id, part, 'SELECT')
          FROM pg_catalog.unnest(?::text[]) part),
        pg_catalog.has_any_column_privilege(id, 'UPDATE') AND NOT pg_catalog.row_security_active(id)
      FROM (SELECT ?::text::pg_catalog.regclass::pg_catalog.oid) t(id)
      """;

  private static final String LOCKABLE =
      """
      SELECT name FROM pg_catalog.unnest(?::text[]) name
      JOIN pg_catalog.pg_class ON oid = name::pg_catalog.regclass AND relkind IN ('r', 'p', 'v')
      WHERE pg_catalog.has_table_privilege(oid, 'UPDATE, DELETE, TRUNCATE') ORDER BY oid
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

  @Override
  public Access access(Sql sql, String table, List<String> key) throws SQLException {
    return sql.one(
        ACCESS,
        row -> new Access(row.getInt(1), row.getBoolean(2), row.getBoolean(3)),
        key.toArray(String[]::new),
        table);
  }

  /** Giving up before deadlock_timeout leaves another transaction out of any deadlock. */
  @Override
  public Work<?> excludeWriters(Sql sql, List<String> tables) throws SQLException {
    String timeout = sql.strings("SHOW lock_timeout").get(0);
    sql.run("SET LOCAL lock_timeout = 400");
    for (String table : sql.strings(LOCKABLE, (Object) tables.toArray(String[]::new))) {
      sql.run("LOCK TABLE " + table + " IN SHARE ROW EXCLUSIVE MODE");
    }
    return () -> sql.any("SELECT pg_catalog.set_config('lock_timeout', ?, true)", timeout);
  }

  @Override
  public boolean gaveUp(SQLException error) {
    return "55P03".equals(error.getSQLState());
  }

  @Override
  public boolean isUnderTableLocks(SQLException error) {
    return false;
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
