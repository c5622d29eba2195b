package io.formlock.jdbc.eval;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlKind;

/** CASE, and the functions that return one of their arguments. */
public final class ChoiceFunctions {
  private ChoiceFunctions() {}

  public static Expr isNull(Expr operand) {
    return Expr.of(Type.BOOLEAN, List.of(operand), () -> operand.get() == null);
  }

  /** The alternatives, all converted to their common type. */
  public static List<Expr> unified(Environment env, List<Expr> alternatives) throws SQLException {
    Coercion coercion = new Coercion(env);
    Type type = coercion.settled(coercion.common(alternatives.stream().map(Expr::type).toList()));
    List<Expr> converted = new ArrayList<>();
    for (Expr alternative : alternatives) {
      converted.add(coercion.to(type, alternative).as(type));
    }
    return converted;
  }

  /** Gives the result of the first condition that holds. */
  public static Expr firstOf(
      Environment env, List<Expr> conditions, List<Expr> results, Expr otherwise)
      throws SQLException {
    // PostgreSQL looks at ELSE first when it chooses the type.
    List<Expr> all = new ArrayList<>(List.of(otherwise));
    all.addAll(results);
    List<Expr> values = unified(env, all);
    for (int i = 0; i < values.size() && env.has(ExpressionQuirk.BRANCH_KEEPS_SCALE); i++) {
      Type type = values.get(i).type();
      if (type.kind() == TypeKind.DECIMAL && all.get(i).kind().isNumber()) {
        values.set(i, all.get(i).map(type, Coercion::decimal));
      }
    }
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

  /** The second argument if the first is true, or else the third. */
  public static Expr ifTrue(Call call) throws SQLException {
    return either(call, call.coercion().truth(call.argument(0)));
  }

  /** The second argument unless the first is NULL, or else the third. */
  public static Expr ifNotNull(Call call) throws SQLException {
    return either(call, Logic.not(isNull(call.argument(0))));
  }

  private static Expr either(Call call, Expr condition) throws SQLException {
    return firstOf(call.env(), List.of(condition), List.of(call.argument(1)), call.argument(2));
  }

  public static Expr coalesce(Call call) throws SQLException {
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

  /**
   * With {@code asCompared} it gives its first argument as that was converted for the comparison.
   */
  public static Expr nullIf(Call call, boolean asCompared) throws SQLException {
    Comparison comparison = Comparison.of(call.env(), call.argument(0), call.argument(1));
    Expr equal = comparison.test(SqlKind.EQUALS);

    boolean converted =
        asCompared
            && !call.argument(0).kind().isTemporal()
            && !comparison.left().kind().isInteger();
    Expr first = converted ? comparison.left() : call.argument(0);
    return Expr.of(first.type(), call.arguments(), () -> equal.isTrue() ? null : first.get());
  }

  /** GREATEST for a sign of 1, and LEAST for -1. */
  public static Expr extreme(Call call, int sign, boolean skipsNulls) throws SQLException {
    Environment env = call.env();
    List<Expr> values = unified(env, call.arguments());
    Ordering ordering = new Ordering(env, values.get(0).type());
    int least = sign > 0 && env.has(ExpressionQuirk.GREATEST_IS_LAST_OF_EQUALS) ? 0 : 1;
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
                && (best == null || sign * ordering.compare(value, best) >= least)) {
              best = value;
            }
          }
          return best;
        });
  }
}
