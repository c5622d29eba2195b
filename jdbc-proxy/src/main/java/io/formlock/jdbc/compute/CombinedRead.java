package io.formlock.jdbc.compute;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.dialect.RowWidth;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some scans read by one statement, which therefore see one snapshot. Each has its own columns of a
 * UNION ALL, and its rows follow those of the scan before.
 */
final class CombinedRead implements AutoCloseable {
  /** The columns before the scans' own. */
  private static final int SCAN = 1;

  private static final int PLACE = 2;
  private static final int CHECKSUM = 3;

  private final Split split;
  private final List<Scan> scans;
  private List<Scan> order;
  private final boolean summed;
  private BigInteger sum = BigInteger.ZERO;
  private @Nullable Cursor cursor;

  /** The expression that keeps a CHAR whole, given its name and width. */
  private @Nullable String keepingPadding;

  /** Whose row the cursor is on, if that has not been given out; past the last scan at the end. */
  private int waiting = -1;

  private int reading = -1;

  /** With {@code summed}, it also adds up a checksum of every row. */
  CombinedRead(Split split, List<Scan> scans, boolean summed) {
    this.split = split;
    this.scans = scans;
    this.order = scans;
    this.summed = summed;
  }

  boolean covers(Scan scan) {
    return scans.contains(scan);
  }

  /** The sum of the rows' checksums, once {@link #finish} has returned. */
  BigInteger sum() {
    return sum;
  }

  /** An expression for that sum as it is when the database evaluates it. */
  SqlText currentSum() throws SQLException {
    SqlText text = new SqlText(split.analysis).add("0");
    for (Scan scan : scans) {
      text.add(" + (SELECT")
          .add(split.marker(() -> "COALESCE(SUM(" + checksum(scan) + "), 0)"))
          .add("FROM ")
          .add(scan.asTable(name(scan)))
          .add(")");
    }
    return text;
  }

  private String name(Scan scan) {
    return "formlock_s" + scans.indexOf(scan);
  }

  private List<String> columns(Scan scan) {
    return scan.columnNames().stream().map(column -> name(scan) + "." + column).toList();
  }

  private String checksum(Scan scan) {
    return split
        .analysis
        .concurrency()
        .checksum(
            scan.steadyColumnNames().stream().map(column -> name(scan) + "." + column).toList());
  }

  Piece piece() throws SQLException {
    List<SqlText> branches = new ArrayList<>();
    boolean sorts = scans.size() > 1 && split.analysis.has(Quirk.REORDERS_UNIONS);
    // Two NULLs in the first two branches would be taken for text.
    if (sorts && scans.size() > 2) {
      branches.add(branch("0, 0, 0", scans).add(" WHERE FALSE"));
    }
    for (Scan scan : order) {
      String place = sorts && scan.isOrdered() ? "ROW_NUMBER() OVER ()" : "0";
      String checksum = summed ? split.marker(() -> checksum(scan)).plain() : "0";
      branches.add(branch(order.indexOf(scan) + ", " + place + ", " + checksum, List.of(scan)));
    }
    SqlText text =
        new SqlText(split.analysis)
            .clause("", " UNION ALL ", branches)
            .add(sorts ? " ORDER BY " + SCAN + ", " + PLACE : "")
            .withDefinitions();
    return new Piece(text.plain(), text.parameters(), sql -> split.markers.expand(padded(sql)));
  }

  private SqlText branch(String leading, List<Scan> read) throws SQLException {
    List<String> items = new ArrayList<>(List.of(leading));
    List<SqlText> tables = new ArrayList<>();
    for (Scan scan : scans) {
      List<String> columns = columns(scan);
      items.addAll(read.contains(scan) ? columns : Collections.nCopies(columns.size(), "NULL"));
      if (read.contains(scan)) {
        tables.add(scan.asTable(name(scan)));
      }
    }
    return new SqlText(split.analysis)
        .add("SELECT " + String.join(", ", items))
        .clause(" FROM ", ", ", tables);
  }

  /** Done after planning, since the planner would take it for a use of plaintext. */
  private String padded(String sql) {
    String text = sql;
    for (Scan scan : scans) {
      for (int i = 0; i < scan.leaves().size(); i++) {
        Type type = scan.leaves().get(i).type();
        if (keepingPadding != null && type.kind() == TypeKind.CHAR) {
          String column = Pattern.quote(columns(scan).get(i)) + "\\b";
          text = text.replaceFirst(column, keepingPadding.formatted("$0", type.precision()));
        }
      }
    }
    return text;
  }

  /** Sends the statement, with the scans in this order, and tells each its types. */
  void open(Execution execution, List<Scan> inOrder) throws SQLException {
    order = inOrder;
    RowWidth width = new RowWidth();
    IntStream.range(0, CHECKSUM).forEach(column -> width.addNumber());
    for (Scan scan : scans) {
      if (scans.size() > 1) {
        describeAlone(scan, width.columns() + 1, execution);
      }
      scan.addWidthTo(width);
    }
    if (scans.size() > 1) {
      keepingPadding =
          split.analysis.dialect().computing().keepingPadding(execution.host.real()).orElse(null);
    }
    cursor = new Cursor(execution, piece(), width, false);
    if (scans.size() == 1) {
      cursor.describe(scans.get(0).leaves(), CHECKSUM + 1, scans.get(0).analysis());
    }
    ResultSetMetaData columns = cursor.columns();
    for (Scan scan : scans) {
      for (Leaf leaf : scan.leaves()) {
        if (!leaf.canBeReadFrom(columns)) {
          throw split.analysis.unsupported(
              "a column of type " + leaf.typeName() + " in this query at READ COMMITTED");
        }
      }
    }
  }

  /** A union loses its columns' widths, labels and tables. */
  private static void describeAlone(Scan scan, int first, Execution execution) throws SQLException {
    Host.Opened opened =
        execution.host.open(scan.emptyPiece(), 0, 1, execution.budget.timeoutOfPiece());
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
                scan.analysis());
      }
    }
  }

  /** The rows of a scan. What is left of the scans before it is passed over. */
  Fetch.Rows rowsOf(Scan scan) throws SQLException {
    int index = order.indexOf(scan);
    Cursor open = cursor;
    if (open == null || index <= reading) {
      throw split.analysis.unsupported("reading a table twice at READ COMMITTED");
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
        waiting = open.resultSet().getInt(SCAN);
        sum = summed ? sum.add(BigInteger.valueOf(open.resultSet().getLong(CHECKSUM))) : sum;
      }
    }
    boolean found = waiting == index;
    waiting = found ? -1 : waiting;
    return found;
  }

  /** Reads on to the end, if the sum needs that. */
  void finish() throws SQLException {
    if (summed && cursor != null) {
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
