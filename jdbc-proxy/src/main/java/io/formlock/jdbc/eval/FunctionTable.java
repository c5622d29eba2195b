package io.formlock.jdbc.eval;

import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One database's allow-list of scalar functions and of operators whose meaning is its own. It
 * starts with the functions that mean the same everywhere, and is not changed once it is filled.
 */
public final class FunctionTable {
  public static final int MANY = Integer.MAX_VALUE;

  /** Compiles a call whose number of arguments has been checked. */
  public interface Body {
    Expr compile(Call call) throws SQLException;
  }

  /** The operators that every database defines in its own way, or not at all. */
  public enum Operator {
    CONCATENATION,
    LIKE,
    LIKE_IGNORING_CASE,
    REGEXP,
    REGEXP_IGNORING_CASE,
    SIMILAR_TO
  }

  private record Definition(int fewest, int most, Body body) {}

  private final Map<String, Definition> functions = new HashMap<>();
  private final Map<Operator, Body> operators = new EnumMap<>(Operator.class);
  private final Pattern predicates;

  /** Takes a pattern for the names of the database's own conditions, such as {@code RLIKE}. */
  public FunctionTable(String predicates) {
    this.predicates = Pattern.compile(predicates);
    add("LOWER LCASE", 1, 1, call -> TextFunctions.changeCase(call, false));
    add("UPPER UCASE", 1, 1, call -> TextFunctions.changeCase(call, true));
    add("REPEAT", 2, 2, TextFunctions::repeat);
    add("REPLACE", 2, 3, SearchFunctions::replace);
    add("COALESCE", 1, MANY, ChoiceFunctions::coalesce);
    add("IFNULL", 2, 2, ChoiceFunctions::coalesce);
    add(
        "MOD",
        2,
        2,
        call -> call.env().numbers().apply(call.env(), "%", call.argument(0), call.argument(1)));
    add("ROUND", 1, 2, call -> NumberFunctions.round(call, RoundingMode.HALF_UP));
    add("FLOOR", 1, 1, call -> NumberFunctions.round(call, RoundingMode.FLOOR));
    add("CEIL CEILING", 1, 1, call -> NumberFunctions.round(call, RoundingMode.CEILING));
    add(Operator.CONCATENATION, TextFunctions::join);
  }

  /** Lists a function under each of some names, which spaces separate. */
  public void add(String names, int fewest, int most, Body body) {
    for (String name : names.split(" ", -1)) {
      functions.put(name, new Definition(fewest, most, body));
    }
  }

  public void add(Operator operator, Body body) {
    operators.put(operator, body);
  }

  /** Takes functions off the list, for a database that builds on another's. */
  public void remove(String names) {
    List.of(names.split(" ", -1)).forEach(functions::remove);
  }

  /** Puts something around each function that is listed so far. */
  public void wrap(UnaryOperator<Body> wrapper) {
    functions.replaceAll(
        (name, old) -> new Definition(old.fewest, old.most, wrapper.apply(old.body)));
  }

  @Nullable Body find(String name, int arguments) {
    Definition found = functions.get(name);
    return found == null || arguments < found.fewest || arguments > found.most ? null : found.body;
  }

  boolean isPredicate(String operator) {
    return predicates.matcher(operator).matches();
  }

  Expr apply(Operator operator, Call call) throws SQLException {
    Body body = operators.get(operator);
    if (body == null) {
      throw call.unsupported();
    }
    return body.compile(call);
  }
}
