package io.formlock.operations.migrate;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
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
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What differs between the databases in replacing a table's rows. {@link Rewrite} has the rest. */
abstract sealed class Backend permits H2Backend, MySqlBackend, PostgresBackend {
  private static final int MOST_PARAMETERS = 2_000;

  final Inspector inspector;
  final Sql sql;
  final Session session;

  Backend(Inspector inspector) throws SQLException {
    this.inspector = inspector;
    this.sql = inspector.sql();
    this.session = inspector.session();
  }

  static Backend of(Inspector inspector) throws SQLException {
    return switch (inspector.product()) {
      case H2 -> new H2Backend(inspector);
      case MYSQL -> new MySqlBackend(inspector);
      case POSTGRESQL -> new PostgresBackend(inspector);
    };
  }

  /** Why a table's rows cannot be replaced in one transaction. */
  abstract Optional<Obstacle> obstacle(Relation table) throws SQLException;

  /** Keeps other migrations waiting, until it is undone or the connection ends. */
  abstract Undo excludeOthers(Fence fence) throws SQLException;

  /** Does what cannot be done inside the transaction. A crash must leave none of it harmful. */
  abstract Undo prepare(Collection<Relation> tables, Duration patience) throws SQLException;

  /**
   * Whether to start rewriting while leases may still be running. That is safe if {@link
   * #blocksStaleClient} can be relied on, and wise if it is unlikely to be true.
   */
  boolean canStartEarly() throws SQLException {
    return false;
  }

  /** Whether a statement sent within some time of this transaction's start waits for its locks. */
  boolean blocksStaleClient(Duration within) throws SQLException {
    return true;
  }

  /** The level at which {@link Fence#lock} keeps out all other writers and sees their last rows. */
  int isolation() {
    return Connection.TRANSACTION_READ_COMMITTED;
  }

  /** The name, as SQL text, of a temporary table for work on some table. */
  String temporary(RelationName table, String name) {
    return name;
  }

  /** The part of the transaction in which rows are replaced. */
  interface Body {
    void run() throws SQLException;
  }

  /** Runs the body with the locked tables' foreign keys and triggers out of action. */
  abstract void withoutSideEffects(Collection<Relation> tables, Body body) throws SQLException;

  /** The tables through which all of a table's rows are read and written. */
  List<RelationName> parts(Relation table) throws SQLException {
    return List.of(table.name());
  }

  /** A part as the source of a query or the target of a DELETE. */
  String rowsOf(RelationName part) throws SQLException {
    return session.quote(part);
  }

  /** Whether some columns of a part can be updated row by row, by {@link #rowNumber}. */
  boolean canUpdate(Relation part, List<Column> columns) throws SQLException {
    return false;
  }

  /** Copies some columns of some rows into a new temporary table, and returns how many rows. */
  abstract long copy(String copy, String columns, String source) throws SQLException;

  /** The column by which such a copy numbers its rows. */
  String rowNumber() {
    return "formlock_row";
  }

  /** Whether the connection can write while it reads a result, or must read a page at a time. */
  boolean interleaves() {
    return true;
  }

  /** Gets ready to {@link #supply} batches of values for some columns. */
  abstract void createStage(String stage, List<Column> columns) throws SQLException;

  /**
   * Puts a batch where a statement can join it, as a table of formlock_row, v0, v1 and so on.
   *
   * @param rows the rows' numbers in the copy
   * @param values a list for each column
   */
  Supplied supply(
      String stage,
      List<Column> columns,
      List<@Nullable String> rows,
      List<List<@Nullable String>> values)
      throws SQLException {
    sql.run("DELETE FROM " + stage);
    String markers = "(" + Sql.markers(columns.size() + 1) + ")";
    int rowsPerInsert = Math.max(1, MOST_PARAMETERS / (columns.size() + 1));
    for (int first = 0; first < rows.size(); first += rowsPerInsert) {
      int count = Math.min(rowsPerInsert, rows.size() - first);
      List<@Nullable Object> bound = new ArrayList<>();
      for (int row = first; row < first + count; row++) {
        bound.add(Long.valueOf(String.valueOf(rows.get(row))));
        for (int i = 0; i < columns.size(); i++) {
          String value = values.get(i).get(row);
          boolean binary = value != null && Rows.isBinary(columns.get(i));
          bound.add(binary ? HexFormat.of().parseHex(value) : value);
        }
      }
      String all = String.join(", ", Collections.nCopies(count, markers));
      sql.run("INSERT INTO " + stage + " VALUES " + all, bound.toArray());
    }
    return new Supplied(stage, List.of());
  }

  /** A table or subquery, with the values of its parameters. */
  record Supplied(String table, List<Object> parameters) {}

  /** A staged value as an expression that a column can be given. */
  String staged(String value, Column column) {
    return value;
  }

  /** The clause by which an insert keeps the values of identity columns. */
  String keepIdentity() {
    return " OVERRIDING SYSTEM VALUE";
  }

  /** Gets rid of a temporary table, without committing. */
  abstract void discard(String temporary) throws SQLException;

  /** The definitions of the columns v0, v1 and so on. */
  static String valueColumns(List<Column> columns, String textType, String binaryType) {
    StringBuilder definitions = new StringBuilder();
    for (int i = 0; i < columns.size(); i++) {
      definitions.append(", v").append(i).append(' ');
      definitions.append(Rows.isBinary(columns.get(i)) ? binaryType : textType);
    }
    return definitions.toString();
  }
}
