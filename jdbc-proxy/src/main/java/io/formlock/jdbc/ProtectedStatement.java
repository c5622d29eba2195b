package io.formlock.jdbc;

import io.formlock.jdbc.engine.ExecuteMethod;
import io.formlock.jdbc.engine.StatementExecutor;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** JDBC's many ways to run a string of SQL, all of which lead to one {@link StatementExecutor}. */
class ProtectedStatement extends ForwardingStatement {
  private final ProtectedConnection connection;

  private final StatementExecutor executor;

  /** Makes the executor, which must know the statement that it works for. */
  interface ExecutorFactory {
    StatementExecutor create(StatementExecutor.Facade facade) throws SQLException;
  }

  ProtectedStatement(ProtectedConnection connection, Statement real) throws SQLException {
    this(connection, facade -> new StatementExecutor(connection.executor(), real, facade));
  }

  ProtectedStatement(ProtectedConnection connection, ExecutorFactory factory) throws SQLException {
    this.connection = connection;
    this.executor =
        factory.create(
            new StatementExecutor.Facade(
                this, rows -> new ProtectedResultSet(connection, this, rows)));
  }

  final StatementExecutor executor() {
    return executor;
  }

  @Override
  Statement delegate() {
    return executor.real();
  }

  @Override
  final ProtectedConnection connection() {
    return connection;
  }

  @Override
  public final Connection getConnection() {
    return connection;
  }

  @Override
  public final void setMaxFieldSize(int bytes) throws SQLException {
    executor.setMaxFieldSize(bytes);
  }

  @Override
  public final boolean execute(String sql) throws SQLException {
    return (Boolean) executor.run(sql, ExecuteMethod.ANY, Statement::execute);
  }

  @Override
  public final boolean execute(String sql, int keys) throws SQLException {
    return (Boolean) executor.run(sql, ExecuteMethod.ANY, (to, sent) -> to.execute(sent, keys));
  }

  @Override
  public final boolean execute(String sql, int[] keys) throws SQLException {
    return (Boolean) executor.run(sql, ExecuteMethod.ANY, (to, sent) -> to.execute(sent, keys));
  }

  @Override
  public final boolean execute(String sql, String[] keys) throws SQLException {
    return (Boolean) executor.run(sql, ExecuteMethod.ANY, (to, sent) -> to.execute(sent, keys));
  }

  @Override
  public final ResultSet executeQuery(String sql) throws SQLException {
    return (ResultSet) executor.run(sql, ExecuteMethod.QUERY, Statement::executeQuery);
  }

  @Override
  public final int executeUpdate(String sql) throws SQLException {
    return (int) update(sql, Statement::executeUpdate);
  }

  @Override
  public final int executeUpdate(String sql, int keys) throws SQLException {
    return (int) update(sql, (to, sent) -> to.executeUpdate(sent, keys));
  }

  @Override
  public final int executeUpdate(String sql, int[] keys) throws SQLException {
    return (int) update(sql, (to, sent) -> to.executeUpdate(sent, keys));
  }

  @Override
  public final int executeUpdate(String sql, String[] keys) throws SQLException {
    return (int) update(sql, (to, sent) -> to.executeUpdate(sent, keys));
  }

  @Override
  public final long executeLargeUpdate(String sql) throws SQLException {
    return update(sql, Statement::executeLargeUpdate);
  }

  @Override
  public final long executeLargeUpdate(String sql, int keys) throws SQLException {
    return update(sql, (to, sent) -> to.executeLargeUpdate(sent, keys));
  }

  @Override
  public final long executeLargeUpdate(String sql, int[] keys) throws SQLException {
    return update(sql, (to, sent) -> to.executeLargeUpdate(sent, keys));
  }

  @Override
  public final long executeLargeUpdate(String sql, String[] keys) throws SQLException {
    return update(sql, (to, sent) -> to.executeLargeUpdate(sent, keys));
  }

  private long update(String sql, StatementExecutor.Call call) throws SQLException {
    return ((Number) executor.run(sql, ExecuteMethod.UPDATE, call)).longValue();
  }

  @Override
  public final void addBatch(String sql) throws SQLException {
    executor.addBatch(sql);
  }

  @Override
  public final void clearBatch() throws SQLException {
    executor.clearBatch();
  }

  @Override
  public final int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(ProtectedStatement::narrow).toArray();
  }

  @Override
  public final long[] executeLargeBatch() throws SQLException {
    return executor.executeLargeBatch();
  }

  private static int narrow(long count) {
    return count > Integer.MAX_VALUE ? SUCCESS_NO_INFO : (int) count;
  }

  @Override
  public final @Nullable ResultSet getResultSet() throws SQLException {
    return executor.getResultSet();
  }

  @Override
  public final int getUpdateCount() throws SQLException {
    return narrow(getLargeUpdateCount());
  }

  @Override
  public final long getLargeUpdateCount() throws SQLException {
    return executor.getLargeUpdateCount();
  }

  @Override
  public final boolean getMoreResults() throws SQLException {
    return getMoreResults(CLOSE_CURRENT_RESULT);
  }

  @Override
  public final boolean getMoreResults(int current) throws SQLException {
    return executor.getMoreResults(current);
  }

  @Override
  public final @Nullable ResultSet getGeneratedKeys() throws SQLException {
    return executor.getGeneratedKeys();
  }

  @Override
  public final boolean isClosed() throws SQLException {
    return executor.isClosed();
  }

  @Override
  public final void cancel() throws SQLException {
    executor.cancel();
  }

  @Override
  public final void close() throws SQLException {
    executor.close();
  }
}
