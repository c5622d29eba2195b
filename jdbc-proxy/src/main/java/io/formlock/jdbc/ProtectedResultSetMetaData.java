package io.formlock.jdbc;

import io.formlock.jdbc.engine.SeenType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Map;

/** Describes each column as the application sees it. */
final class ProtectedResultSetMetaData extends ForwardingResultSetMetaData {
  private final ProtectedConnection connection;
  private final ResultSetMetaData real;
  private final Map<Integer, SeenType> types;

  ProtectedResultSetMetaData(
      ProtectedConnection connection, ResultSetMetaData real, Map<Integer, SeenType> types) {
    this.connection = connection;
    this.real = real;
    this.types = types;
  }

  @Override
  ResultSetMetaData delegate() {
    return real;
  }

  @Override
  ProtectedConnection connection() {
    return connection;
  }

  @Override
  public int getColumnType(int index) throws SQLException {
    SeenType seen = types.get(index);
    return seen == null ? real.getColumnType(index) : seen.sql().getVendorTypeNumber();
  }

  @Override
  public String getColumnTypeName(int index) throws SQLException {
    SeenType seen = types.get(index);
    return seen == null ? real.getColumnTypeName(index) : seen.sql().getName();
  }

  @Override
  public String getColumnClassName(int index) throws SQLException {
    SeenType seen = types.get(index);
    return seen == null ? real.getColumnClassName(index) : seen.java().getName();
  }

  @Override
  public int getPrecision(int index) throws SQLException {
    SeenType seen = types.get(index);
    return seen == null ? real.getPrecision(index) : seen.width();
  }

  @Override
  public int getColumnDisplaySize(int index) throws SQLException {
    SeenType seen = types.get(index);
    return seen == null ? real.getColumnDisplaySize(index) : seen.width();
  }
}
