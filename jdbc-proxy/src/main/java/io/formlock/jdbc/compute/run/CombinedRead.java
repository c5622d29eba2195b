package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Analysis;
import io.formlock.jdbc.compute.plan.CombinedScan;
import io.formlock.jdbc.compute.plan.Piece;
import io.formlock.jdbc.dialect.RowWidth;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a {@link CombinedScan}, and gives each of its scans its own rows in turn. */
final class CombinedRead implements AutoCloseable {
  private final CombinedScan plan;
  private final List<ScanFeed> scans;
  private final Analysis analysis;
  private List<ScanFeed> order;
  private BigInteger sum = BigInteger.ZERO;
  private @Nullable Cursor cursor;

  /** The expression that keeps a CHAR whole, given its name and width. */
  private @Nullable String keepingPadding;

  /** Whose row the cursor is on, if that has not been given out; past the last scan at the end. */
  private int waiting = -1;

  private int reading = -1;

  CombinedRead(CombinedScan plan, List<ScanFeed> scans) {
    this.plan = plan;
    this.scans = scans;
    this.order = scans;
    this.analysis = plan.scans.get(0).analysis();
  }

  boolean covers(ScanFeed scan) {
    return scans.contains(scan);
  }

  /** The sum of the rows' checksums, once {@link #finish} has returned. */
  BigInteger sum() {
    return sum;
  }

  /** Done after planning, since the planner would take it for a use of plaintext. */
  private String padded(String sql) {
    String text = sql;
    for (ScanFeed scan : scans) {
      for (int i = 0; i < scan.leaves().size(); i++) {
        Type type = scan.leaves().get(i).type();
        if (keepingPadding != null && type.kind() == TypeKind.CHAR) {
          String column = Pattern.quote(plan.columns(scan.scan).get(i)) + "\\b";
          text = text.replaceFirst(column, keepingPadding.formatted("$0", type.precision()));
        }
      }
    }
    return text;
  }

  /** Sends the statement, with the scans in this order, and tells each its types. */
  void open(Execution execution, List<ScanFeed> inOrder) throws SQLException {
    order = inOrder;
    RowWidth width = new RowWidth();
    IntStream.range(0, CombinedScan.CHECKSUM).forEach(column -> width.addNumber());
    for (ScanFeed scan : scans) {
      if (scans.size() > 1) {
        describeAlone(scan, width.columns() + 1, execution);
      }
      width.addAll(scan.scan.width());
      if (scan.leaves().isEmpty()) {
        width.addNumber();
      }
    }
    if (scans.size() > 1) {
      keepingPadding =
          analysis.dialect().computing().keepingPadding(execution.host.real()).orElse(null);
    }
    Piece piece = plan.piece(order.stream().map(each -> each.scan).toList());
    cursor =
        new Cursor(
            execution, new Piece(piece.sql(), piece.parameters(), this::padded), width, false);
    if (scans.size() == 1) {
      cursor.describe(scans.get(0).leaves(), CombinedScan.CHECKSUM + 1, analysis);
    }
    ResultSetMetaData columns = cursor.columns();
    for (ScanFeed scan : scans) {
      for (Leaf leaf : scan.leaves()) {
        if (!leaf.canBeReadFrom(columns)) {
          throw analysis.unsupported(
              "a column of type " + leaf.typeName() + " in this query at READ COMMITTED");
        }
      }
    }
  }

  /** A union loses its columns' widths, labels and tables. */
  private static void describeAlone(ScanFeed scan, int first, Execution execution)
      throws SQLException {
    Host.Opened opened =
        execution.host.open(
            execution.filled(scan.scan.emptyPiece()), 0, 1, execution.budget.timeoutOfPiece());
    try (Statement statement = opened.rows().getStatement()) {
      List<Leaf> leaves = scan.leaves();
      for (int i = 0; i < leaves.size(); i++) {
        leaves
            .get(i)
            .describe(
                opened.rows().getMetaData(),
                i + 1,
                Cursor.output(opened, i + 1),
                first + i,
                scan.scan.analysis());
      }
    }
  }

  /** The rows of a scan. What is left of the scans before it is passed over. */
  Fetch.Rows rowsOf(ScanFeed scan) throws SQLException {
    int index = order.indexOf(scan);
    Cursor open = cursor;
    if (open == null || index <= reading) {
      throw analysis.unsupported("reading a table twice at READ COMMITTED");
    }
    reading = index;
    return new Fetch.Rows() {
      @Override
      public boolean next() throws SQLException {
        return advance(open, index);
      }

      @Override
      public ResultSet resultSet() {
        return open.resultSet();
      }

      @Override
      public void saw(long size) {
        open.saw(size);
      }

      @Override
      public boolean metCap() {
        return false;
      }

      @Override
      public void close() {}
    };
  }

  private boolean advance(Cursor open, int index) throws SQLException {
    while (waiting < index) {
      if (!open.next()) {
        waiting = Integer.MAX_VALUE;
      } else {
        waiting = open.resultSet().getInt(CombinedScan.SCAN);
        sum =
            plan.summed
                ? sum.add(BigInteger.valueOf(open.resultSet().getLong(CombinedScan.CHECKSUM)))
                : sum;
      }
    }
    boolean found = waiting == index;
    waiting = found ? -1 : waiting;
    return found;
  }

  /** Reads on to the end, if the sum needs that. */
  void finish() throws SQLException {
    if (plan.summed && cursor != null) {
      advance(cursor, scans.size());
    }
  }

  @Override
  public void close() throws SQLException {
    if (cursor != null) {
      cursor.close();
    }
  }
}
