package io.formlock.jdbc.compute;

import io.formlock.jdbc.plan.Result;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query that the database is answering for a computed statement. */
final class Cursor implements Fetch.Rows {
  private final FetchLimit limit;
  private final Host.Opened opened;
  private final Statement statement;
  private final boolean capped;
  private boolean exhausted;
  private long fetched;

  /** A capped one gives at most {@link Fetch#FETCH_SIZE} rows. */
  Cursor(Execution execution, Piece piece, RowWidth width, boolean capped) throws SQLException {
    this.limit = new FetchLimit(execution, width);
    this.capped = capped;
    execution.budget.check();
    this.opened = limit.open(piece, capped ? Fetch.FETCH_SIZE : 0);
    this.statement = opened.rows().getStatement();
  }

  /** Tells leaves that they are its columns from some position on, counted from 1. */
  void describe(List<Leaf> leaves, int first, Analysis analysis) throws SQLException {
    for (int i = 0; i < leaves.size(); i++) {
      int column = first + i;
      leaves.get(i).describe(columns(), column, output(opened, column), column, analysis);
    }
  }

  ResultSetMetaData columns() throws SQLException {
    return limit.columns(resultSet());
  }

  static Result.@Nullable Output output(Host.Opened opened, int column) {
    List<Result.Output> outputs = opened.result().outputs();
    return outputs.isEmpty() ? null : outputs.get(column - 1);
  }

  @Override
  public ResultSet resultSet() {
    return opened.rows();
  }

  @Override
  public FetchLimit limit() {
    return limit;
  }

  @Override
  public boolean next() throws SQLException {
    while (!exhausted && resultSet().next()) {
      fetched++;
      if (limit.isRow(resultSet())) {
        return true;
      }
    }
    exhausted = true;
    return false;
  }

  @Override
  public boolean metCap() {
    return capped && fetched >= Fetch.FETCH_SIZE;
  }

  @Override
  public void close() throws SQLException {
    limit.remember(exhausted && fetched > 0);
    // Closing the rows first lets MariaDB's driver skip what is left, rather than keep it.
    try (statement) {
      resultSet().close();
    }
    opened.afterClosing().run();
  }
}
