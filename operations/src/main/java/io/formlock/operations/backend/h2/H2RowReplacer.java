package io.formlock.operations.backend.h2;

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
import org.jspecify.annotations.Nullable;

/** Replaces rows on H2, using only those of its DDL statements that do not commit. */
final class H2RowReplacer implements RowReplacer {
  private final List<String> temporaries = new ArrayList<>();
  private final Sql sql;
  private final Session session;

  H2RowReplacer(Inspector inspector) throws SQLException {
    this.sql = inspector.sql();
    this.session = inspector.session();
  }

  @Override
  public void findObstacles(Relation table, List<Column> columns, Obstacles obstacles)
      throws SQLException {
    for (String trigger :
        sql.strings(
            "SELECT TRIGGER_NAME FROM INFORMATION_SCHEMA.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = ?"
                + " AND EVENT_OBJECT_TABLE = ? AND EVENT_MANIPULATION IN ('INSERT', 'DELETE')",
            table.name().schema(),
            table.name().name())) {
      obstacles.add(
          table.name(),
          "has the trigger " + trigger + ", which H2 cannot switch off",
          "Drop it, migrate, and create it again.");
    }
  }

  /** H2 has no lock for this. Of two migrations, the ledger lets only the later one go on. */
  @Override
  public Undo excludeOthers(Fence fence) {
    return () -> {};
  }

  @Override
  public Undo prepare(Collection<Relation> tables, Duration patience) {
    return () -> {
      for (String temporary : temporaries) {
        sql.run("DROP TABLE IF EXISTS " + temporary);
      }
    };
  }

  @Override
  @SuppressWarnings("try")
  public void withoutSideEffects(Collection<Relation> tables, Body body) throws SQLException {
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
  public long copy(String copy, String columns, String source) throws SQLException {
    String rows = "SELECT " + columns + " FROM " + source;
    create(copy, " TRANSACTIONAL AS " + rows + " WITH NO DATA");
    return sql.run("INSERT INTO " + copy + " " + rows);
  }

  @Override
  public String rowNumber() {
    return "_ROWID_";
  }

  @Override
  public void createStage(String stage, List<Column> columns) throws SQLException {
    String values = StageTable.valueColumns(columns, "VARCHAR", "VARBINARY");
    create(stage, " (formlock_row BIGINT PRIMARY KEY" + values + ") TRANSACTIONAL");
  }

  private void create(String name, String definition) throws SQLException {
    sql.run("CREATE CACHED LOCAL TEMPORARY TABLE " + name + definition);
    temporaries.add(name);
  }

  /** DROP would commit, so that waits until the transaction is over. */
  @Override
  public void discard(String temporary) {}

  @Override
  public int isolation() {
    return Connection.TRANSACTION_READ_COMMITTED;
  }

  @Override
  public String temporary(RelationName table, String name) {
    return name;
  }

  @Override
  public boolean interleaves() {
    return true;
  }

  @Override
  public boolean isAboutRow(SQLException failure) {
    return false;
  }

  @Override
  public String keepIdentity() {
    return " OVERRIDING SYSTEM VALUE";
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
}
