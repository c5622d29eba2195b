package io.formlock.operations.migrate;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.ledger.Fence;
import io.formlock.jdbc.ledger.Undo;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Replaces rows on H2, using only those of its DDL statements that do not commit. */
final class H2Backend extends Backend {
  private final List<String> temporaries = new ArrayList<>();

  H2Backend(Inspector inspector) throws SQLException {
    super(inspector);
  }

  @Override
  Optional<Obstacle> obstacle(Relation table) throws SQLException {
    return sql.first(
        "SELECT TRIGGER_NAME FROM INFORMATION_SCHEMA.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = ?"
            + " AND EVENT_OBJECT_TABLE = ? AND EVENT_MANIPULATION IN ('INSERT', 'DELETE')",
        row ->
            new Obstacle(
                table.name().toString(),
                "has the trigger " + row.getString(1) + ", which H2 cannot switch off",
                "Drop it, migrate, and create it again."),
        table.name().schema(),
        table.name().name());
  }

  /** H2 has no lock for this. Of two migrations, the ledger lets only the later one go on. */
  @Override
  Undo excludeOthers(Fence fence) {
    return () -> {};
  }

  @Override
  Undo prepare(Collection<Relation> tables, Duration patience) {
    return () -> {
      for (String temporary : temporaries) {
        sql.run("DROP TABLE IF EXISTS " + temporary);
      }
    };
  }

  @Override
  @SuppressWarnings("try")
  void withoutSideEffects(Collection<Relation> tables, Body body) throws SQLException {
    // The setting is not transactional, but the tables' locks keep it from anyone else.
    try (Undo keys = () -> setIntegrity(tables, "TRUE NOCHECK")) {
      setIntegrity(tables, "FALSE");
      body.run();
      setIntegrity(tables, "TRUE CHECK");
    }
  }

  private void setIntegrity(Collection<Relation> tables, String setting) throws SQLException {
    for (Relation table : tables) {
      sql.run(
          "ALTER TABLE " + session.quote(table.name()) + " SET REFERENTIAL_INTEGRITY " + setting);
    }
  }

  @Override
  long copy(String copy, String columns, String source) throws SQLException {
    String rows = "SELECT " + columns + " FROM " + source;
    create(copy, " TRANSACTIONAL AS " + rows + " WITH NO DATA");
    return sql.run("INSERT INTO " + copy + " " + rows);
  }

  @Override
  String rowNumber() {
    return "_ROWID_";
  }

  @Override
  void createStage(String stage, List<Column> columns) throws SQLException {
    String values = valueColumns(columns, "VARCHAR", "VARBINARY");
    create(stage, " (formlock_row BIGINT PRIMARY KEY" + values + ") TRANSACTIONAL");
  }

  private void create(String name, String definition) throws SQLException {
    sql.run("CREATE CACHED LOCAL TEMPORARY TABLE " + name + definition);
    temporaries.add(name);
  }

  /** DROP would commit, so that waits until the transaction is over. */
  @Override
  void discard(String temporary) {}
}
