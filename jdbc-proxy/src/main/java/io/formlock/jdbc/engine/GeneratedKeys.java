package io.formlock.jdbc.engine;

import io.formlock.jdbc.dialect.DriverHabits;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.plan.Result;
import io.formlock.jdbc.plan.Result.Output;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the protected columns among generated keys. They can be any of the table's columns; and on
 * PostgreSQL, whose driver adds a RETURNING clause, any column of the tables that are joined to it.
 */
record GeneratedKeys(
    Planning planning, SqlSource source, Plan.Rewritten plan, ResultSetMetaData columns) {

  List<Output> outputs() throws SQLException {
    DriverHabits.Keys keys = planning.habits().generatedKeys();
    if (keys == DriverHabits.Keys.COUNTER || columns.getColumnCount() == 0) {
      return List.of(); // Only an AUTO_INCREMENT value comes back, and none is protected.
    }
    String text = source.sql().toLowerCase(Locale.ROOT);
    if (keys == DriverHabits.Keys.WRITTEN_COLUMNS
        || Stream.of("returning", "from", "using").noneMatch(text::contains)) {
      return ofWrittenTable();
    }
    List<Token> first = Lexer.statements(planning.lex(source)).get(0);
    OuterTokens outline = OuterTokens.of(first);
    if (outline.has("RETURNING")) {
      List<Output> outputs = matching(plan.results().get(0));
      return outputs != null ? outputs : returnedBy(source.sql(), 0);
    }
    boolean joins = outline.has("USING") || (outline.has("UPDATE") && outline.has("FROM"));
    return joins ? asIfReturned(first, 0) : ofWrittenTable();
  }

  /**
   * For rows that one of several statements in a string gave. Asked for keys, PostgreSQL's driver
   * makes each write among them return its keys as an ordinary result.
   */
  List<Output> outputsAsRows(int position) throws SQLException {
    List<List<Token>> statements = Lexer.statements(planning.lex(source));
    List<Token> statement = position < statements.size() ? statements.get(position) : List.of();
    OuterTokens outline = OuterTokens.of(statement);
    return outline.has("INSERT", "DELETE", "SET") && !outline.has("EXPLAIN", "RETURNING")
        ? asIfReturned(statement, position)
        : List.of();
  }

  private List<Output> ofWrittenTable() throws SQLException {
    List<Output> outputs = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      outputs.add(new Output(plan.keys().get(columns.getColumnName(i)), false, null));
    }
    return outputs;
  }

  /**
   * Plans the statement as the real driver sent it. Only a star can give one name twice, or a
   * column that has none.
   */
  private List<Output> asIfReturned(List<Token> statement, int position) throws SQLException {
    List<String> names = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      names.add('"' + columns.getColumnLabel(i).replace("\"", "\"\"") + '"');
    }
    boolean star =
        names.stream().distinct().count() < names.size() || names.contains("\"?column?\"");
    String list = star ? "*" : String.join(", ", names);
    String sql = source.sql().substring(0, statement.get(statement.size() - 1).end());
    return returnedBy(sql + " RETURNING " + list, position);
  }

  /** Another connection may have changed the table behind a star since the catalog was read. */
  private List<Output> returnedBy(String sql, int position) throws SQLException {
    List<Output> outputs = matching(result(sql, position));
    if (outputs == null) {
      planning.lookAgain();
      outputs = matching(result(sql, position));
    }
    if (outputs == null) {
      throw DatabaseResults.tableChanged();
    }
    return outputs;
  }

  private Result result(String sql, int position) throws SQLException {
    Planned<Plan> returning = planning.plan(sql, source.prepared());
    if (returning.value() instanceof Plan.Untouched) {
      return Result.PLAIN;
    } else if (returning.value() instanceof Plan.Rewritten same
        && same.parameters().equals(plan.parameters().subList(0, same.parameters().size()))) {
      planning.admit(returning);
      return same.results().get(position);
    }
    throw Errors.refused(
        "the protected columns among this statement's generated keys cannot be found",
        "Name the columns in a RETURNING clause.");
  }

  /** A result's outputs, or null if they are not these columns. */
  private @Nullable List<Output> matching(Result result) throws SQLException {
    List<Output> outputs = result.outputs(columns.getColumnCount());
    return outputs.isEmpty() || DatabaseResults.describes(outputs, columns) ? outputs : null;
  }
}
