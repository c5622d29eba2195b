package io.formlock.jdbc.sql.parse;

import io.formlock.jdbc.sql.tree.Assignment;
import io.formlock.jdbc.sql.tree.Cast;
import io.formlock.jdbc.sql.tree.Constant;
import io.formlock.jdbc.sql.tree.DeltaTable;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Insert;
import io.formlock.jdbc.sql.tree.MergeWhen;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.TableRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Prints a tree on one line: a call as (OPERATOR operands), a list in square brackets. */
final class Shapes {
  private Shapes() {}

  static String of(SqlNode node) {
    if (node instanceof SqlIdentifier name) {
      return String.join(".", name.names) + (name.isStar() ? "*" : "");
    } else if (node instanceof SqlDynamicParam parameter) {
      return "?" + (parameter.getIndex() + 1);
    } else if (node instanceof Constant constant) {
      return switch (constant.form) {
        case STRING -> "'" + constant.text + "'";
        case NULL, BOOLEAN, NUMBER -> constant.text;
        default -> constant.form + ":" + constant.text;
      };
    }
    List<String> parts = new ArrayList<>();
    for (SqlNode child : SyntaxTree.children(node)) {
      if (!(child instanceof SqlNodeList list) || !list.isEmpty()) {
        parts.add(of(child));
      }
    }
    String inside = String.join(" ", parts);
    if (node instanceof SqlNodeList) {
      return "[" + inside + "]";
    } else if (node instanceof TableRef && parts.size() == 1) {
      return inside;
    }
    return "(" + (head((SqlCall) node) + " " + inside).trim() + ")";
  }

  private static String head(SqlCall call) {
    if (call instanceof Cast cast) {
      String arguments = cast.type.arguments().isEmpty() ? "" : cast.type.arguments().toString();
      return "CAST:" + cast.type.name() + arguments + "[]".repeat(cast.type.dimensions());
    } else if (call instanceof FunctionCall function) {
      String keywords =
          String.join("", function.keywords).isEmpty() ? "" : function.keywords.toString();
      return "CALL" + (function.distinct ? ":DISTINCT" : "") + keywords;
    } else if (call instanceof SqlJoin join) {
      return (join.isNatural() ? "NATURAL:" : "") + join.getJoinType();
    } else if (call instanceof Opaque opaque) {
      return opaque.expands ? "OPAQUE*" : "OPAQUE";
    } else if (call instanceof Insert insert) {
      return insert.verb + (insert.ignore ? ":IGNORE" : "");
    } else if (call instanceof MergeWhen when) {
      return when.match + ":" + when.action;
    } else if (call instanceof DeltaTable delta) {
      return delta.stage.name();
    } else if (call instanceof Assignment) {
      return "SET";
    }
    return call instanceof TableRef ? "AS" : call.getOperator().getName().toUpperCase(Locale.ROOT);
  }
}
