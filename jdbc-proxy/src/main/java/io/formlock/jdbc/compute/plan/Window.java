package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.eval.Aggregate;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.FunctionCall;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/**
 * What follows OVER.
 *
 * @param byRows whether the frame is counted in rows, and not in runs of equal rows
 * @param from where the frame starts, counted from the current row
 * @param to where it ends
 */
public record Window(
    List<SqlNode> partition, List<SqlNode> order, boolean byRows, long from, long to) {
  private static final Set<String> FUNCTIONS =
      Set.of(
          "ROW_NUMBER", "RANK", "DENSE_RANK", "NTILE", "LAG", "LEAD", "FIRST_VALUE", "LAST_VALUE");
  private static final long UNBOUNDED = Integer.MAX_VALUE;

  static boolean knows(FunctionCall call) {
    return call.nullTreatment.isEmpty()
        && (Aggregate.knows(call) || FUNCTIONS.contains(call.upperName()));
  }

  /** Reads a window, with what it takes from a named one. */
  static Window of(SqlNode over, Scope scope) throws SQLException {
    Analysis analysis = scope.analysis;
    if (over instanceof SqlIdentifier name) {
      for (SqlNode each : scope.namedWindows) {
        SqlIdentifier declared = ((SqlWindow) each).getDeclName();
        if (declared != null && declared.getSimple().equalsIgnoreCase(name.getSimple())) {
          return of(each, scope);
        }
      }
    }
    if (!(over instanceof SqlWindow window)
        || analysis.tree.tokens(over).stream()
            .anyMatch(token -> token.is("GROUPS") || token.is("EXCLUDE"))) {
      throw analysis.unsupported("a window with GROUPS or EXCLUDE");
    }
    Window base = window.getRefName() == null ? null : of(window.getRefName(), scope);
    return new Window(
        base == null ? window.getPartitionList() : base.partition,
        base == null || !window.getOrderList().isEmpty() ? window.getOrderList() : base.order,
        window.isRows(),
        window.getLowerBound() == null
            ? -UNBOUNDED
            : distance(window, window.getLowerBound(), analysis),
        distance(window, window.getUpperBound(), analysis));
  }

  private static long distance(SqlWindow window, @Nullable SqlNode bound, Analysis analysis)
      throws SQLException {
    if (bound == null || SqlWindow.isCurrentRow(bound)) {
      return 0;
    } else if (SqlWindow.isUnboundedPreceding(bound) || SqlWindow.isUnboundedFollowing(bound)) {
      return SqlWindow.isUnboundedPreceding(bound) ? -UNBOUNDED : UNBOUNDED;
    }
    String count = analysis.tree.text(SyntaxTree.children(bound).get(0));
    if (!window.isRows() || !count.matches("\\d{1,9}")) {
      throw analysis.unsupported("a window frame that is not a written number of ROWS");
    }
    return (bound.getKind() == SqlKind.PRECEDING ? -1 : 1) * Long.parseLong(count);
  }

  /** The first row of the frame of a row, whose run of equal rows has this start. */
  public int start(int row, int runStart, int size) {
    return (int) Math.max(0, Math.min(size, (byRows ? row : runStart) + from));
  }

  /** The row after the frame's last. */
  public int end(int row, int runEnd, int size) {
    return (int) Math.max(0, Math.min(size, (byRows ? row + 1 : runEnd) + to));
  }
}
