package io.formlock.jdbc.engine;

import io.formlock.jdbc.dialect.DriverHabits;
import io.formlock.jdbc.dialect.LargeCounts;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.plan.Result;
import io.formlock.jdbc.plan.Result.Output;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.schema.ProtectedColumn;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The results of a real statement, each matched with the part of the plan that describes it. */
final class DatabaseResults implements Results {
  private final StatementExecutor owner;
  private final Statement real;
  private final SqlSource source;
  private Planned<Plan> planned;
  private int position;
  private @Nullable DecryptedRows current;
  private @Nullable ResultSet currentFacade;

  DatabaseResults(
      StatementExecutor owner, Statement real, Planned<Plan> planned, SqlSource source) {
    this.owner = owner;
    this.real = real;
    this.planned = planned;
    this.source = source;
  }

  Planned<Plan> planned() {
    return planned;
  }

  @Override
  public @Nullable ResultSet resultSet() throws SQLException {
    ResultSet rows = real.getResultSet();
    return rows == null ? null : wrap(rows);
  }

  ResultSet wrap(ResultSet rows) throws SQLException {
    if (current == null || currentFacade == null || current.real() != rows) {
      current = new DecryptedRows(owner.connection(), owner, rows, outputs(rows));
      currentFacade = owner.facade().rows().apply(current);
    }
    return currentFacade;
  }

  @Override
  public long updateCount() throws SQLException {
    return LargeCounts.of(real);
  }

  @Override
  public boolean more(int what) throws SQLException {
    boolean rows =
        what == Statement.CLOSE_CURRENT_RESULT ? real.getMoreResults() : real.getMoreResults(what);
    position++;
    return rows;
  }

  @Override
  public @Nullable ResultSet generatedKeys() throws SQLException {
    ResultSet keys = real.getGeneratedKeys();
    if (keys == null) {
      return null;
    }
    List<Output> outputs =
        planned.value() instanceof Plan.Rewritten plan ? keys(plan, keys).outputs() : List.of();
    return owner.facade().rows().apply(new DecryptedRows(owner.connection(), owner, keys, outputs));
  }

  @Override
  public boolean isConsumed() throws SQLException {
    return real != owner.real() && current != null && current.real().isClosed();
  }

  @Override
  public void close() throws SQLException {
    if (current != null) {
      current.forgetPlaintext();
    }
    if (real != owner.real()) {
      real.close();
    }
  }

  private List<Output> outputs(ResultSet rows) throws SQLException {
    if (!(planned.value() instanceof Plan.Rewritten plan)) {
      return List.of();
    }
    if (expected(plan).outputs().isEmpty()) {
      return plan.results().size() > 1
              && owner.connection().planning().habits().generatedKeys()
                  == DriverHabits.Keys.RETURNING_CLAUSE
          ? keys(plan, rows).outputsAsRows(position)
          : List.of();
    }
    ResultSetMetaData columns = rows.getMetaData();
    int count = columns.getColumnCount();
    List<Output> outputs = expected(plan).outputs(count);
    checkFieldSize(outputs, columns);
    if (describes(outputs, columns)) {
      return outputs;
    }
    // Another connection has changed the table behind a star since the catalog was read.
    owner.connection().planning().lookAgain();
    planned = planAgain();
    if (planned.value() instanceof Plan.Rewritten fresh
        && fresh.parameters().equals(plan.parameters())
        && describes(expected(fresh).outputs(count), columns)) {
      owner.connection().planning().admit(planned);
      return expected(fresh).outputs(count);
    }
    rows.close();
    throw tableChanged();
  }

  /** A limit is harmless if no value of a protected column can reach it, in UTF-8. */
  private void checkFieldSize(List<Output> outputs, ResultSetMetaData columns) throws SQLException {
    int limit = owner.maxFieldSize();
    for (int i = 0; limit > 0 && i < Math.min(outputs.size(), columns.getColumnCount()); i++) {
      ProtectedColumn column = outputs.get(i).column();
      int width = columns.getPrecision(i + 1);
      if (column != null && (width <= 0 || 4L * width > limit)) {
        throw Errors.refused(
            "setMaxFieldSize could cut a ciphertext of " + column + " short",
            "Raise the limit, or shorten the value after reading it.");
      }
    }
  }

  /** Whether the query would give these columns if it ran now. An enrolment changes nothing. */
  boolean stillGive(List<Output> outputs) throws SQLException {
    if (!owner.connection().planning().isCurrent(planned)) {
      Planned<Plan> fresh = planAgain();
      if (!(fresh.value() instanceof Plan.Rewritten plan)
          || !expected(plan).outputs(outputs.size()).equals(outputs)) {
        return false;
      }
      planned = fresh;
    }
    return true;
  }

  private Planned<Plan> planAgain() throws SQLException {
    return owner.connection().planning().plan(source.sql(), source.prepared());
  }

  private GeneratedKeys keys(Plan.Rewritten plan, ResultSet rows) throws SQLException {
    return new GeneratedKeys(owner.connection().planning(), source, plan, rows.getMetaData());
  }

  void checkUpdatable() throws SQLException {
    Planning planning = owner.connection().planning();
    if (planning.habits().updatesJoinsBlindly() && OuterTokens.of(planning.lex(source)).joins()) {
      throw Errors.refused(
          "a row of a join would be written to its first table, where plaintext could reach an encrypted column",
          "Use an UPDATE or INSERT statement, or select from one table.");
    }
  }

  static SQLException tableChanged() {
    return Errors.retry("a table's columns changed while the statement ran. Run it again.");
  }

  private Result expected(Plan.Rewritten plan) throws SQLException {
    List<Result> results = plan.results();
    if (position < results.size()) {
      return results.get(position);
    } else if (results.stream().allMatch(result -> result.outputs().isEmpty())) {
      return Result.PLAIN;
    }
    throw Errors.refused(
        "the database gave more results than the SQL has statements, so its protected columns"
            + " cannot be found",
        "Run the statements one at a time.");
  }

  static boolean describes(List<Output> outputs, ResultSetMetaData columns) throws SQLException {
    return describes(outputs, columns, 0);
  }

  /** The same, for a result that ends in so many columns of the driver's own. */
  static boolean describes(List<Output> outputs, ResultSetMetaData columns, int added)
      throws SQLException {
    if (outputs.size() + added != columns.getColumnCount()) {
      return false;
    }
    for (int i = 0; i < outputs.size(); i++) {
      String label = outputs.get(i).expectedLabel();
      if (label != null && !label.equalsIgnoreCase(columns.getColumnLabel(i + 1))) {
        return false;
      }
    }
    return true;
  }
}
