package io.formlock.jdbc.resolve;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.InputGroup.Use;
import io.formlock.jdbc.resolve.Need.Reason;
import io.formlock.jdbc.resolve.Value.Cipher;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Cast;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.Opaque;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlCase;
import org.jspecify.annotations.Nullable;

/** Gives each expression its {@link Value}. An operator that is not listed here needs plaintext. */
final class Expressions {

  private final Context context;

  Expressions(Context context) {
    this.context = context;
  }

  Value value(SqlNode node, Scope scope) throws SQLException {
    context.spend(1);
    Value value = evaluate(node, scope);
    if (value instanceof Cipher) {
      context.found.values.put(node, value);
    }
    return value;
  }

  List<Value> values(List<SqlNode> nodes, Scope scope) throws SQLException {
    List<Value> values = new ArrayList<>(nodes.size());
    for (SqlNode node : nodes) {
      values.add(value(node, scope));
    }
    return values;
  }

  /** Reads a condition, a limit or anything else whose own value the database needs. */
  void plain(@Nullable SqlNode node, Scope scope) throws SQLException {
    if (node instanceof SqlNodeList list) {
      for (SqlNode item : list) {
        plain(item, scope);
      }
    } else if (node != null) {
      context.flow.plaintext(
          node,
          Reason.OPERATION,
          "using it as a condition or a count",
          List.of(value(node, scope)));
    }
  }

  /** A test for NULL, which is right even on a protected row. */
  Value nullTest(SqlNode operand, Scope scope) throws SQLException {
    return context.names.wholeRow(operand, scope) != null
        ? Value.PLAIN
        : context.flow.test(value(operand, scope), Use.NULL_TESTED);
  }

  private Value evaluate(SqlNode node, Scope scope) throws SQLException {
    if (node instanceof SqlIdentifier name) {
      return context.names.value(name, scope);
    } else if (node instanceof SqlLiteral literal) {
      return context.inputs.literal(literal);
    } else if (node instanceof SqlDynamicParam parameter) {
      return context.inputs.parameter(parameter);
    } else if (node instanceof FunctionCall call) {
      return context.functions.value(call, scope);
    } else if (node instanceof Cast cast) {
      return context.flow.cast(cast, cast.type, value(cast.operand, scope));
    } else if (node instanceof SqlCase choice) {
      return choice(choice, scope);
    } else if (node instanceof Opaque opaque) {
      return opaque(opaque, scope);
    } else if (node instanceof SqlNodeList list) {
      return new Value.Row(values(list, scope));
    } else if (Nodes.isQuery(node)) {
      return context.queries.value(node, scope);
    }
    return operator((SqlCall) node, scope);
  }

  private Value operator(SqlCall call, Scope scope) throws SQLException {
    Flow flow = context.flow;
    List<SqlNode> operands = SyntaxTree.children(call);
    String name = call.getOperator().getName();
    return switch (call.getKind()) {
      case EQUALS, NOT_EQUALS, IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM ->
          context.equality.test(call, scope);
      case IN, NOT_IN -> context.equality.in(call, scope);
      case SOME, ALL -> context.equality.quantified(call, scope);
      case IS_NULL, IS_NOT_NULL -> nullTest(operands.get(0), scope);
      case EXISTS -> {
        context.ordering.ignoresOrderOf(operands.get(0));
        context.queries.outputs(operands.get(0), scope);
        yield Value.PLAIN;
      }
      case DEFAULT -> Value.NULL;
      case ROW -> new Value.Row(values(operands, scope));
      case ARRAY_VALUE_CONSTRUCTOR, ARRAY_QUERY_CONSTRUCTOR ->
          new Value.Array(flow.choose(call, "ARRAY", values(operands, scope)));
      case LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
          flow.plaintext(call, Reason.ORDER, "the operator " + name, values(operands, scope));
      case BETWEEN -> flow.plaintext(call, Reason.ORDER, "BETWEEN", values(operands, scope));
      default -> {
        Value field = name.equals(".") ? context.names.field(call, scope) : null;
        yield field != null ? field : other(call, name, values(operands, scope));
      }
    };
  }

  private Value other(SqlCall call, String name, List<Value> operands) {
    Value result = context.arrays.operator(call, operands);
    return result != null
        ? result
        : context.flow.plaintext(call, Reason.OPERATION, "the operator " + name, operands);
  }

  private Value choice(SqlCase node, Scope scope) throws SQLException {
    SqlNode operand = node.getValueOperand();
    if (operand == null) {
      plain(node.getWhenOperands(), scope);
    } else {
      Value tested = value(operand, scope);
      for (SqlNode when : node.getWhenOperands()) {
        context.equality.of(node, "CASE", operand, tested, when, value(when, scope));
      }
    }
    List<Value> results = values(node.getThenOperands(), scope);
    SqlNode otherwise = node.getElseOperand();
    if (otherwise != null) {
      results.add(value(otherwise, scope));
    }
    return context.flow.choose(node, "CASE", results);
  }

  /** Text that the grammar does not know passes just when nothing in it is protected. */
  private Value opaque(Opaque node, Scope scope) throws SQLException {
    List<Value> parts = values(node.parameters, scope);
    parts.addAll(values(node.literals, scope));
    for (SqlNode query : node.queries) {
      context.queries.outputs(query, scope).forEach(output -> parts.add(output.value()));
    }
    for (SqlNode each : node.names) {
      SqlIdentifier name = (SqlIdentifier) each;
      Value value = context.names.find(name, scope);
      Source row = name.names.size() == 1 ? null : scope.source(Names.qualifier(name));
      if (value != null) {
        parts.add(value);
      } else if (row != null) {
        // PostgreSQL reads c.to_json as to_json(c).
        parts.add(SelectList.row(row.attributes()));
      } else if (name.isStar()) {
        scope.columns().forEach(column -> parts.add(column.value()));
      } else if (!name.isSimple() && context.relations.isListed(Names.last(name))) {
        throw context.names.unknown(name, scope);
      }
    }
    ProtectedColumn secret = new Value.Row(parts).secret();
    if (secret != null) {
      throw Errors.refused(
          "%s is encrypted, and is used at character %d in syntax that Formlock does not know"
              .formatted(secret, context.tree.span(node).start() + 1),
          "Select the column itself and apply that in the application.");
    }
    context.names.notUnderstood(node, "unknown syntax");
    return context.flow.plaintext(node, Reason.OPERATION, "vendor syntax", parts);
  }
}
