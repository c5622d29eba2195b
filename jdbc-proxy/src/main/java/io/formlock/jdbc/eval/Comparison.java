package io.formlock.jdbc.eval;

import io.formlock.jdbc.dialect.Conversions;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Two expressions, converted to the type in which the database compares them. */
public record Comparison(Expr left, Expr right, Ordering ordering) {

  public static Comparison of(Environment env, Expr left, Expr right) throws SQLException {
    Coercion coercion = new Coercion(env);
    Type type = type(env, coercion, left.type(), right.type());
    boolean precise = env.has(ExpressionQuirk.COMPARES_HIDDEN_DIGITS);
    return new Comparison(
        convert(coercion, type, precise ? left.precise() : left),
        convert(coercion, type, precise ? right.precise() : right),
        new Ordering(env, type));
  }

  private static Type type(Environment env, Coercion coercion, Type a, Type b) throws SQLException {
    TypeKind x = a.kind();
    TypeKind y = b.kind();
    if (x.isText() && y.isText()) {
      // A CHAR on either side makes trailing spaces count for nothing on both.
      boolean padded =
          (x == TypeKind.CHAR || y == TypeKind.CHAR) && x != TypeKind.TEXT && y != TypeKind.TEXT;
      Type.Rules rules = coercion.rules(a, b);
      return Type.text(
          padded && (rules == null || rules.type().isEmpty()) ? TypeKind.CHAR : TypeKind.VARCHAR,
          rules);
    } else if (x.isText() != y.isText() && x != TypeKind.NULL && y != TypeKind.NULL) {
      Type other = x.isText() ? b : a;
      if (coercion.isNumeric(other.kind())) {
        return Type.of(other.kind() == TypeKind.DOUBLE ? TypeKind.DOUBLE : TypeKind.DECIMAL);
      }
      if (other.isInstant()) {
        return Type.of(TypeKind.ZONED);
      }
      // Otherwise the text is read as the other's type, and so loses its time of day.
      return other.kind() == TypeKind.DATE && env.has(ExpressionQuirk.TEXT_BESIDE_DATE_KEEPS_TIME)
          ? Type.of(TypeKind.TIMESTAMP)
          : other;
    } else if ((a.isInstant() && y.isTemporal()) || (b.isInstant() && x.isTemporal())) {
      return Type.of(TypeKind.ZONED);
    } else if (x.isNumber() && y.isNumber()) {
      return Type.of(x.wider(y));
    }
    return coercion.common(List.of(a, b));
  }

  private static Expr convert(Coercion coercion, Type type, Expr from) throws SQLException {
    if (type.kind() == TypeKind.DECIMAL) {
      return from.kind().isText()
          ? from.map(type, coercion::parseNumber)
          : (from.kind().isNumber() ? from : coercion.number(from)).map(type, Coercion::decimal);
    } else if (Coercion.isUuid(type) && from.kind().isText() && from.constant()) {
      UUID id = from.get() instanceof String text ? Conversions.convert(text, UUID.class) : null;
      if (id != null) {
        return Expr.constant(type, new DriverValue(id, id.toString(), null, id.toString()));
      }
    }
    return type.kind() == TypeKind.CHAR ? from : coercion.to(type, from);
  }

  /** The condition that an operator such as {@code <=} makes of the two. */
  public Expr test(SqlKind operator) {
    boolean equality = operator == SqlKind.EQUALS || operator == SqlKind.NOT_EQUALS;
    // Equality goes by keys, which need less of a collation than its order does.
    Expr first = equality ? left.map(left.type(), ordering::key) : left;
    Expr second = equality ? right.map(right.type(), ordering::key) : right;
    return Expr.of(
        Type.BOOLEAN,
        List.of(left, right),
        () -> {
          Object a = first.get();
          Object b = a == null ? null : second.get();
          if (a == null || b == null) {
            return null;
          }
          return holds(operator, equality ? (a.equals(b) ? 0 : 1) : ordering.compare(a, b));
        });
  }

  static boolean holds(SqlKind operator, int order) {
    return switch (operator) {
      case EQUALS -> order == 0;
      case NOT_EQUALS -> order != 0;
      case LESS_THAN -> order < 0;
      case LESS_THAN_OR_EQUAL -> order <= 0;
      case GREATER_THAN -> order > 0;
      default -> order >= 0;
    };
  }

  /** IS NOT DISTINCT FROM. */
  Expr same() {
    return Expr.of(Type.BOOLEAN, List.of(left, right), () -> Objects.equals(leftKey(), rightKey()));
  }

  /** A key for hashing the left value, which equals the right one's if they are equal. */
  public @Nullable Object leftKey() throws SQLException {
    return key(left);
  }

  public @Nullable Object rightKey() throws SQLException {
    return key(right);
  }

  private @Nullable Object key(Expr side) throws SQLException {
    Object value = side.get();
    return value == null ? null : ordering.key(value);
  }
}
