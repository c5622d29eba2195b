package io.formlock.jdbc.sql.tree;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Questions about nodes of any class. */
public final class Nodes {
  private Nodes() {}

  /** Whether the node gives rows without being a write. A WITH counts, whatever its body. */
  public static boolean isQuery(SqlNode node) {
    return switch (node.getKind()) {
      case SELECT, ORDER_BY, WITH, UNION, INTERSECT, EXCEPT, VALUES, EXPLICIT_TABLE -> true;
      default -> false;
    };
  }

  /** A node's children, without the literals in which Calcite keeps a node's own flags. */
  public static List<SqlNode> children(SqlNode node) {
    List<SqlNode> operands =
        node instanceof SqlCall call
            ? call.getOperandList()
            : node instanceof SqlNodeList list ? list : List.of();
    List<SqlNode> children = new ArrayList<>(operands.size());
    for (SqlNode operand : operands) {
      if (operand != null && (operand instanceof Constant || !(operand instanceof SqlLiteral))) {
        children.add(operand);
      }
    }
    return children;
  }

  static List<SqlNode> join(List<SqlNode> operands, @Nullable SqlNode... more) {
    List<SqlNode> all = new ArrayList<>(operands);
    for (SqlNode node : more) {
      if (node != null) {
        all.add(node);
      }
    }
    return all;
  }
}
