package io.formlock.jdbc;

import io.formlock.format.Traits;
import io.formlock.jdbc.plan.Result.Output;
import io.formlock.jdbc.schema.ProtectedColumn;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes a column as the application sees it. That differs from the database's view where a
 * field has an output format, such as text that is stored as bytes.
 */
final class ProtectedResultSetMetaData extends ForwardingResultSetMetaData {
  private final ProtectedConnection connection;
  private final ResultSetMetaData real;
  private final List<Output> outputs;

  private record SeenType(JDBCType sql, Class<?> java) {}

  ProtectedResultSetMetaData(
      ProtectedConnection connection, ResultSetMetaData real, List<Output> outputs) {
    this.connection = connection;
    this.real = real;
    this.outputs = outputs;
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
    SeenType seen = seenType(index);
    return seen == null ? real.getColumnType(index) : seen.sql().getVendorTypeNumber();
  }

  @Override
  public String getColumnTypeName(int index) throws SQLException {
    SeenType seen = seenType(index);
    return seen == null ? real.getColumnTypeName(index) : seen.sql().getName();
  }

  @Override
  public String getColumnClassName(int index) throws SQLException {
    SeenType seen = seenType(index);
    return seen == null ? real.getColumnClassName(index) : seen.java().getName();
  }

  @Override
  public int getPrecision(int index) throws SQLException {
    return width(index, real.getPrecision(index));
  }

  @Override
  public int getColumnDisplaySize(int index) throws SQLException {
    return width(index, real.getColumnDisplaySize(index));
  }

  /** A packed value is narrower than what the application must make room for. */
  private int width(int index, int stored) {
    ProtectedColumn column = seenType(index) == null ? null : outputs.get(index - 1).column();
    return column == null ? stored : column.format().traits().plain().maxLength();
  }

  private @Nullable SeenType seenType(int index) {
    Output output = index >= 1 && index <= outputs.size() ? outputs.get(index - 1) : null;
    ProtectedColumn column = output == null || output.array() ? null : output.column();
    if (column == null) {
      return null;
    }
    Traits traits = column.format().traits();
    if (traits.plain().type() == traits.stored().type()) {
      return null;
    }
    return switch (traits.plain().type()) {
      case TEXT -> new SeenType(JDBCType.VARCHAR, String.class);
      case INTEGER -> new SeenType(JDBCType.BIGINT, Long.class);
      case DECIMAL -> new SeenType(JDBCType.NUMERIC, BigDecimal.class);
      case DATE -> new SeenType(JDBCType.DATE, Date.class);
      case TIMESTAMP -> new SeenType(JDBCType.TIMESTAMP, Timestamp.class);
      case BYTES -> new SeenType(JDBCType.VARBINARY, byte[].class);
    };
  }
}
