package io.formlock.operations.backend.mariadb;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.ledger.Fence;
import io.formlock.jdbc.ledger.Undo;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.value.Supplied;
import io.formlock.operations.backend.RowReplacer;
import io.formlock.operations.backend.StageTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces rows in InnoDB, where no DDL but that of temporary tables is safe in a transaction. */
public final class InnoDbRowReplacer implements RowReplacer {
  /**
   * An incorrect value, one with no partition, one that an index's expression or a check rejects.
   */
  private static final Set<Integer> ROW_ERRORS =
      Set.of(1366, 1411, 1525, 1526, 3751, 3752, 3819, 3903, 3907);

  private final Inspector inspector;
  private final TriggerGuard guard;
  private final String lock;
  private final List<String> temporaries = new ArrayList<>();
  private final Sql sql;
  private final Session session;

  /** Takes the name, as an SQL expression, of the lock that keeps other migrations waiting. */
  public InnoDbRowReplacer(Inspector inspector, TriggerGuard guard, String lock)
      throws SQLException {
    this.sql = inspector.sql();
    this.session = inspector.session();
    this.inspector = inspector;
    this.guard = guard;
    this.lock = lock;
  }

  @Override
  public void findObstacles(Relation table, List<Column> columns, Obstacles obstacles)
      throws SQLException {
    RelationName name = table.name();
    List<String> kind =
        sql.one(
            "SELECT ENGINE, TABLE_TYPE FROM information_schema.TABLES"
                + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?",
            row -> List.of(row.getString(1), row.getString(2)),
            name.schema(),
            name.name());
    // The catalog leaves out the columns that a user may not read, and they would be lost.
    sql.any("SELECT * FROM " + session.quote(name) + " LIMIT 0");
    if (!kind.get(0).equals("InnoDB")) {
      obstacles.add(
          name,
          "uses the %s engine, so an interruption could leave it half converted"
              .formatted(kind.get(0)),
          "Run ALTER TABLE with ENGINE=InnoDB first.");
    } else if (kind.get(1).equals("SYSTEM VERSIONED")) {
      obstacles.add(
          name,
          "is system-versioned, and its history cannot be rewritten",
          "Drop the versioning, migrate, and add it again.");
    }
    Grants grants = new Grants(sql);
    // Many versions hide triggers from a user without the privilege, and fire them all the same.
    if (grants.allow("TRIGGER", name)) {
      guard.findObstacles(name, grants, obstacles);
    } else {
      obstacles.add(
          name,
          "may have triggers that this user can neither see nor switch off",
          "Grant the user the TRIGGER privilege on it.");
    }
    if (!grants.showEveryTable()) {
      for (Column column : columns) {
        if (mayHaveChildren(name, column)) {
          obstacles.add(
              name + "." + column.name(),
              "is indexed, so a foreign key of a table that this user cannot see may refer to it",
              "Have an administrator run: GRANT REFERENCES ON *.* TO this user.");
        }
      }
    }
  }

  /** A foreign key needs its parent's column whole in a B-tree, and a value there to refer to. */
  private boolean mayHaveChildren(RelationName table, Column column) throws SQLException {
    return sql.any(
            "SELECT 1 FROM information_schema.STATISTICS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?"
                + " AND COLUMN_NAME = ? AND SUB_PART IS NULL AND INDEX_TYPE = 'BTREE'",
            table.schema(),
            table.name(),
            column.name())
        && sql.any(
            "SELECT 1 FROM %s WHERE %s IS NOT NULL LIMIT 1"
                .formatted(session.quote(table), session.quote(column.name())));
  }

  @Override
  public Undo excludeOthers(Fence fence) throws SQLException {
    fence.await(
        "another migration is still running",
        () -> sql.one("SELECT GET_LOCK(" + lock + ", 0)", row -> row.getBoolean(1)));
    return () -> sql.any("SELECT RELEASE_LOCK(" + lock + ")");
  }

