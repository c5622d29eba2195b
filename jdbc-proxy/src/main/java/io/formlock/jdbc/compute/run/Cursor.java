package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Analysis;
import io.formlock.jdbc.compute.plan.Piece;
import io.formlock.jdbc.dialect.BoundedRead;
import io.formlock.jdbc.dialect.RowWidth;
import io.formlock.jdbc.plan.Result;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A query that the database is answering for a computed statement. */
final class Cursor implements Fetch.Rows {
  private final Budget budget;
  private final BoundedRead read;
  private final Host.Opened opened;
  private final Statement statement;
  private final boolean capped;
  private boolean exhausted;
  private long fetched;

  /** A capped one gives at most {@link BoundedRead#FETCH_SIZE} rows. */
  Cursor(Execution execution, Piece planned, RowWidth width, boolean capped) throws SQLException {
    Host host = execution.host;
    Piece piece = execution.filled(planned);
    this.budget = execution.budget;
    this.capped = capped;
    this.read =
        execution.rules.read(
            host.real(),
            new BoundedRead.Limits(
                width,
                budget.batchBytes(),
                budget.widestRow(),
                execution.plan.shape(),
                execution.plan.readsOneTable(),
                budget.metWideRows));
    budget.check();
    List<Host.Opened> sent = new ArrayList<>();
    read.open(
        new BoundedRead.Query() {
          @Override
          public ResultSet send(int fetchSize, int maxRows) throws SQLException {
            return open(piece, fetchSize, maxRows);
          }

          @Override
          public ResultSet sendWrapped(UnaryOperator<String> wrap, int fetchSize, int maxRows)
              throws SQLException {
            return open(piece.inside(wrap), fetchSize, maxRows);
          }

          private ResultSet open(Piece form, int fetchSize, int maxRows) throws SQLException {
            sent.add(0, host.open(form, fetchSize, maxRows, budget.timeoutOfPiece()));
            return sent.get(0).rows();
          }
        },
        capped ? BoundedRead.FETCH_SIZE : 0);
    this.opened = sent.get(0);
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
    return read.columns(resultSet());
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
  public void saw(long size) {
    read.saw(size);
  }

  @Override
  public boolean next() throws SQLException {
    while (!exhausted && resultSet().next()) {
      fetched++;
      switch (read.current(resultSet())) {
        case OWN -> {
          return true;
        }
        case PADDING -> budget.readPadding(1);
        case WITHHELD -> {
          budget.metWideRows = true;
          throw new Fetch.Overflow();
        }
        case TOO_WIDE ->
            throw budget.exceeded(
                "read a row of more than " + budget.widestRow() + " bytes", Budget.MAX_MEMORY);
      }
    }
    exhausted = true;
    return false;
  }

  @Override
  public boolean metCap() {
    return capped && fetched >= BoundedRead.FETCH_SIZE;
  }

  @Override
  public void close() throws SQLException {
    read.ended(exhausted && fetched > 0);
    // Closing the rows first lets MariaDB's driver skip what is left, rather than keep it.
    try (statement) {
      resultSet().close();
    }
    opened.afterClosing().run();
  }
}
