package io.formlock.jdbc;

import io.formlock.Formlock;
import io.formlock.jdbc.engine.ConnectionExecutor;
import io.formlock.jdbc.engine.Engine;
import io.formlock.jdbc.engine.Nesting;
import io.formlock.jdbc.engine.Settings;
import io.formlock.policy.Policy;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection whose statements are planned before the real connection sees them. */
final class ProtectedConnection extends ForwardingConnection
    implements FormlockConnection, Nesting.Protected {
  private final Connection real;

  private final ConnectionExecutor executor;

  ProtectedConnection(ConnectionExecutor executor) {
    this.real = executor.real();
    this.executor = executor;
  }

  ConnectionExecutor executor() {
    return executor;
  }

  /**
   * Takes over a connection, and closes it if it cannot be protected.
   *
   * @param lent whether someone else has opened it, and may go on using it
   */
  static FormlockConnection of(Connection real, Formlock formlock, Settings settings, boolean lent)
      throws SQLException {
    ConnectionExecutor executor =
        new ConnectionExecutor(Engine.SHARED, real, formlock, settings, lent);
    // Any question would make Spring's lazy connection choose its server before setReadOnly.
    boolean lazy =
        lent
            && Arrays.stream(real.getClass().getInterfaces())
                .anyMatch(type -> type.getName().endsWith(".jdbc.datasource.ConnectionProxy"));
    if (!lazy) {
      executor.start();
    }
    return new ProtectedConnection(executor);
  }

  @Override
  Connection delegate() {
    return real;
  }

  @Override
  ProtectedConnection connection() {
    return this;
  }

  @Override
  @Nullable Object guard(@Nullable Object result) throws SQLException {
    executor.start();
    return super.guard(result);
  }

  @Override
  public Policy policy() {
    return executor.policy();
  }

  @Override
  public List<String> problems() throws SQLException {
    return Stream.concat(executor.tableProblems().stream(), reloadProblem().stream()).toList();
  }

  @Override
  public Optional<String> reloadProblem() {
    return executor.reloadProblem();
  }

  @Override
  public Statement createStatement() throws SQLException {
    executor.start();
    return new ProtectedStatement(this, real.createStatement());
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    executor.start();
    return new ProtectedStatement(this, real.createStatement(type, concurrency));
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    executor.start();
    return new ProtectedStatement(this, real.createStatement(type, concurrency, holdability));
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return new ProtectedPreparedStatement(this, sql, real::prepareStatement);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int keys) throws SQLException {
    return new ProtectedPreparedStatement(this, sql, sent -> real.prepareStatement(sent, keys));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] keys) throws SQLException {
    return new ProtectedPreparedStatement(this, sql, sent -> real.prepareStatement(sent, keys));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] keys) throws SQLException {
    return new ProtectedPreparedStatement(this, sql, sent -> real.prepareStatement(sent, keys));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return new ProtectedPreparedStatement(
        this, sql, sent -> real.prepareStatement(sent, type, concurrency));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return new ProtectedPreparedStatement(
        this, sql, sent -> real.prepareStatement(sent, type, concurrency, holdability));
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    return new ProtectedCallableStatement(this, sql, real::prepareCall);
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return new ProtectedCallableStatement(
        this, sql, sent -> real.prepareCall(sent, type, concurrency));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return new ProtectedCallableStatement(
        this, sql, sent -> real.prepareCall(sent, type, concurrency, holdability));
  }

  /**
   * The text as it is. Liquibase and others go on to execute the result, so ciphertext in it would
   * be encrypted twice.
   */
  @Override
  public String nativeSQL(String sql) {
    return Nesting.reply(sql);
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    executor.start();
    return new ProtectedDatabaseMetaData(this, real.getMetaData());
  }

  @Override
  public void commit() throws SQLException {
    executor.commit();
  }

  @Override
  public void rollback() throws SQLException {
    executor.rollback();
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    executor.beforeSavepoint();
    real.rollback(savepoint);
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    executor.beforeSavepoint();
    return real.setSavepoint();
  }

  @Override
  public Savepoint setSavepoint(String name) throws SQLException {
    executor.beforeSavepoint();
    return real.setSavepoint(name);
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    executor.setAutoCommit(autoCommit);
  }

  @Override
  public void close() throws SQLException {
    executor.close();
  }

  @Override
  public void setSchema(String schema) throws SQLException {
    executor.setSchema(schema);
  }

  @Override
  public void setCatalog(String catalog) throws SQLException {
    executor.setCatalog(catalog);
  }
}
