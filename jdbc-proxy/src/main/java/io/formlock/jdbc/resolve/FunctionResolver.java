package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.FunctionRule;
import io.formlock.jdbc.resolve.InputGroup.Use;
import io.formlock.jdbc.resolve.Need.Reason;
import io.formlock.jdbc.resolve.Value.Cipher;
import io.formlock.jdbc.resolve.Value.Computed;
import io.formlock.jdbc.resolve.Value.Free;
import io.formlock.jdbc.sql.tree.Cast;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.TypeName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The functions that are right on ciphertext. Every other function needs plaintext. */
final class FunctionResolver {

  /** What the JDBC drivers translate {@code {fn name}} to, in every dialect. */
  private static final Map<String, FunctionRule> ESCAPES =
      FunctionRule.standardAnd("IFNULL:CHOOSE LCASE:FOLD UCASE:FOLD");

  private static final Pattern AGGREGATE =
      Pattern.compile(
          "COUNT|MIN|MAX|SUM|AVG|GROUP_CONCAT|STD\\w*|VAR\\w+|BIT_(AND|OR|XOR)|JSON_\\w+AGG");

  private final Pass pass;

  FunctionResolver(Pass pass) {
    this.pass = pass;
  }

  Value value(FunctionCall call, NameScope outer) throws SQLException {
    // Inside an aggregate, MySQL's HAVING means the column and not a select item of that name.
    boolean columnsFirst =
        !outer.preferred().isEmpty() && AGGREGATE.matcher(call.upperName()).matches();
    NameScope scope = columnsFirst ? outer.withAliases(outer.aliases(), List.of()) : outer;
    String construct = call.upperName() + "()";
    FunctionRule rule = rule(call);
    List<Value> arguments = arguments(call, rule, scope);
    pass.expressions.plain(call.filter, scope);
    Value clauses = pass.windows.window(call, scope);
    if (call.distinct) {
      clauses =
          ValueFlow.either(clauses, pass.flow.equate(call, "DISTINCT", new Value.Row(arguments)));
    }
    if (isConversionToUnicode(call)) {
      return cast(call, "CHAR", arguments.get(0));
    }
    Value result =
        rule != null
            ? apply(rule, call, construct, arguments)
            : isBuiltIn(call) ? pass.arrays.function(call, arguments) : null;
    if (result == null) {
      boolean byOrder = Set.of("MIN", "MAX", "GREATEST", "LEAST").contains(call.upperName());
      result =
          pass.flow.plaintext(
              call, byOrder ? Reason.ORDER : Reason.OPERATION, construct, arguments);
    }
    return clauses instanceof Computed
        ? ValueFlow.either(
            clauses, pass.flow.plaintext(call, Reason.OPERATION, construct, List.of(result)))
        : result;
  }

  /** Whether this is the database's own {@code unnest}. */
  boolean isUnnest(FunctionCall call) {
    return rule(call) == FunctionRule.UNNEST;
  }

  /** Whether a call means one of the database's own functions, and has only plain arguments. */
  boolean isBuiltIn(FunctionCall call) {
    List<String> qualifier = NameResolver.qualifier(call.name);
    String name = NameResolver.last(call.name);
    boolean builtIn =
        qualifier.isEmpty()
            ? !call.name.isComponentQuoted(0) || name.equals(pass.session.syntax().fold(name))
            : pass.semantics.holdsBuiltIns(qualifier);
    return builtIn && call.keywords.stream().allMatch(String::isEmpty);
  }

  private @Nullable FunctionRule rule(FunctionCall call) {
    if (!isBuiltIn(call)) {
      return null;
    }
    Map<String, FunctionRule> rules = call.escaped ? ESCAPES : pass.semantics.functions();
    return rules.get(call.upperName());
  }

  private List<Value> arguments(FunctionCall call, @Nullable FunctionRule rule, NameScope scope)
      throws SQLException {
    List<Value> values = new ArrayList<>();
    for (SqlNode argument : call.arguments) {
      boolean everyRow =
          argument instanceof SqlIdentifier name && name.isStar() && name.names.size() == 1;
      if (everyRow
          || (rule == FunctionRule.COUNT
              && !call.distinct
              && pass.names.wholeRow(argument, scope) != null)) {
        values.add(everyRow && rule != FunctionRule.COUNT ? row(scope) : Value.PLAIN);
      } else if (rule == null
          && argument instanceof SqlIdentifier name
          && pass.names.isKeyword(name, scope)) {
        values.add(Value.PLAIN);
      } else if (rule == FunctionRule.COUNT) {
        values.add(pass.equality.operand(argument, scope));
      } else {
        values.add(pass.expressions.value(argument, scope));
      }
    }
    return values;
  }

  private static Value row(NameScope scope) {
    return new Value.Row(scope.columns().stream().map(Attribute::value).toList());
  }

