package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.resolve.InputGroup.Use;
import io.formlock.jdbc.resolve.Need.Reason;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.FunctionCall;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.jspecify.annotations.Nullable;

/** The operators and functions that only move or equate the elements of an array. */
final class ArrayOperations {
  private static final Set<String> OVERLAPS = Set.of("@>", "<@", "&&");

  private final SyntaxTree tree;
  private final Semantics semantics;
  private final ValueFlow flow;

  ArrayOperations(SyntaxTree tree, Semantics semantics, ValueFlow flow) {
    this.tree = tree;
    this.semantics = semantics;
    this.flow = flow;
  }

  /** The value of an operator; null if it is none of these, or has no array for an operand. */
  @Nullable Value operator(SqlCall call, List<Value> operands) {

    String name = call.getOperator().getName();
    if (operands.isEmpty()) {
      return null;
    } else if (name.equals("[]") && operands.get(0) instanceof Value.Array array) {
      plain(call, operands.subList(1, operands.size()));
      return isSlice(call) ? array : array.element();
    } else if (operands.size() != 2 || operands.stream().noneMatch(Value.Array.class::isInstance)) {
      return null;
    } else if (OVERLAPS.contains(name)) {
      return flow.compare(
          call, name, element(call, operands.get(0)), element(call, operands.get(1)));
    }
    // Nothing tells whether an input beside || is an array or an element.
    return name.equals("||") && operands.stream().noneMatch(Value.Free.class::isInstance)
        ? gathered(
            call,
            operands.stream()
                .map(each -> each instanceof Value.Array array ? array.element() : each)
                .toList())
        : null;
  }

  /** The value of one of the database's own functions; null if it is none of these. */
  @Nullable Value function(FunctionCall call, List<Value> arguments) {
    if (arguments.isEmpty()) {
      return null;
    }
    Value first = arguments.get(0);
    Value last = arguments.get(arguments.size() - 1);
    List<Value> others = arguments.subList(1, arguments.size());

    String signature = call.upperName() + "/" + arguments.size();
    if (!semantics.arrayFunctions().contains(signature)) {
      return null;
    }
    return switch (call.upperName()) {
      case "CARDINALITY", "ARRAY_LENGTH", "ARRAY_UPPER" -> {
        plain(call, others);
        yield flow.test(first, Use.MEASURED);
      }
      case "ARRAY_POSITION", "ARRAY_POSITIONS", "ARRAY_CONTAINS" -> find(call, first, last);
      case "ARRAY_REMOVE" ->
          ValueFlow.either(find(call, first, last), new Value.Array(element(call, first)));
      case "ARRAY_REPLACE" ->
          ValueFlow.either(
              find(call, first, others.get(0)),
              gathered(call, List.of(element(call, first), last)));
      case "ARRAY_APPEND" -> gathered(call, List.of(element(call, first), last));
      case "ARRAY_PREPEND" -> gathered(call, List.of(first, element(call, last)));
      case "ARRAY_CAT" -> gathered(call, List.of(element(call, first), element(call, last)));
      default -> {
        plain(call, others);
        yield call.upperName().equals("ARRAY_GET")
            ? element(call, first)
            : new Value.Array(element(call, first));
      }
    };
  }

  private Value find(SqlCall call, Value array, Value sought) {
    return flow.compare(call, "a search in an array", element(call, array), sought);
  }

  private Value element(SqlCall call, Value array) {
    return flow.element(call, "an array", array);
  }

  private Value gathered(SqlCall call, List<Value> elements) {
    return new Value.Array(flow.choose(call, "an array", elements));
  }

  private void plain(SqlCall call, List<Value> positions) {
    flow.plaintext(call, Reason.OPERATION, "a subscript", positions);
  }

  /** Whether a colon stands right inside its last brackets. */
  private boolean isSlice(SqlCall subscript) {
    int start = tree.outerSpan(subscript.operand(0)).end();
    int depth = 0;
    for (Token token : tree.tokens(subscript)) {
      if (token.start() >= start) {
        depth += token.is("[") ? 1 : token.is("]") ? -1 : 0;
        if (depth == 1 && token.is(":")) {
          return true;
        }
      }
    }
    return false;
  }
}
