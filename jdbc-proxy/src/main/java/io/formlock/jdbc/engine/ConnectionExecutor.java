package io.formlock.jdbc.engine;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Dialects;
import io.formlock.jdbc.dialect.DriverHabits;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.ledger.ConnectionEvents;
import io.formlock.jdbc.ledger.LedgerClient;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.value.ColumnCodec;
import io.formlock.policy.Policy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Calendar;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The driver's side of one protected connection: its plans, and the calls that the ledger must hear
 * of.
 */
public final class ConnectionExecutor {
  private final Engine engine;
  private final Connection real;
  private final Settings settings;
  private final Formlock given;
  private final boolean lent;
  private final ReentrantLock starting = new ReentrantLock();
  private volatile @Nullable Planning planning;

  /**
   * Asks the database nothing until {@link #start}.
   *
   * @param lent whether someone else has opened the connection, and may go on using it
   */
  public ConnectionExecutor(
      Engine engine, Connection real, Formlock formlock, Settings settings, boolean lent) {
    this.engine = engine;
    this.real = real;
    this.settings = settings;
    this.given = formlock;
    this.lent = lent;
  }

  /**
   * Reads the session unless that has been done, and closes a connection that cannot be protected.
   */
  public void start() throws SQLException {
    if (planning != null) {
      return;
    }
    starting.lock();
    try {
      if (planning == null) {
        if (Nesting.isProtected(real)) {
          throw Errors.cannotConnect(
              "this connection is protected already, and wrapping it would encrypt twice. Use either"
                  + " one jdbc:formlock: URL or one FormlockDataSource.",
              null);
        }
        planning =
            new Planning(
                engine,
                LedgerClient.open(real, engine.leases, given, settings.partialSchema(), lent));
      }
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

  /** For use after {@link #start}. */
  Planning planning() {
    return Objects.requireNonNull(planning);
  }

  Settings settings() {
    return settings;
  }

  /** The zone in which the real driver reads and writes a Timestamp; null for the JVM's. */
  @Nullable Calendar timestampZone() throws SQLException {
    return planning().timestampZone();
  }

  ArgumentValues values() {
    return new ArgumentValues(this);
  }

  ColumnCodec codec(ProtectedColumn column) {
    return ColumnCodec.of(column, planning().dialect());
  }

  Engine engine() {
    return engine;
  }

  public Connection real() {
    return real;
  }

  /**
   * Which methods of a client driver's own interface the application may call; empty for any other
   * type. The connection is not asked, since that would make a lazy one choose its server.
   */
  public Optional<Predicate<String>> harmlessMethods(Class<?> type) {
    return Dialects.all().stream()
        .map(dialect -> dialect.clientDriver(real).habits())
        .filter(habits -> habits.vendorInterfaces().contains(type.getName()))
        .findFirst()
        .map(DriverHabits::harmlessVendorMethods);
  }

  public Policy policy() {
    Planning started = planning;
    return started == null ? given.policy() : started.policy();
  }

  /** One message for each of the policy's tables that cannot be used now. */
  public List<String> tableProblems() throws SQLException {
    start();
    return planning().locked(() -> HealthCheck.problems(planning().catalog()));
  }

  /** Why the policy is not in force as its files now are. */
  public Optional<String> reloadProblem() {
    Optional<String> unopened = given.reloadProblem();
    if (unopened.isPresent() || given.latest().earlier().isEmpty()) {
      return unopened;
    }
    try {
      start();
      List<String> overlooked =
          planning().locked(planning().catalog().ledger().names()::editProblems);
      return overlooked.isEmpty()
          ? Optional.empty()
          : Optional.of(
              "Formlock is overlooking part of an edit: " + String.join("; ", overlooked));
    } catch (SQLException e) {
      return Optional.of("Formlock could not check the edited policy: " + e.getMessage());
    }
  }

  /** Before setting or rolling back to a savepoint. */
  public void beforeSavepoint() throws SQLException {
    start();
    tell(ConnectionEvents::beforeTransactionControl);
  }

  /** Runs a statement of the driver's own that the ledger must hear of, such as SAVEPOINT. */
  void control(String sql) throws SQLException {
    try (Statement statement = real.createStatement()) {
      Planned<Plan> planned = planning().planToRun(sql, null, statement);
      planning().execute(planned, statement, () -> statement.execute(sql));
    }
  }

  public void commit() throws SQLException {
    try {
      real.commit();
    } finally {
      tell(ConnectionEvents::transactionEnded);
    }
  }

  public void rollback() throws SQLException {
    try {
      real.rollback();
    } finally {
      tell(ConnectionEvents::transactionEnded);
    }
  }

  public void setAutoCommit(boolean autoCommit) throws SQLException {
    if (autoCommit == real.getAutoCommit()) {
      return;
    }
    try {
      real.setAutoCommit(autoCommit);
    } finally {
      tell(ConnectionEvents::transactionEnded);
    }
  }

  /** A pool beneath this connection rolls back what is open, and lends the real one again. */
  public void close() throws SQLException {
    try (real) {
      tell(ConnectionEvents::transactionEnded);
    }
  }

  public void setSchema(String schema) throws SQLException {
    try {
      real.setSchema(schema);
    } finally {
      tell(ConnectionEvents::sessionChanged);
    }
  }

  public void setCatalog(String catalog) throws SQLException {
    try {
      real.setCatalog(catalog);
    } finally {
      tell(ConnectionEvents::sessionChanged);
    }
  }
}
