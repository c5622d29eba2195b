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
final class ExpressionResolver {

  private final Pass pass;

  ExpressionResolver(Pass pass) {
    this.pass = pass;
  }

  Value value(SqlNode node, NameScope scope) throws SQLException {
    pass.budget.spend(1);
    Value value = evaluate(node, scope);
    if (value instanceof Cipher) {
      pass.found.values.put(node, value);
    }
    return value;
  }

  List<Value> values(List<SqlNode> nodes, NameScope scope) throws SQLException {
    List<Value> values = new ArrayList<>(nodes.size());
    for (SqlNode node : nodes) {
      values.add(value(node, scope));
    }
    return values;
  }

  /** Reads a condition, a limit or anything else whose own value the database needs. */
  void plain(@Nullable SqlNode node, NameScope scope) throws SQLException {
    if (node instanceof SqlNodeList list) {
      for (SqlNode item : list) {
        plain(item, scope);
      }
    } else if (node != null) {
      pass.flow.plaintext(
          node,
          Reason.OPERATION,
          "using it as a condition or a count",
          List.of(value(node, scope)));
    }
  }

  /** A test for NULL, which is right even on a protected row. */
  Value nullTest(SqlNode operand, NameScope scope) throws SQLException {
    return pass.names.wholeRow(operand, scope) != null
        ? Value.PLAIN
        : pass.flow.test(value(operand, scope), Use.NULL_TESTED);
  }

  private Value evaluate(SqlNode node, NameScope scope) throws SQLException {
    if (node instanceof SqlIdentifier name) {
      return pass.names.value(name, scope);
    } else if (node instanceof SqlLiteral literal) {
      return pass.inputs.literal(literal);
    } else if (node instanceof SqlDynamicParam parameter) {
      return pass.inputs.parameter(parameter);
    } else if (node instanceof FunctionCall call) {
      return pass.functions.value(call, scope);
    } else if (node instanceof Cast cast) {
      return pass.flow.cast(cast, cast.type, value(cast.operand, scope));
    } else if (node instanceof SqlCase choice) {
      return choice(choice, scope);
    } else if (node instanceof Opaque opaque) {
      return opaque(opaque, scope);
    } else if (node instanceof SqlNodeList list) {
      return new Value.Row(values(list, scope));
    } else if (Nodes.isQuery(node)) {
      return pass.queries.value(node, scope);
    }
    return operator((SqlCall) node, scope);
  }

  private Value operator(SqlCall call, NameScope scope) throws SQLException {
    ValueFlow flow = pass.flow;
    List<SqlNode> operands = SyntaxTree.children(call);
    String name = call.getOperator().getName();
    return switch (call.getKind()) {
      case EQUALS, NOT_EQUALS, IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM ->
          pass.equality.test(call, scope);
      case IN, NOT_IN -> pass.equality.in(call, scope);
      case SOME, ALL -> pass.equality.quantified(call, scope);
      case IS_NULL, IS_NOT_NULL -> nullTest(operands.get(0), scope);
      case EXISTS -> {
        pass.ordering.ignoresOrderOf(operands.get(0));
        pass.queries.outputs(operands.get(0), scope);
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
        Value field = name.equals(".") ? pass.names.field(call, scope) : null;
        yield field != null ? field : other(call, name, values(operands, scope));
      }
    };
  }

  private Value other(SqlCall call, String name, List<Value> operands) {
    Value result = pass.arrays.operator(call, operands);
    return result != null
        ? result
        : pass.flow.plaintext(call, Reason.OPERATION, "the operator " + name, operands);
  }

  private Value choice(SqlCase node, NameScope scope) throws SQLException {
    SqlNode operand = node.getValueOperand();
    if (operand == null) {
      plain(node.getWhenOperands(), scope);
    } else {
      Value tested = value(operand, scope);
      for (SqlNode when : node.getWhenOperands()) {
        pass.equality.of(node, "CASE", operand, tested, when, value(when, scope));
      }
    }
    List<Value> results = values(node.getThenOperands(), scope);
    SqlNode otherwise = node.getElseOperand();
    if (otherwise != null) {
      results.add(value(otherwise, scope));
    }
    return pass.flow.choose(node, "CASE", results);
  }

  /** Text that the grammar does not know passes just when nothing in it is protected. */
  private Value opaque(Opaque node, NameScope scope) throws SQLException {
    List<Value> parts = values(node.parameters, scope);
    parts.addAll(values(node.literals, scope));
    for (SqlNode query : node.queries) {
      pass.queries.outputs(query, scope).forEach(output -> parts.add(output.value()));
    }
    for (SqlNode each : node.names) {
      SqlIdentifier name = (SqlIdentifier) each;
      Value value = pass.names.find(name, scope);
      Source row = name.names.size() == 1 ? null : scope.source(NameResolver.qualifier(name));
      if (value != null) {
        parts.add(value);
      } else if (row != null) {
        // PostgreSQL reads c.to_json as to_json(c).
        parts.add(SelectList.row(row.attributes()));
      } else if (name.isStar()) {
        scope.columns().forEach(column -> parts.add(column.value()));
      } else if (!name.isSimple() && pass.relations.isListed(NameResolver.last(name))) {
        throw pass.names.unknown(name, scope);
      }
    }
    ProtectedColumn secret = new Value.Row(parts).secret();
    if (secret != null) {
      throw Errors.refused(
          "%s is encrypted, and is used at character %d in syntax that Formlock does not know"
              .formatted(secret, pass.tree.span(node).start() + 1),
          "Select the column itself and apply that in the application.");
    }
    pass.names.notUnderstood(node, "unknown syntax");
    return pass.flow.plaintext(node, Reason.OPERATION, "vendor syntax", parts);
  }
}
