package io.formlock.jdbc;

import io.formlock.jdbc.engine.Argument;
import io.formlock.jdbc.engine.ExecuteMethod;
import io.formlock.jdbc.engine.PreparedExecutor;
import io.formlock.jdbc.engine.PreparedExecutor.Opener;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Gives each argument and each execution to a {@link PreparedExecutor}. */
class ProtectedPreparedStatement extends ForwardingPreparedStatement {
  ProtectedPreparedStatement(ProtectedConnection connection, String sql, Opener opener)
      throws SQLException {
    super(
        connection,
        facade -> {
          connection.executor().start();
          return new PreparedExecutor(connection.executor(), sql, opener, facade);
        });
  }

  final PreparedExecutor prepared() {
    return (PreparedExecutor) executor();
  }

  @Override
  PreparedStatement delegate() {
    return prepared().real();
  }

  @Override
  final void hold(int index, Argument argument) throws SQLException {
    prepared().hold(index, argument);
  }

  @Override
  public final void clearParameters() throws SQLException {
    prepared().clearParameters();
  }

  @Override
  public final void addBatch() throws SQLException {
    prepared().addBatch();
  }

  @Override
  public final boolean execute() throws SQLException {
    return (Boolean) prepared().execute(ExecuteMethod.ANY);
  }

  @Override
  public final ResultSet executeQuery() throws SQLException {
    return (ResultSet) prepared().execute(ExecuteMethod.QUERY);
  }

  @Override
  public final int executeUpdate() throws SQLException {
    return ((Number) prepared().execute(ExecuteMethod.UPDATE)).intValue();
  }

  @Override
  public final long executeLargeUpdate() throws SQLException {
    return ((Number) prepared().execute(ExecuteMethod.LARGE_UPDATE)).longValue();
  }

  /** A computed statement's is null, as JDBC allows, unless it has run and its rows are open. */
  @Override
  public final @Nullable ResultSetMetaData getMetaData() throws SQLException {
    if (prepared().isComputed()) {
      ResultSet rows = getResultSet();
      return rows == null || rows.isClosed() ? null : rows.getMetaData();
    }
    ResultSetMetaData columns = delegate().getMetaData();
    return columns == null || prepared().isUntouched()
        ? columns
        : new ProtectedResultSetMetaData(
            connection(), columns, prepared().seenTypes(columns.getColumnCount()));
  }

  @Override
  public final ParameterMetaData getParameterMetaData() throws SQLException {
    return prepared().isComputed()
        ? new UndescribedParameters(prepared().computedParameters())
        : delegate().getParameterMetaData();
  }
}
