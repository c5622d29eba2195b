package io.formlock.jdbc.engine;

import io.formlock.jdbc.collation.Collations;
import io.formlock.jdbc.compute.plan.ComputePlanner;
import io.formlock.jdbc.compute.plan.Piece;
import io.formlock.jdbc.compute.run.Computation;
import io.formlock.jdbc.compute.run.ComputeCache;
import io.formlock.jdbc.compute.run.Host;
import io.formlock.jdbc.compute.run.MemoryPool;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.eval.UntypedTime;
import io.formlock.jdbc.ledger.ConnectionEvents;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.plan.Result;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.value.Supplied;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One execution of a computed statement: it runs the pieces that the database can answer. */
final class ComputedRun implements Host {
  private final StatementExecutor owner;
  private final ConnectionExecutor connection;
  private final Planning planning;
  private final ExecuteMethod method;
  private List<@Nullable Argument> arguments;
  private final LastStep lastStep;
  private final Session session;
  private volatile @Nullable Statement running;
  private volatile boolean cancelled;
  private boolean ownTransaction;
  private @Nullable Object answer;

  /** How the application's statement runs SQL, which decides the keys and kind of result set. */
  sealed interface LastStep {}

  record Prepared(PreparedExecutor.Opener opener) implements LastStep {}

  record Text(StatementExecutor.Call call) implements LastStep {}

  ComputedRun(
      StatementExecutor owner,
      ExecuteMethod method,
      List<@Nullable Argument> arguments,
      LastStep lastStep)
      throws SQLException {
    this.owner = owner;
    this.connection = owner.connection();
    this.planning = connection.planning();
    this.method = method;
    this.arguments = arguments;
    this.lastStep = lastStep;
    this.session = planning.locked(planning.catalog()::session);
  }

  /** Returns what the application's execute method does. */
  Object execute(Planned<Plan> planned) throws SQLException {
    Plan.Computed plan = (Plan.Computed) planned.value();
    if (!connection.settings().mayCompute()) {
      throw plan.resolution().refusal();
    }
    planning.admit(planned);
    ComputePlanner planner = cache().planner(plan, session);
    Piece instead = planner.restated();
    if (instead == null) {
      Computation.execute(plan, planner, this);
    } else {
      Planned<Plan> restated = planning.plan(instead.sql(), lastStep instanceof Prepared);
      if (restated.value() instanceof Plan.Computed) {
        arguments = argumentsOf(instead);
        return execute(restated);
      }
      finish(instead);
    }
    return Objects.requireNonNull(answer);
  }

  void cancel() throws SQLException {
    cancelled = true;
    Statement statement = running;
    if (statement != null && !statement.isClosed()) {
      statement.cancel();
    }
  }

  @Override
  public Connection real() {
    return connection.real();
  }

  @Override
  public Session session() {
    return session;
  }

  @Override
  public Collations collations() {
    return planning.catalog().collations();
  }

  @Override
  public ComputeCache cache() {
    return connection.engine().computed;
  }

  @Override
  public MemoryPool memory() {
    return connection.engine().memory;
  }

  @Override
  public Statement statement() {
    return owner.facade().statement();
  }

  @Override
  public @Nullable String option(String name) {
    return connection.settings().get(name);
  }

  @Override
  public @Nullable Object parameter(int index) throws SQLException {
    Supplied supplied = Argument.at(arguments, index).supplied();
    Object value = connection.values().read(supplied);
    return planning.habits().sendsTimestampsUntyped()
            && supplied.value() instanceof Timestamp
            && value instanceof LocalDateTime time
        ? new UntypedTime(time)
        : value;
  }

  @Override
  public @Nullable Calendar timestampZone() throws SQLException {
    return connection.timestampZone();
  }

  @Override
  public boolean cancelled() {
    return cancelled;
  }

