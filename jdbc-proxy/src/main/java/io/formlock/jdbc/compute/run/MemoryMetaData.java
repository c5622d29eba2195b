package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.error.Errors;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** The columns of a {@link MemoryResultSet}. */
final class MemoryMetaData implements ResultSetMetaData {
  private final List<ResultColumn> columns;

  MemoryMetaData(List<ResultColumn> columns) {
    this.columns = columns;
  }

  ResultColumn column(int index) throws SQLException {
    if (index < 1 || index > columns.size()) {
      throw Errors.misuse(
          "there is no column " + index + " among the " + columns.size() + " of this result",
          "07009");
    }
    return columns.get(index - 1);
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnLabel(int index) throws SQLException {
    return column(index).info().label();
  }

  @Override
  public String getColumnName(int index) throws SQLException {
    return column(index).info().name();
  }

  @Override
  public String getCatalogName(int index) throws SQLException {
    return column(index).info().table().catalog();
  }

  @Override
  public String getSchemaName(int index) throws SQLException {
    return column(index).info().table().schema();
  }

  @Override
  public String getTableName(int index) throws SQLException {
    return column(index).info().table().name();
  }

  @Override
  public int getColumnType(int index) throws SQLException {
    return column(index).info().jdbcType();
  }

  @Override
  public String getColumnTypeName(int index) throws SQLException {
    return column(index).info().typeName();
  }

  @Override
  public String getColumnClassName(int index) throws SQLException {
    return column(index).info().className();
  }

  @Override
  public int getPrecision(int index) throws SQLException {
    return column(index).info().precision();
  }

  @Override
  public int getScale(int index) throws SQLException {
    return column(index).info().scale();
  }

  @Override
  public int getColumnDisplaySize(int index) throws SQLException {
    return column(index).info().displaySize();
  }

  @Override
  public int isNullable(int index) throws SQLException {
    return column(index).info().nullable();
  }

  @Override
  public boolean isSigned(int index) throws SQLException {
    return column(index).info().signed();
  }

  @Override
  public boolean isCaseSensitive(int index) throws SQLException {
    return column(index).info().caseSensitive();
  }

  @Override
  public boolean isAutoIncrement(int index) throws SQLException {
    return column(index).info().autoIncrement();
  }

  @Override
  public boolean isCurrency(int index) throws SQLException {
    return column(index).info().typeName().equals("money");
  }

  @Override
  public boolean isSearchable(int index) {
    return true;
  }

  @Override
  public boolean isReadOnly(int index) {
    return true;
  }

  @Override
  public boolean isWritable(int index) {
    return false;
  }

  @Override
  public boolean isDefinitelyWritable(int index) {
    return false;
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return MemoryResultSet.unwrap(this, type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }
}
