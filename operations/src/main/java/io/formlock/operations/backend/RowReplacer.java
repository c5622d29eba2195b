package io.formlock.operations.backend;

import io.formlock.jdbc.ledger.Fence;
import io.formlock.jdbc.ledger.Undo;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of replacing a table's rows, in one transaction, that differ between databases. */
public interface RowReplacer {
  /** Hears of what must be mended before a migration can run. */
  interface Obstacles {
    void add(Object subject, String problem, String wayOut);
  }

  /** The part of the transaction in which rows are replaced. */
  interface Body {
    void run() throws SQLException;
  }

  /** A table or subquery, with the values of its parameters. */
  record Supplied(String table, List<Object> parameters) {}

  /** Whether a column's values travel as hexadecimal. */
  static boolean isBinary(Column column) {
    return isBinary(column.type().jdbcType());
  }

  static boolean isBinary(int jdbcType) {
    return switch (jdbcType) {
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> true;
      default -> false;
    };
  }

  /** Reports why some columns of a table cannot be safely converted in one transaction. */
  void findObstacles(Relation table, List<Column> columns, Obstacles obstacles) throws SQLException;

  /** Keeps other migrations waiting, until it is undone or the connection ends. */
  Undo excludeOthers(Fence fence) throws SQLException;

  /** Does what cannot be done inside the transaction. A crash must leave none of it harmful. */
  Undo prepare(Collection<Relation> tables, Duration patience) throws SQLException;

  /**
   * Whether to start rewriting while leases may still be running. That is safe if {@link
   * #blocksStaleClient} can be relied on, and wise if it is unlikely to be true.
   */
  boolean canStartEarly() throws SQLException;

  /**
   * Whether a statement sent within some time of this transaction's start may wait for its locks.
   */
  boolean blocksStaleClient(Duration within) throws SQLException;

  /** The level at which {@link Fence#lock} keeps out all other writers and sees their last rows. */
  int isolation();

  /** The name, as SQL text, of a temporary table for work on some table. */
  String temporary(RelationName table, String name);

  /** Runs the body with the locked tables' foreign keys and triggers out of action. */
  void withoutSideEffects(Collection<Relation> tables, Body body) throws SQLException;

  /** The tables through which all of a table's rows are read and written. */
  List<RelationName> parts(Relation table) throws SQLException;

  /** A part as the source of a query or the target of a DELETE. */
  String rowsOf(RelationName part) throws SQLException;

  /** Whether some columns of a part can be updated row by row, by {@link #rowNumber}. */
  boolean canUpdate(Relation part, List<Column> columns) throws SQLException;

  /** Copies some columns of some rows into a new temporary table, and returns how many rows. */
  long copy(String copy, String columns, String source) throws SQLException;

  /** The column by which such a copy numbers its rows. */
  String rowNumber();

  /** Whether the connection can write while it reads a result, or must read a page at a time. */
  boolean interleaves();

  /** Gets ready to {@link #supply} batches of values for some columns. */
  void createStage(String stage, List<Column> columns) throws SQLException;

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
      throws SQLException;

  /** A staged value as an expression that a column can be given. */
  String staged(String value, Column column);

  /** The clause by which an insert keeps the values of identity columns. */
  String keepIdentity();

  /**
   * Whether a failure is about a row, and so may quote it, although its SQLState does not say so.
   */
  boolean isAboutRow(SQLException failure);

  /** Gets rid of a temporary table, without committing. */
  void discard(String temporary) throws SQLException;
}
