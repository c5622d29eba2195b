package io.formlock.operations.migrate;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.error.Untested;
import io.formlock.jdbc.ledger.Fence;
import io.formlock.jdbc.ledger.Undo;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Replaces rows on MariaDB, where no DDL but that of temporary tables is safe to use. */
final class MySqlBackend extends Backend {
  private static final String LOCK = "CONCAT('formlock ', MD5(COALESCE(DATABASE(), '')))";

  private final MariaDbTriggers triggers;
  private final List<String> temporaries = new ArrayList<>();

  MySqlBackend(Inspector inspector) throws SQLException {
    super(inspector);
    this.triggers = new MariaDbTriggers(inspector);
  }

  @Override
  Optional<Obstacle> obstacle(Relation table) throws SQLException {
    String name = table.name().toString();
    if (Untested.forbidsMigration(session.syntax())) {
      return Optional.of(
          new Obstacle(
              name,
              "is on a MySQL server, where Formlock does not migrate rows",
              "Start with an empty table, which needs no migration, and copy the rows into it"
                  + " through the driver."));
    }
    List<String> kind =
        sql.one(
            "SELECT ENGINE, TABLE_TYPE FROM information_schema.TABLES"
                + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?",
            row -> List.of(row.getString(1), row.getString(2)),
            table.name().schema(),
            table.name().name());
    // The catalog leaves out the columns that a user may not read, and they would be lost.
    sql.any("SELECT * FROM " + session.quote(table.name()) + " LIMIT 0");
    if (!kind.get(0).equals("InnoDB")) {
      return Optional.of(
          new Obstacle(
              name,
              "uses the "
                  + kind.get(0)
                  + " engine, so an interruption could leave it half converted",
              "Run ALTER TABLE with ENGINE=InnoDB first."));
    } else if (kind.get(1).equals("SYSTEM VERSIONED")) {
      return Optional.of(
          new Obstacle(
              name,
              "is system-versioned, and its history cannot be rewritten",
              "Drop the versioning, migrate, and add it again."));
    }
    return triggers.obstacle(table.name());
  }

  @Override
  Undo excludeOthers(Fence fence) throws SQLException {
    fence.await(
        "another migration is still running",
        () -> sql.one("SELECT GET_LOCK(" + LOCK + ", 0)", row -> row.getBoolean(1)));
    return () -> sql.any("SELECT RELEASE_LOCK(" + LOCK + ")");
  }

  @Override
  @SuppressWarnings("try")
  Undo prepare(Collection<Relation> tables, Duration patience) throws SQLException {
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
              triggers.unguard(table.name());
            }
          }
        };
    try {
      for (Relation table : tables) {
        triggers.guard(table.name());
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
  void withoutSideEffects(Collection<Relation> tables, Body body) throws SQLException {
    try (Undo keys = set(Map.of("foreign_key_checks", "0"));
        Undo guards = triggers.silence()) {
      MySqlForeignKeys references = new MySqlForeignKeys(inspector, tables);
      body.run();
      references.requireIntact();
    }
  }

  @Override
  long copy(String copy, String columns, String source) throws SQLException {
    temporaries.add(copy);
    return sql.run(
        "CREATE TEMPORARY TABLE %s (formlock_row BIGINT AUTO_INCREMENT PRIMARY KEY) ENGINE=InnoDB SELECT %s FROM %s FOR UPDATE"
            .formatted(copy, columns, source));
  }

  /** Only at this level does a locking read keep out inserts. */
  @Override
  int isolation() {
    return Connection.TRANSACTION_REPEATABLE_READ;
  }

  /** There may be no current database. */
  @Override
  String temporary(RelationName table, String name) {
    return session.quote(new RelationName(table.schema(), name));
  }

  @Override
  boolean interleaves() {
    return false;
  }

  @Override
  void createStage(String stage, List<Column> columns) throws SQLException {
    temporaries.add(stage);
    sql.run(
        "CREATE TEMPORARY TABLE %s (formlock_row BIGINT PRIMARY KEY%s) ENGINE=InnoDB CHARSET=utf8mb4"
            .formatted(stage, valueColumns(columns, "LONGTEXT", "LONGBLOB")));
  }

  @Override
  String keepIdentity() {
    return "";
  }

  @Override
  void discard(String temporary) throws SQLException {
    sql.run("DROP TEMPORARY TABLE IF EXISTS " + temporary);
  }
}
