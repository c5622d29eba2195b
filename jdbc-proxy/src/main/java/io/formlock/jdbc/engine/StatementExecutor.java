package io.formlock.jdbc.engine;

import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.Planned;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plans each string of SQL, sends what the plan says, and keeps the results. */
public class StatementExecutor {
  private final ConnectionExecutor connection;
  private final Facade facade;
  private final List<String> batch = new ArrayList<>();
  private Statement real;
  private @Nullable Results results;

  /** The SQL behind the results, once the database has run it. */
  private @Nullable SqlSource executed;

  private int maxFieldSize;
  private boolean keysLost;
  private volatile @Nullable ComputedRun computing;

  /**
   * The objects that the application holds.
   *
   * @param rows makes the result set through which it reads some rows
   */
  public record Facade(Statement statement, Function<DecryptedRows, ResultSet> rows) {}

  /** One of Statement's execute methods, with its arguments after the SQL. */
  public interface Call {
    Object on(Statement real, String sql) throws SQLException;
  }

  public StatementExecutor(ConnectionExecutor connection, Statement real, Facade facade) {
    this.connection = connection;
    this.real = real;
    this.facade = facade;
  }

  /** The real statement, which is replaced when a new plan has other text. */
  public Statement real() {
    return real;
  }

  ConnectionExecutor connection() {
    return connection;
  }

  Facade facade() {
    return facade;
  }

  /** Goes on with another real statement, which takes over the settings of this one. */
  void replace(Statement fresh) throws SQLException {
    copySettingsTo(fresh);
    if (real.isCloseOnCompletion()) {
      fresh.closeOnCompletion();
    }
    real.close();
    real = fresh;
  }

  void copySettingsTo(Statement other) throws SQLException {
    other.setFetchSize(real.getFetchSize()); // First, since it may not exceed the row limit.
    other.setMaxRows(real.getMaxRows());
    if (maxFieldSize > 0) {
      other.setMaxFieldSize(maxFieldSize);
    }

    if (real.getQueryTimeout() != other.getQueryTimeout()) { // H2 runs a statement to set it.
      other.setQueryTimeout(real.getQueryTimeout());
    }
  }

  /** The real getter cannot tell: MySQL's driver starts with its packet size. */
  int maxFieldSize() {
    return maxFieldSize;
  }

  public void setMaxFieldSize(int bytes) throws SQLException {
    real.setMaxFieldSize(bytes);
    maxFieldSize = bytes;
  }

  public Object run(String sql, ExecuteMethod method, Call call) throws SQLException {
    discardResults();
    Planning planning = connection.planning();
    Planned<Plan> planned = planning.planToRun(sql, null, real);
    if (planned.value() instanceof Plan.Computed) {
      new DryRunCheck(this, List.of()).check(planned);
      return compute(planned, new ComputedRun(this, method, List.of(), new ComputedRun.Text(call)));
    }
    String text = Planning.textToSend(planned.value(), sql);
    return send(planned, new SqlSource(sql, false), real, method, () -> call.on(real, text));
  }

  /** Executes a real statement under the ledger's eye, and keeps its results. */
  Object send(
      Planned<Plan> planned,
      SqlSource source,
      Statement target,
      ExecuteMethod method,
      Work<Object> execution)
      throws SQLException {
    DatabaseResults sent = new DatabaseResults(this, target, planned, source);
    results = sent;
    executed = null;
    Work<Object> noted =
        () -> {
          Object answer = execution.run();
          executed = source;
          return answer;
        };
    try {
      Object answer = connection.planning().execute(planned, target, noted);
      return method == ExecuteMethod.QUERY ? sent.wrap((ResultSet) answer) : answer;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private SQLException failure(SQLException error) {
    SqlSource source = executed;
    return source == null ? error : new ExecutedSql(connection.planning(), source).failure(error);
  }

  Object compute(Planned<Plan> planned, ComputedRun run) throws SQLException {
    checkOpen();
    computing = run;
    try {
      return run.execute(planned);
    } finally {
      computing = null;
    }
  }

  @Nullable Results results() {
    return results;
  }

  void keep(Results computed) {
    results = computed;
  }

  void discardResults() throws SQLException {
    Results old = results;
    results = null;
    executed = null;
    keysLost = false;
    if (old != null) {
      old.close();
    }
  }

  void loseKeys() {
    keysLost = true;
  }

  public void addBatch(String sql) throws SQLException {
    checkOpen();
    batch.add(sql);
  }

  public void clearBatch() throws SQLException {
    batch.clear();
    real.clearBatch();
  }

  public long[] executeLargeBatch() throws SQLException {
    List<String> statements = List.copyOf(batch);
    batch.clear();
    discardResults();
    return new TextBatch(this, statements).execute();
  }

  public @Nullable ResultSet getResultSet() throws SQLException {
    Results last = lastResults();
    try {
      return last == null ? null : last.resultSet();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  public long getLargeUpdateCount() throws SQLException {
    Results last = lastResults();
    return last == null ? -1 : last.updateCount();
  }

  public boolean getMoreResults(int current) throws SQLException {
    Results last = lastResults();
    return last != null && last.more(current);
  }

  public @Nullable ResultSet getGeneratedKeys() throws SQLException {
    if (keysLost) {
      throw Errors.refused(
          "the rows of a computed batch run one at a time, and only the last one's keys are known",
          "Run them with executeUpdate, and read the keys after each.");
    }
    Results last = lastResults();
    try {
      return last == null ? ComputedResults.noKeys() : last.generatedKeys();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private @Nullable Results lastResults() throws SQLException {
    checkOpen();
    return results;
  }

  private void checkOpen() throws SQLException {
    if (isClosed()) {
      throw Errors.misuse("the statement is closed.", "HY010");
    }
  }

  /** A computed result is not the real statement's, so its closing is only noticed here. */
  public boolean isClosed() throws SQLException {
    if (results != null && !real.isClosed() && real.isCloseOnCompletion() && results.isConsumed()) {
      close();
    }
    return real.isClosed();
  }

  public void cancel() throws SQLException {
    ComputedRun run = computing;
    if (run != null) {
      run.cancel();
    }
    real.cancel();
  }

  public void close() throws SQLException {
    batch.clear();
    try {
      if (results != null) {
        results.close();
      }
    } finally {
      real.close();
    }
  }
}
