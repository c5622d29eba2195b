package io.formlock.jdbc.eval;

import java.sql.SQLException;
import java.util.List;

/** Three-valued logic. */
public final class Logic {
  private Logic() {}

  public static Expr and(List<Expr> conditions) throws SQLException {
    return join(conditions, false);
  }

  static Expr or(List<Expr> conditions) throws SQLException {
    return join(conditions, true);
  }

  public static Expr not(Expr condition) {
    return condition.map(Type.BOOLEAN, value -> !(Boolean) value);
  }

  static Expr negatedIf(boolean negated, Expr condition) {
    return negated ? not(condition) : condition;
  }

  private static Expr join(List<Expr> conditions, Boolean decisive) throws SQLException {
    for (Expr condition : conditions) {
      // An optional filter that is switched off then reads nothing.
      if (condition.constant() && decisive.equals(condition.get())) {
        return condition;
      }
    }
    if (conditions.size() == 1) {
      return conditions.get(0);
    }
    Expr[] all = conditions.toArray(Expr[]::new);
    return Expr.of(
        Type.BOOLEAN,
        conditions,
        () -> {
          boolean unknown = false;
          for (Expr condition : all) {
            Object value = condition.get();
            if (decisive.equals(value)) {
              return decisive;
            }
            unknown |= value == null;
          }
          return unknown ? null : (Object) !decisive;
        });
  }
}