  @Override
  public Opened open(Piece piece, int fetchSize, int maxRows, int timeoutSeconds)
      throws SQLException {
    Planned<Plan> planned = plan(piece);
    String sql = text(piece, planned);
    Statement real =
        lastStep instanceof Prepared ? real().prepareStatement(sql) : real().createStatement();
    try {
      real.setMaxRows(maxRows);
      real.setFetchSize(fetchSize);
      if (timeoutSeconds != real.getQueryTimeout()) {
        real.setQueryTimeout(timeoutSeconds);
      }
      if (real instanceof PreparedStatement prepared) {
        bind(piece, planned, prepared);
      }
      running = real;
      Object rows =
          planning.execute(
              planned,
              real,
              () ->
                  real instanceof PreparedStatement prepared
                      ? prepared.executeQuery()
                      : real.executeQuery(sql));
      return new Opened(
          (ResultSet) rows,
          result(planned.value(), (ResultSet) rows, piece.addedColumns()),
          () -> {
            if (planning.habits().streamingBlocksConnection()) {
              planning.confirm(planned); // It could not be asked while the rows streamed.
            }
            return planned;
          });
    } catch (SQLException | RuntimeException e) {
      real.close();
      throw e;
    }
  }

  private Result result(Plan plan, ResultSet rows, int addedColumns) throws SQLException {
    Result result =
        plan instanceof Plan.Rewritten rewritten ? rewritten.results().get(0) : Result.PLAIN;
    if (result.outputs().isEmpty()
        || DatabaseResults.describes(result.outputs(), rows.getMetaData(), addedColumns)) {
      return result;
    }
    planning.lookAgain();
    throw DatabaseResults.tableChanged();
  }

  @Override
  public boolean inTransaction() throws SQLException {
    return planning.inspector().transaction(!real().getAutoCommit()) != Transaction.NONE;
  }

  @Override
  public boolean isolationIsKnown() {
    return !planning.mayHaveHiddenIsolation();
  }

  @Override
  public void begin() throws SQLException {
    connection.setAutoCommit(false);
    ownTransaction = true;
  }

  @Override
  public void keepSnapshot() throws SQLException {
    planning.tell(ConnectionEvents::snapshotTaken);
  }

  @Override
  public void discardResults() throws SQLException {
    owner.discardResults();
  }

  @Override
  public void end(boolean commit) throws SQLException {
    ownTransaction = false;
    Transactions.end(connection, commit);
  }

  @Override
  public void finish(Piece piece) throws SQLException {
    Planned<Plan> planned = plan(piece);
    String sql = text(piece, planned);
    Statement real =
        lastStep instanceof Prepared step
            ? step.opener().open(sql)
            : real()
                .createStatement(
                    owner.real().getResultSetType(), owner.real().getResultSetConcurrency());
    try {
      owner.copySettingsTo(real);
      if (ownTransaction) {
        real.setFetchSize(0); // A cursor would end with the transaction.
      }
      if (real instanceof PreparedStatement prepared) {
        bind(piece, planned, prepared);
      }
      running = real;
      answer =
          owner.send(
              planned,
              new SqlSource(piece.sql(), lastStep instanceof Prepared),
              real,
              method,
              () ->
                  lastStep instanceof Text step
                      ? step.call().on(real, sql)
                      : method.execute((PreparedStatement) real));
    } catch (SQLException | RuntimeException e) {
      real.close();
      throw e;
    }
  }

  @Override
  public void finish(ResultSet rows) throws SQLException {
    owner.keep(new ComputedResults(rows));
    answer =
        switch (method) {
          case ANY -> true;
          case QUERY -> rows;
          case UPDATE, LARGE_UPDATE ->
              throw Errors.misuse("this statement gives rows. Use executeQuery.", "07003");
        };
  }

  private Planned<Plan> plan(Piece piece) throws SQLException {
    Planned<Plan> planned = planning.plan(piece.sql(), lastStep instanceof Prepared);
    if (planned.value() instanceof Plan.Computed computed) {
      throw computed.resolution().refusal();
    }
    return planned;
  }

  private static String text(Piece piece, Planned<Plan> planned) {
    return piece.expand().apply(Planning.textToSend(planned.value(), piece.sql()));
  }

  private List<@Nullable Argument> argumentsOf(Piece piece) throws SQLException {
    List<@Nullable Argument> row = new ArrayList<>();
    for (int index : piece.parameters()) {
      row.add(Argument.at(arguments, index));
    }
    return row;
  }

  private void bind(Piece piece, Planned<Plan> planned, PreparedStatement real)
      throws SQLException {
    if (!new Binder(connection).bind(planned.value(), argumentsOf(piece), real)) {
      throw Errors.refused(
          "a parameter that meets a protected column is outside its format, or has a letter whose"
              + " case the database changes differently, in a statement that is already computed",
          "Apply COALESCE, CASE, lower or upper in the application instead.");
    }
  }
}
