package io.formlock.jdbc.resolve;

import io.formlock.jdbc.resolve.Need.Reason;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Nodes;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;

/** How window functions and ordered aggregates partition and sort their rows. */
final class WindowResolver {
  private final Pass pass;

  WindowResolver(Pass pass) {
    this.pass = pass;
  }

  /** A call's own ORDER BY and its window. The result is computed if they need plaintext. */
  Value window(FunctionCall call, NameScope scope) throws SQLException {
    Value result = sorted(call, call.orderBy, scope);
    return call.over instanceof SqlWindow window
        ? ValueFlow.either(result, window(call, window, scope))
        : result;
  }

  /** A window; a need is noted at {@code node}. */
  Value window(SqlNode node, SqlWindow window, NameScope scope) throws SQLException {
    Value partition = pass.expressions.value(window.getPartitionList(), scope);
    for (SqlNode bound : Arrays.asList(window.getLowerBound(), window.getUpperBound())) {
      if (bound instanceof SqlCall offset) {
        pass.expressions.plain(offset, scope);
      }
    }
    return ValueFlow.either(
        pass.flow.equate(node, "PARTITION BY", partition),
        sorted(node, window.getOrderList(), scope));
  }

  private Value sorted(SqlNode node, SqlNodeList items, NameScope scope) throws SQLException {
    List<Value> keys =
        pass.expressions.values(items.stream().map(OrderResolver::undirected).toList(), scope);
    return pass.flow.plaintext(node, Reason.ORDER, "ORDER BY in a window or an aggregate", keys);
  }

  /**
   * MariaDB takes a name in a window for a select item, even a later one, before a column. Refuses
   * one that is encrypted in only one of its two meanings.
   */
  void checkAliases(SqlNode node, List<Attribute> outputs, NameScope scope) throws SQLException {
    if (node instanceof SqlWindow window) {
      for (SqlNode key : ValueFlow.concat(window.getPartitionList(), window.getOrderList())) {
        if (OrderResolver.undirected(key) instanceof SqlIdentifier name && name.isSimple()) {
          pass.budget.spend(scope.size());
          scope.named(ValueFlow.concat(outputs, scope.columns()), name.getSimple());
        }
      }
    } else if (!Nodes.isQuery(node)) {
      for (SqlNode child : SyntaxTree.children(node)) {
        checkAliases(child, outputs, scope);
      }
    }
  }
}
