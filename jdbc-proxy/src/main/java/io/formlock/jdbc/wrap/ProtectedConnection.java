package io.formlock.jdbc.wrap;

import io.formlock.Formlock;
import io.formlock.jdbc.FormlockConnection;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.ledger.ConnectionCatalog;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.value.ColumnCodec;
import io.formlock.policy.Policy;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection whose statements are planned before the real connection sees them. */
public final class ProtectedConnection extends ForwardingConnection implements FormlockConnection {
  private final Connection real;
  private final Settings settings;
  private final Formlock given;
  private final boolean lent;
  private final ReentrantLock starting = new ReentrantLock();
  private volatile @Nullable Planning planning;

  private ProtectedConnection(Connection real, Formlock formlock, Settings settings, boolean lent) {
    this.real = real;
    this.settings = settings;
    this.given = formlock;
    this.lent = lent;
  }

  /** Takes over a connection that someone else gave, and closes it if it cannot be protected. */
  public static FormlockConnection of(Connection real, Formlock formlock, Settings settings)
      throws SQLException {
    ProtectedConnection connection = new ProtectedConnection(real, formlock, settings, true);
    // Any question would make Spring's lazy connection choose its server before setReadOnly.
    boolean lazy =
        Arrays.stream(real.getClass().getInterfaces())
            .anyMatch(type -> type.getName().endsWith(".jdbc.datasource.ConnectionProxy"));
    if (!lazy) {
      connection.start();
    }
    return connection;
  }

  /** The same for a connection that Formlock has opened, and that nobody else holds. */
  public static FormlockConnection ofOwn(Connection real, Formlock formlock, Settings settings)
      throws SQLException {
    ProtectedConnection connection = new ProtectedConnection(real, formlock, settings, false);
    connection.start();
    return connection;
  }

  private Planning start() throws SQLException {
    starting.lock();
    try {
      Planning started = planning;
      if (started == null) {
        if (Nesting.isProtected(real)) {
          throw Errors.cannotConnect(
              "this connection is protected already, and wrapping it would encrypt twice. Use either"
                  + " one jdbc:formlock: URL or one FormlockDataSource.",
              null);
        }
        started =
            new Planning(
                lent
                    ? ConnectionCatalog.ofLent(real, given, settings.partialSchema())
                    : ConnectionCatalog.of(real, given, settings.partialSchema()));
        planning = started;
      }
      return started;
    } catch (SQLException | RuntimeException e) {
      real.close();
      throw e;
    } finally {
      starting.unlock();
    }
  }

  /** Until the catalog has been read, there is nothing in it to put right. */
  private void tell(Planning.Notice notice) throws SQLException {
    Planning started = planning;
    if (started != null) {
      started.tell(notice);
    }
  }

  @Override
  Connection delegate() {
    return real;
  }

  @Override
  ProtectedConnection connection() {
    return this;
  }

  /** For use once a statement or another of the connection's objects has been made. */
  Planning planning() {
    return Objects.requireNonNull(planning);
  }

  Planning startedPlanning() throws SQLException {
    Planning started = planning;
    return started != null ? started : start();
  }

  @Override
  @Nullable Object guard(@Nullable Object result) throws SQLException {
    startedPlanning();
    return super.guard(result);
  }

  Settings settings() {
    return settings;
  }

  /** The zone in which the real driver reads and writes a Timestamp; null for the JVM's. */
  @Nullable Calendar timestampZone() throws SQLException {
    return planning().timestampZone();
  }

  ArgumentValues habits() {
    return new ArgumentValues(this);
  }

  ColumnCodec codec(ProtectedColumn column) {
    return ColumnCodec.of(column, planning().dialect());
  }

  @Override
  public Policy policy() {
    Planning started = planning;
    return started == null ? given.policy() : started.catalog().policy();
  }

  @Override
  public List<String> problems() throws SQLException {
    List<String> tables =
        startedPlanning().locked(() -> HealthProbe.problems(planning().catalog()));
    return Stream.concat(tables.stream(), reloadProblem().stream()).toList();
  }

  @Override
  public Optional<String> reloadProblem() {
    return given.reloadProblem();
  }

  @Override
  public Statement createStatement() throws SQLException {
    startedPlanning();
    return new ProtectedStatement(this, real.createStatement());
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    startedPlanning();
    return new ProtectedStatement(this, real.createStatement(type, concurrency));
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    startedPlanning();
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
    startedPlanning();
    return new ProtectedDatabaseMetaData(this, real.getMetaData());
  }

  @Override
  public void commit() throws SQLException {
    try {
      real.commit();
    } finally {
      tell(ConnectionCatalog::transactionEnded);
    }
  }

  @Override
  public void rollback() throws SQLException {
    try {
      real.rollback();
    } finally {
      tell(ConnectionCatalog::transactionEnded);
    }
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    startedPlanning().tell(ConnectionCatalog::beforeTransactionControl);
    real.rollback(savepoint);
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    startedPlanning().tell(ConnectionCatalog::beforeTransactionControl);
    return real.setSavepoint();
  }

  @Override
  public Savepoint setSavepoint(String name) throws SQLException {
    startedPlanning().tell(ConnectionCatalog::beforeTransactionControl);
    return real.setSavepoint(name);
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    if (autoCommit == real.getAutoCommit()) {
      return;
    }
    try {
      real.setAutoCommit(autoCommit);
    } finally {
      tell(ConnectionCatalog::transactionEnded);
    }
  }

  /** A pool beneath this connection rolls back what is open, and lends the real one again. */
  @Override
  public void close() throws SQLException {
    try (real) {
      tell(ConnectionCatalog::transactionEnded);
    }
  }

  @Override
  public void setSchema(String schema) throws SQLException {
    try {
      real.setSchema(schema);
    } finally {
      tell(ConnectionCatalog::sessionChanged);
    }
  }

  @Override
  public void setCatalog(String catalog) throws SQLException {
    try {
      real.setCatalog(catalog);
    } finally {
      tell(ConnectionCatalog::sessionChanged);
    }
  }
}