  /** The function's value, or null if these are not the arguments that the rule is for. */
  private @Nullable Value apply(
      FunctionRule rule, FunctionCall call, String construct, List<Value> arguments) {
    ValueFlow flow = pass.flow;
    int count = arguments.size();
    if (count == 0) {
      return null;
    }
    Value first = arguments.get(0);
    List<Value> others = arguments.subList(1, count);
    return switch (rule) {
      case CHOOSE -> flow.choose(call, construct, arguments);
      case IF -> {
        flow.plaintext(call, Reason.OPERATION, construct, List.of(first));
        yield flow.choose(call, construct, others);
      }
      case IF_NOT_NULL -> {
        flow.test(first, Use.NULL_TESTED);
        yield flow.choose(call, construct, others);
      }
      case NULL_IF ->
          count == 2 ? ValueFlow.either(compare(call, construct, arguments, 1), first) : null;
      case FOLD -> {
        TextStep step = call.upperName().startsWith("U") ? TextStep.UPPER : TextStep.LOWER;
        yield count != 1
            ? null
            : first instanceof Free free
                ? stepped(call, step, free)
                : flow.fold(call, construct, step, first);
      }
      case COUNT -> flow.test(new Value.Row(arguments), Use.PLAIN);
      case IS_NULL -> flow.test(first, Use.NULL_TESTED);
      case PICK -> {
        flow.plaintext(
            call, Reason.OPERATION, construct, others.subList(0, Math.min(1, count - 1)));
        yield count == 3 ? flow.choose(call, construct, List.of(first, arguments.get(2))) : first;
      }
      case FIND -> {
        Value result = Value.PLAIN;
        for (int i = 1; i < count; i++) {
          result = ValueFlow.either(result, compare(call, construct, arguments, i));
        }
        yield result;
      }
      // The databases remove duplicates by sorting, and applications come to rely on that order.
      case COLLECT -> count == 1 && !call.distinct ? new Value.Array(first) : null;
      case UNNEST -> count == 1 ? flow.element(call, construct, first) : null;
      case DECODE -> count > 2 ? decode(call, construct, arguments) : null;
      case LENGTH -> count == 1 ? length(call, first) : null;
      case TRIM ->
          count == 1 && first instanceof Free free ? stepped(call, TextStep.TRIM, free) : null;
      case RIGHT_TRIM ->
          count == 1
                  && first instanceof Cipher cipher
                  && CiphertextRules.keepsSpaces(cipher.column())
              ? first
              : null;
      case TO_TEXT -> count == 1 ? cast(call, "TEXT", first) : null;
      case TO_DATE -> count == 1 ? cast(call, "DATE", first) : null;
      case OF_COLUMN -> count == 1 ? first : null;
    };
  }

  private Value decode(FunctionCall call, String construct, List<Value> arguments) {
    List<Value> results = new ArrayList<>();
    for (int i = 1; i < arguments.size(); i++) {
      if (i % 2 == 0 || i == arguments.size() - 1) {
        results.add(arguments.get(i));
      } else {
        compare(call, construct, arguments, i);
      }
    }
    return pass.flow.choose(call, construct, results);
  }

  private @Nullable Value length(FunctionCall call, Value text) {
    if (text instanceof Cipher cipher) {
      boolean codePoints = pass.semantics.countsCodePoints(call.upperName());
      return cipher.folds().isEmpty() && CiphertextRules.keepsLength(cipher.column(), codePoints)
          ? Value.PLAIN
          : null;
    }
    return text instanceof Free ? pass.flow.test(text, Use.MEASURED) : null;
  }

  private Value stepped(FunctionCall call, TextStep step, Free value) {
    SqlNode input = call.arguments.get(0);
    while (input instanceof Cast
        || (input instanceof FunctionCall inner
            && (rule(inner) == FunctionRule.FOLD || rule(inner) == FunctionRule.TRIM))) {
      input = input instanceof Cast cast ? cast.operand : ((FunctionCall) input).arguments.get(0);
    }
    pass.inputs.passesThrough(input, step);
    value.group().step(step);
    return value;
  }

  /** MySQL's {@code CONVERT(x USING utf8mb4)}. */
  private boolean isConversionToUnicode(FunctionCall call) {
    return call.upperName().equals("CONVERT")
        && call.keywords.equals(List.of("", "USING"))
        && pass.tree
            .literal((SqlLiteral) call.arguments.get(1))
            .value()
            .equalsIgnoreCase("utf8mb4");
  }

  private Value cast(FunctionCall call, String type, Value value) {
    return pass.flow.cast(call, new TypeName(type, List.of(), 0), value);
  }

  private Value compare(FunctionCall call, String construct, List<Value> arguments, int other) {
    return pass.equality.of(
        call,
        construct,
        call.arguments.get(0),
        arguments.get(0),
        call.arguments.get(other),
        arguments.get(other));
  }
}
