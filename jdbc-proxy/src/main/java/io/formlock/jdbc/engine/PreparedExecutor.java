package io.formlock.jdbc.engine;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.eval.Call;
import io.formlock.jdbc.plan.Parameter;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.plan.token.SqlParameter;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds its arguments until it runs, then encrypts and binds them by the plan that is current at
 * that moment. A statement that cannot reach a protected column passes them straight on as well.
 */
public final class PreparedExecutor extends StatementExecutor {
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
  public interface Opener {
    PreparedStatement open(String sql) throws SQLException;
  }

  public PreparedExecutor(ConnectionExecutor connection, String sql, Opener opener, Facade facade)
      throws SQLException {
    this(connection, sql, opener, facade, connection.planning().plan(sql, true));
  }

  private PreparedExecutor(
      ConnectionExecutor connection,
      String sql,
      Opener opener,
      Facade facade,
      Planned<Plan> planned)
      throws SQLException {
    super(connection, opener.open(textToPrepare(planned.value(), sql)), facade);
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
  public PreparedStatement real() {
    return (PreparedStatement) super.real();
  }

  SqlSource source() {
    return new SqlSource(sql, true);
  }

  Planned<Plan> planned() {
    return planned;
  }

  public void hold(int index, Argument argument) throws SQLException {
    Argument held = screened(planned.value(), index, argument);
    if (holdsArguments) {
      held = prepareToHold(index, held);
    } else {
      held.setter().set(real(), index);
    }
    while (arguments.size() < index) {
      arguments.add(null);
    }
    arguments.set(index - 1, held);
  }

  /** Whether a routine may run one of its parameters as SQL. */
  public boolean mayRunParameter() {
    return !planned.value().sqlParameters().isEmpty();
  }

  /** Refuses a value that a routine may run as SQL on a protected column. That reads a stream. */
  private Argument screened(Plan plan, int index, Argument argument) throws SQLException {
    Argument read = argument;
    for (SqlParameter parameter : plan.sqlParameters()) {
      if (parameter.index() == index) {
        read = read.buffered();
        parameter.check(read.supplied().read(), connection().planning().catalog());
      }
    }
    return read;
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
      return argument.boundNow(real(), index);
    }
    return argument.buffered();
  }

  public void clearParameters() throws SQLException {
    arguments.clear();
    real().clearParameters();
  }

  /** Plans again if the schema, the session, the policy or the ledger has changed. */
  @SuppressWarnings("ReferenceEquality")
  void refresh() throws SQLException {
    Planning planning = connection().planning();
    Planned<Plan> fresh = planning.planToRun(sql, planned, real());
    if (fresh == planned) {
      return;
    }
    for (int index = 1; index <= arguments.size(); index++) {
      Argument argument = arguments.get(index - 1);
      if (argument != null) {
        screened(fresh.value(), index, argument);
      }
    }
    Plan before = planned.value();
    String text = textToPrepare(fresh.value(), sql);
    boolean alike =
        text.equals(preparedText)
            && (before instanceof Plan.Untouched
                ? fresh.value() instanceof Plan.Untouched
                // Some drivers keep a statement with the schema or server that it was prepared on.
                : ConnectionCatalog.dependencies(planned)
                        .isSamePlace(ConnectionCatalog.dependencies(fresh))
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

  public Object execute(ExecuteMethod method) throws SQLException {
    discardResults();
    refresh();
    return execute(method, arguments);
  }

  /** Runs the current plan with one row of arguments. */
  Object execute(ExecuteMethod method, List<@Nullable Argument> row) throws SQLException {
    Planning planning = connection().planning();
    PreparedStatement real = real();
    Planned<Plan> toCompute = planned;
    if (!(planned.value() instanceof Plan.Computed)) {
      if (!holdsArguments || new Binder(connection()).bind(planned.value(), row, real)) {
        return send(planned, source(), real, method, () -> method.execute(real));
      }
      toCompute = planning.planComputed(sql);
    }
    new DryRunCheck(this, row).check(toCompute);
    return compute(toCompute, new ComputedRun(this, method, row, new ComputedRun.Prepared(opener)));
  }

  public void addBatch() throws SQLException {
    if (holdsArguments) {
      batch.add(arguments);
    } else {
      batch.addBound();
    }
  }

  @Override
  public void clearBatch() throws SQLException {
    batch.clear();
    real().clearBatch();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    discardResults();
    return batch.execute();
  }

  @Override
  public Object run(String otherSql, ExecuteMethod method, Call call) throws SQLException {
    throw takesNoSql();
  }

  @Override
  public void addBatch(String otherSql) throws SQLException {
    throw takesNoSql();
  }

  private static SQLException takesNoSql() {
    return Errors.misuse("a PreparedStatement takes no other SQL. Use a Statement.", "HY010");
  }

  @Override
  public void close() throws SQLException {
    arguments.clear();
    batch.clear();
    super.close();
  }

  /** Whether it cannot reach a protected column. */
  public boolean isUntouched() {
    return planned.value() instanceof Plan.Untouched;
  }

  /** Whether the database never sees it whole, and so cannot describe it. */
  public boolean isComputed() {
    return planned.value() instanceof Plan.Computed;
  }

  /** How many parameters a statement that {@link #isComputed} has. */
  public int computedParameters() {
    Plan.Computed plan = (Plan.Computed) planned.value();
    List<Token> tokens = plan.resolution().parsed().tokens(plan.resolution().root());
    return tokens.stream().mapToInt(Token::parameter).max().orElse(0);
  }

  /** For the first result, if that has so many columns. */
  public Map<Integer, SeenType> seenTypes(int columns) {
    return planned.value() instanceof Plan.Rewritten known && !known.results().isEmpty()
        ? SeenType.of(known.results().get(0).outputs(columns))
        : Map.of();
  }
}
