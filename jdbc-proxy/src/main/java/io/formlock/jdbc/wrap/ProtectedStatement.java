package io.formlock.jdbc.wrap;

import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.Planned;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans each string of SQL, sends what the plan says, and decrypts the results. */
class ProtectedStatement extends ForwardingStatement {
  private final ProtectedConnection connection;
  private final List<String> batch = new ArrayList<>();
  private Statement real;
  private @Nullable Results results;

  /** The SQL behind the results, once the database has run it. */
  private @Nullable SqlSource executed;

  private int maxFieldSize;
  private boolean keysLost;
  private volatile @Nullable ComputedRun computing;

  /** One of Statement's execute methods, with its arguments after the SQL. */
  interface Call {
    Object on(Statement real, String sql) throws SQLException;
  }

  ProtectedStatement(ProtectedConnection connection, Statement real) {
    this.connection = connection;
    this.real = real;
  }

  @Override
  Statement delegate() {
    return real;
  }

  /** The same object as {@link #delegate}, for the subclasses that narrow its type. */
  final Statement realStatement() {
    return real;
  }

  @Override
  final ProtectedConnection connection() {
    return connection;
  }

  @Override
  public final Connection getConnection() {
    return connection;
  }

  /** Goes on with another real statement, which takes over the settings of this one. */
  final void replace(Statement fresh) throws SQLException {
    copySettingsTo(fresh);
    if (real.isCloseOnCompletion()) {
      fresh.closeOnCompletion();
    }
    real.close();
    real = fresh;
  }

  final void copySettingsTo(Statement other) throws SQLException {
    other.setFetchSize(real.getFetchSize()); // First, since it may not exceed the row limit.
    other.setMaxRows(real.getMaxRows());
    if (maxFieldSize > 0) {
      other.setMaxFieldSize(maxFieldSize);
    }

    if (real.getQueryTimeout() != other.getQueryTimeout()) { // H2 runs a statement to set it.
      other.setQueryTimeout(real.getQueryTimeout());
    }
  }

  @Override
  public final void setMaxFieldSize(int bytes) throws SQLException {
    real.setMaxFieldSize(bytes);
    maxFieldSize = bytes;
  }

  /** The real getter cannot tell: MySQL's driver starts with its packet size. */
  final int maxFieldSize() {
    return maxFieldSize;
  }

  Object run(String sql, Kind kind, Call call) throws SQLException {
    discardResults();
    Planning planning = connection.planning();
    Planned<Plan> planned = planning.planToRun(sql, null, real);
    if (planned.value() instanceof Plan.Computed) {
      new Validation(this, List.of()).check(planned);
      return compute(planned, new ComputedRun(this, kind, List.of(), new ComputedRun.Text(call)));
    }
    String text = Planning.textToSend(planned.value(), sql);
    return send(planned, new SqlSource(sql, false), real, kind, () -> call.on(real, text));
  }

  /** Executes a real statement under the ledger's eye, and keeps its results. */
  final Object send(
      Planned<Plan> planned, SqlSource source, Statement target, Kind kind, Work<Object> execution)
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
      return kind == Kind.QUERY ? sent.wrap((ResultSet) answer) : answer;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private SQLException failure(SQLException error) {
    SqlSource source = executed;
    return source == null ? error : new ExecutedSql(connection.planning(), source).failure(error);
  }

  final Object compute(Planned<Plan> planned, ComputedRun run) throws SQLException {
    checkOpen();
    computing = run;
    try {
      return run.execute(planned);
    } finally {
      computing = null;
    }
  }

  final @Nullable Results results() {
    return results;
  }

  final void keep(Results computed) {
    results = computed;
  }

  final void discardResults() throws SQLException {
    Results old = results;
    results = null;
    executed = null;
    keysLost = false;
    if (old != null) {
      old.close();
    }
  }

  @Override
  public final boolean execute(String sql) throws SQLException {
    return (Boolean) run(sql, Kind.ANY, Statement::execute);
  }

  @Override
  public final boolean execute(String sql, int keys) throws SQLException {
    return (Boolean) run(sql, Kind.ANY, (to, sent) -> to.execute(sent, keys));
  }

  @Override
  public final boolean execute(String sql, int[] keys) throws SQLException {
    return (Boolean) run(sql, Kind.ANY, (to, sent) -> to.execute(sent, keys));
  }

  @Override
  public final boolean execute(String sql, String[] keys) throws SQLException {
    return (Boolean) run(sql, Kind.ANY, (to, sent) -> to.execute(sent, keys));
  }

  @Override
  public final ResultSet executeQuery(String sql) throws SQLException {
    return (ResultSet) run(sql, Kind.QUERY, Statement::executeQuery);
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

  private long update(String sql, Call call) throws SQLException {
    return ((Number) run(sql, Kind.UPDATE, call)).longValue();
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    checkOpen();
    batch.add(sql);
  }

  @Override
  public void clearBatch() throws SQLException {
    batch.clear();
    real.clearBatch();
  }

  @Override
  public final int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(ProtectedStatement::narrow).toArray();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    List<String> statements = List.copyOf(batch);
    batch.clear();
    discardResults();
    return new TextBatch(this, statements).execute();
  }

  private static int narrow(long count) {
    return count > Integer.MAX_VALUE ? SUCCESS_NO_INFO : (int) count;
  }

  @Override
  public final @Nullable ResultSet getResultSet() throws SQLException {
    Results last = lastResults();
    try {
      return last == null ? null : last.resultSet();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public final int getUpdateCount() throws SQLException {
    return narrow(getLargeUpdateCount());
  }

  @Override
  public final long getLargeUpdateCount() throws SQLException {
    Results last = lastResults();
    return last == null ? -1 : last.updateCount();
  }

  @Override
  public final boolean getMoreResults() throws SQLException {
    return getMoreResults(CLOSE_CURRENT_RESULT);
  }

  @Override
  public final boolean getMoreResults(int current) throws SQLException {
    Results last = lastResults();
    return last != null && last.more(current);
  }

  @Override
  public final @Nullable ResultSet getGeneratedKeys() throws SQLException {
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

  final void loseKeys() {
    keysLost = true;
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
  @Override
  public final boolean isClosed() throws SQLException {
    if (results != null && !real.isClosed() && real.isCloseOnCompletion() && results.isConsumed()) {
      close();
    }
    return real.isClosed();
  }

  @Override
  public final void cancel() throws SQLException {
    ComputedRun run = computing;
    if (run != null) {
      run.cancel();
    }
    real.cancel();
  }

  @Override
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
