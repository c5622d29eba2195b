package io.formlock.jdbc.eval;

import static io.formlock.jdbc.eval.Functions.ALL;
import static io.formlock.jdbc.eval.Functions.H2;
import static io.formlock.jdbc.eval.Functions.H2_MY;
import static io.formlock.jdbc.eval.Functions.MANY;
import static io.formlock.jdbc.eval.Functions.MY;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlKind;

/** CASE, and the functions that return one of their arguments. */
final class ChoiceFunctions {
  private ChoiceFunctions() {}

  static void define(Functions functions) {
    functions.add(ALL, "COALESCE", 1, MANY, ChoiceFunctions::coalesce);
    functions.add(ALL, "IFNULL", 2, 2, ChoiceFunctions::coalesce);
    functions.add(H2_MY, "NVL", 2, 2, ChoiceFunctions::coalesce);
    functions.add(H2_MY, "NVL2", 3, 3, call -> either(call, Logic.not(isNull(call.argument(0)))));
    functions.add(MY, "IF", 3, 3, call -> either(call, call.coercion().truth(call.argument(0))));
    functions.add(
        H2, "CASEWHEN", 3, 3, call -> either(call, call.coercion().truth(call.argument(0))));
    functions.add(MY, "ISNULL", 1, 1, call -> isNull(call.argument(0)));
    functions.add(MY, "FIELD", 2, MANY, ChoiceFunctions::field);
    functions.add(ALL, "NULLIF", 2, 2, ChoiceFunctions::nullIf);
    functions.add(ALL, "GREATEST", 1, MANY, call -> extreme(call, 1));
    functions.add(ALL, "LEAST", 1, MANY, call -> extreme(call, -1));
  }

  static Expr isNull(Expr operand) {
    return Expr.of(Type.BOOLEAN, List.of(operand), () -> operand.get() == null);
  }

  /** The alternatives, all converted to their common type. */
  static List<Expr> unified(Environment env, List<Expr> alternatives) throws SQLException {
    Coercion coercion = new Coercion(env);
    Type type = coercion.settled(coercion.common(alternatives.stream().map(Expr::type).toList()));
    List<Expr> converted = new ArrayList<>();
    for (Expr alternative : alternatives) {
      converted.add(coercion.to(type, alternative).as(type));
    }
    return converted;
  }

  /** Gives the result of the first condition that holds. */
  static Expr firstOf(Environment env, List<Expr> conditions, List<Expr> results, Expr otherwise)
      throws SQLException {
    // PostgreSQL looks at ELSE first when it chooses the type.
    List<Expr> all = new ArrayList<>(List.of(otherwise));
    all.addAll(results);
    List<Expr> values = unified(env, all);
    all.addAll(conditions);
    return Expr.of(
        values.get(0).type(),
        all,
        () -> {
          for (int i = 0; i < conditions.size(); i++) {
            if (conditions.get(i).isTrue()) {
              return values.get(i + 1).get();
            }
          }
          return values.get(0).get();
        });
  }

  private static Expr either(Call call, Expr condition) throws SQLException {
    return firstOf(call.env(), List.of(condition), List.of(call.argument(1)), call.argument(2));
  }

  /** MariaDB compares all the arguments in one type, so they must be all texts or all integers. */
  private static Expr field(Call call) throws SQLException {
    if (!call.arguments().stream().allMatch(each -> each.kind().isText())
        && !call.arguments().stream().allMatch(each -> each.kind().isInteger())) {
      throw call.unsupported();
    }
    List<Expr> values = unified(call.env(), call.arguments());
    Type type = Type.of(TypeKind.INTEGER, 2, 0);
    List<Expr> conditions = new ArrayList<>();
    List<Expr> places = new ArrayList<>();
    for (int i = 1; i < values.size(); i++) {
      conditions.add(Comparison.of(call.env(), values.get(0), values.get(i)).test(SqlKind.EQUALS));
      places.add(Expr.constant(type, (long) i));
    }
    return firstOf(call.env(), conditions, places, Expr.constant(type, 0L));
  }

  private static Expr coalesce(Call call) throws SQLException {
    List<Expr> values = unified(call.env(), call.arguments());
    return Expr.of(
        values.get(0).type(),
        values,
        () -> {
          for (Expr each : values) {
            Object value = each.get();
            if (value != null) {
              return value;
            }
          }
          return null;
        });
  }

  private static Expr nullIf(Call call) throws SQLException {
    Comparison comparison = Comparison.of(call.env(), call.argument(0), call.argument(1));
    Expr equal = comparison.test(SqlKind.EQUALS);
    // PostgreSQL returns the first argument as it was converted for the comparison.
    boolean converted =
        call.env().isPostgres()
            && !call.argument(0).kind().isTemporal()
            && !comparison.left().kind().isInteger();
    Expr first = converted ? comparison.left() : call.argument(0);
    return Expr.of(first.type(), call.arguments(), () -> equal.isTrue() ? null : first.get());
  }

  private static Expr extreme(Call call, int sign) throws SQLException {
    Environment env = call.env();
    boolean mixed =
        call.arguments().stream().map(argument -> argument.kind().isText()).distinct().count() > 1;
    if (mixed && env.isMysql()) {
      throw call.unsupported();
    }
    List<Expr> values = unified(env, call.arguments());
    Ordering ordering = new Ordering(env, values.get(0).type());
    boolean skipsNulls =
        env.isPostgres()
            || (env.isH2() && env.setting("mode").matches("(?i)PostgreSQL|MSSQLServer|LEGACY"));
    return Expr.of(
        values.get(0).type(),
        values,
        () -> {
          Object best = null;
          for (Expr each : values) {
            Object value = each.get();
            if (value == null && !skipsNulls) {
              return null;
            } else if (value != null
                && (best == null || sign * ordering.compare(value, best) > 0)) {
              best = value;
            }
          }
          return best;
        });
  }
}