  @Override
  @SuppressWarnings("try")
  public Undo prepare(Collection<Relation> tables, Duration patience) throws SQLException {
    String seconds = Long.toString(Math.max(1, patience.toSeconds()));
    Undo settings =
        set(
            Map.of(
                // Rows must go back exactly as they were: zero keys, zero dates and all.
                "sql_mode", "'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES'",
                "time_zone", "'+00:00'",
                "sql_safe_updates", "0",
                "lock_wait_timeout", seconds,
                "innodb_lock_wait_timeout", seconds));
    Undo undo =
        () -> {
          try (settings) {
            for (String temporary : temporaries) {
              discard(temporary);
            }
            for (Relation table : tables) {
              guard.remove(table.name());
            }
          }
        };
    try {
      for (Relation table : tables) {
        guard.install(table.name());
      }
    } catch (SQLException e) {
      try (undo) {
        throw e;
      }
    }
    return undo;
  }

  /** Gives session variables new values, and returns the way back. */
  private Undo set(Map<String, String> values) throws SQLException {
    List<String> forth = new ArrayList<>();
    List<String> back = new ArrayList<>();
    values.forEach(
        (name, value) -> {
          forth.add("@formlock_%1$s = @@%1$s, SESSION %1$s = %2$s".formatted(name, value));
          back.add("SESSION %1$s = @formlock_%1$s".formatted(name));
        });
    sql.run("SET " + String.join(", ", forth));
    return () -> sql.run("SET " + String.join(", ", back));
  }

  @Override
  @SuppressWarnings("try")
  public void withoutSideEffects(Collection<Relation> tables, Body body) throws SQLException {
    try (Undo keys = set(Map.of("foreign_key_checks", "0"));
        Undo guards = silenceTriggers()) {
      ForeignKeyCheck references = new ForeignKeyCheck(inspector, tables);
      body.run();
      references.requireIntact();
    }
  }

  private Undo silenceTriggers() throws SQLException {
    sql.run("SET " + TriggerGuard.MIGRATING + " = 1");
    return () -> sql.run("SET " + TriggerGuard.MIGRATING + " = NULL");
  }

  @Override
  public long copy(String copy, String columns, String source) throws SQLException {
    temporaries.add(copy);
    return sql.run(
        "CREATE TEMPORARY TABLE %s (formlock_row BIGINT AUTO_INCREMENT PRIMARY KEY) ENGINE=InnoDB SELECT %s FROM %s LOCK IN SHARE MODE"
            .formatted(copy, columns, source));
  }

  /** Only at this level does a locking read keep out inserts. */
  @Override
  public int isolation() {
    return Connection.TRANSACTION_REPEATABLE_READ;
  }

  /** There may be no current database. */
  @Override
  public String temporary(RelationName table, String name) {
    return session.quote(new RelationName(table.schema(), name));
  }

  @Override
  public boolean interleaves() {
    return false;
  }

  @Override
  public void createStage(String stage, List<Column> columns) throws SQLException {
    temporaries.add(stage);
    sql.run(
        "CREATE TEMPORARY TABLE %s (formlock_row BIGINT PRIMARY KEY%s) ENGINE=InnoDB CHARSET=utf8mb4"
            .formatted(stage, StageTable.valueColumns(columns, "LONGTEXT", "LONGBLOB")));
  }

  @Override
  public boolean isAboutRow(SQLException failure) {
    return ROW_ERRORS.contains(failure.getErrorCode());
  }

  @Override
  public String keepIdentity() {
    return "";
  }

  @Override
  public void discard(String temporary) throws SQLException {
    sql.run("DROP TEMPORARY TABLE IF EXISTS " + temporary);
  }

  @Override
  public boolean canStartEarly() {
    return false;
  }

  @Override
  public boolean blocksStaleClient(Duration within) {
    return true;
  }

  @Override
  public List<RelationName> parts(Relation table) {
    return List.of(table.name());
  }

  @Override
  public String rowsOf(RelationName part) {
    return session.quote(part);
  }

  @Override
  public boolean canUpdate(Relation part, List<Column> columns) {
    return false;
  }

  @Override
  public Supplied supply(
      String stage,
      List<Column> columns,
      List<@Nullable String> rows,
      List<List<@Nullable String>> values)
      throws SQLException {
    return StageTable.fill(sql, stage, columns, rows, values);
  }

  @Override
  public String staged(String value, Column column) {
    return value;
  }

  @Override
  public String rowNumber() {
    return "formlock_row";
  }
}
