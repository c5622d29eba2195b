package io.formlock.jdbc;

import io.formlock.jdbc.engine.DecryptedRows;
import io.formlock.jdbc.engine.SeenType;
import io.formlock.jdbc.value.Cell;
import io.formlock.jdbc.value.Supplied;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends each use of a protected column through {@link DecryptedRows}. */
final class ProtectedResultSet extends ForwardingResultSet {
  private final ProtectedConnection connection;
  private final @Nullable Statement statement;
  private final DecryptedRows rows;
  private final ResultSet real;

  ProtectedResultSet(
      ProtectedConnection connection, @Nullable Statement statement, DecryptedRows rows) {
    this.connection = connection;
    this.statement = statement;
    this.rows = rows;
    this.real = rows.real();
  }

  /** For rows that no statement of the application's gave. */
  static ProtectedResultSet unplanned(ProtectedConnection connection, DecryptedRows rows)
      throws SQLException {
    Statement maker = rows.real().getStatement();
    return new ProtectedResultSet(
        connection, maker == null ? null : new ProtectedStatement(connection, maker), rows);
  }

  @Override
  ResultSet delegate() {
    return real;
  }

  @Override
  ProtectedConnection connection() {
    return connection;
  }

  @Override
  public @Nullable Statement getStatement() {
    return statement;
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    Map<Integer, SeenType> types = rows.seenTypes();
    return types == null
        ? real.getMetaData()
        : new ProtectedResultSetMetaData(connection, real.getMetaData(), types);
  }

  @Override
  public @Nullable String getString(int index) throws SQLException {
    return rows.getString(index);
  }

  @Override
  public void close() throws SQLException {
    rows.close();
  }

  @Override
  boolean protects(int index) {
    return rows.protects(index);
  }

  @Override
  Cell cell(int index) throws SQLException {
    return rows.cell(index, array -> new ProtectedArray(connection, array));
  }

  @Override
  void updateProtected(int index, Supplied supplied) throws SQLException {
    rows.update(index, supplied);
  }

  @Override
  public void updateRow() throws SQLException {
    rows.admitWrite();
    real.updateRow();
  }

  @Override
  public void insertRow() throws SQLException {
    rows.admitWrite();
    real.insertRow();
  }
}
