package io.formlock.jdbc.wrap;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.ledger.ConnectionCatalog;
import io.formlock.jdbc.plan.Parameter;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds its arguments until it runs, then encrypts and binds them by the plan that is current at
 * that moment. A statement that cannot reach a protected column passes them straight on as well.
 */
class ProtectedPreparedStatement extends ForwardingPreparedStatement {
  /** Keeps the settings of a computed statement, whose own text must not be sent. Never run. */
  private static final String SETTINGS_HOLDER = "SELECT 1";

  private final String sql;
  private final Opener opener;
  private final List<@Nullable Argument> arguments = new ArrayList<>();
  private final ArgumentBatch batch = new ArgumentBatch(this);
  private Planned<Plan> planned;
  private String preparedText;
  private boolean holdsArguments;

  /** The application's choice of prepareStatement or prepareCall, with its options. */
  interface Opener {
    PreparedStatement open(String sql) throws SQLException;
  }

  ProtectedPreparedStatement(ProtectedConnection connection, String sql, Opener opener)
      throws SQLException {
    this(connection, sql, opener, connection.startedPlanning().plan(sql, true));
  }

  private ProtectedPreparedStatement(
      ProtectedConnection connection, String sql, Opener opener, Planned<Plan> planned)
      throws SQLException {
    super(connection, opener.open(textToPrepare(planned.value(), sql)));
    this.sql = sql;
    this.opener = opener;
    this.planned = planned;
    this.preparedText = textToPrepare(planned.value(), sql);
    this.holdsArguments = !(planned.value() instanceof Plan.Untouched);
  }

  private static String textToPrepare(Plan plan, String sql) {
    return plan instanceof Plan.Computed ? SETTINGS_HOLDER : Planning.textToSend(plan, sql);
  }

  @Override
  PreparedStatement delegate() {
    return (PreparedStatement) realStatement();
  }

  final SqlSource source() {
    return new SqlSource(sql, true);
  }

  final Planned<Plan> planned() {
    return planned;
  }

  @Override
  final void hold(int index, Argument argument) throws SQLException {
    Argument held = argument;
    if (holdsArguments) {
      held = prepareToHold(index, argument);
    } else {
      argument.setter().set(delegate(), index);
    }
    while (arguments.size() < index) {
      arguments.add(null);
    }
    arguments.set(index - 1, held);
  }

  private Argument prepareToHold(int index, Argument argument) throws SQLException {
    Plan plan = planned.value();
    int count = plan instanceof Plan.Rewritten known ? known.parameters().size() : sql.length();
    if (index < 1 || index > count) {
      throw Errors.misuse("the statement has no parameter " + index + ".", "07009");
    } else if (argument.canWait()) {
      return argument;
    } else if (plan instanceof Plan.Rewritten known
        && known.parameters().get(index - 1) instanceof Parameter.Plain) {
      batch.handOver(); // The rows before it must not get this value.
      return argument.boundNow(delegate(), index);
    }
    return argument.buffered();
  }

  @Override
  public final void clearParameters() throws SQLException {
    arguments.clear();
    delegate().clearParameters();
  }

  /** Plans again if the schema, the session, the policy or the ledger has changed. */
  @SuppressWarnings("ReferenceEquality")
  final void refresh() throws SQLException {
    Planning planning = connection().planning();
    Planned<Plan> fresh = planning.planToRun(sql, planned, delegate());
    if (fresh == planned) {
      return;
    }
    Plan before = planned.value();
    String text = textToPrepare(fresh.value(), sql);
    boolean alike =
        text.equals(preparedText)
            && (before instanceof Plan.Untouched
                ? fresh.value() instanceof Plan.Untouched
                // Some drivers keep a statement with the schema or server that it was prepared on.
                : ConnectionCatalog.isSamePlace(planned, fresh)
                    && Binder.parameters(before, arguments)
                        .equals(Binder.parameters(fresh.value(), arguments)));
    if (!alike) {
      replace(opener.open(text));
      preparedText = text;
      holdsArguments = true;
    }
    planned = fresh;
    if (!alike && (batch.isHandedOver() || arguments.stream().anyMatch(Argument::isSpent))) {
      arguments.clear();
      batch.clear();
      throw Errors.retry(
          "the schema has changed since this statement was given its values. Set them again and"
              + " run it again.");
    }
  }

  private Object execute(Kind kind) throws SQLException {
    discardResults();
    refresh();
    return execute(kind, arguments);
  }

  /** Runs the current plan with one row of arguments. */
  final Object execute(Kind kind, List<@Nullable Argument> row) throws SQLException {
    Planning planning = connection().planning();
    PreparedStatement real = delegate();
    Planned<Plan> toCompute = planned;
    if (!(planned.value() instanceof Plan.Computed)) {
      if (!holdsArguments || new Binder(connection()).bind(planned.value(), row, real)) {
        return send(planned, source(), real, kind, () -> kind.execute(real));
      }
      toCompute = planning.planComputed(sql);
    }
    new Validation(this, row).check(toCompute);
    return compute(toCompute, new ComputedRun(this, kind, row, new ComputedRun.Prepared(opener)));
  }

  @Override
  public final boolean execute() throws SQLException {
    return (Boolean) execute(Kind.ANY);
  }

  @Override
  public final ResultSet executeQuery() throws SQLException {
    return (ResultSet) execute(Kind.QUERY);
  }

  @Override
  public final int executeUpdate() throws SQLException {
    return ((Number) execute(Kind.UPDATE)).intValue();
  }

  @Override
  public final long executeLargeUpdate() throws SQLException {
    return ((Number) execute(Kind.LARGE_UPDATE)).longValue();
  }

  @Override
  public final void addBatch() throws SQLException {
    if (holdsArguments) {
      batch.add(arguments);
    } else {
      batch.addBound();
    }
  }

  @Override
  public final void clearBatch() throws SQLException {
    batch.clear();
    delegate().clearBatch();
  }

  @Override
  public final long[] executeLargeBatch() throws SQLException {
    discardResults();
    return batch.execute();
  }

  @Override
  final Object run(String otherSql, Kind kind, Call call) throws SQLException {
    throw takesNoSql();
  }

  @Override
  public final void addBatch(String otherSql) throws SQLException {
    throw takesNoSql();
  }

  private static SQLException takesNoSql() {
    return Errors.misuse("a PreparedStatement takes no other SQL. Use a Statement.", "HY010");
  }

  /** A computed statement's is null, as JDBC allows, unless it has run and its rows are open. */
  @Override
  public final @Nullable ResultSetMetaData getMetaData() throws SQLException {
    Plan plan = planned.value();
    if (plan instanceof Plan.Computed) {
      ResultSet rows = getResultSet();
      return rows == null || rows.isClosed() ? null : rows.getMetaData();
    }
    ResultSetMetaData columns = delegate().getMetaData();
    return columns != null && plan instanceof Plan.Rewritten known && !known.results().isEmpty()
        ? new ProtectedResultSetMetaData(
            connection(), columns, known.results().get(0).outputs(columns.getColumnCount()))
        : columns;
  }

  @Override
  public final ParameterMetaData getParameterMetaData() throws SQLException {
    if (planned.value() instanceof Plan.Computed plan) {
      List<Token> tokens = plan.resolution().parsed().tokens(plan.resolution().root());
      return new UndescribedParameters(tokens.stream().mapToInt(Token::parameter).max().orElse(0));
    }
    return delegate().getParameterMetaData();
  }

  @Override
  public final void close() throws SQLException {
    arguments.clear();
    batch.clear();
    super.close();
  }
}
