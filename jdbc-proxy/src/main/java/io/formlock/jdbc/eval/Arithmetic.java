package io.formlock.jdbc.eval;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operators on numbers. A database's {@link NumberRules} choose their types and rounding. */
public final class Arithmetic {

  private final Environment env;
  private final Coercion coercion;

  public Arithmetic(Environment env) {
    this.env = env;
    this.coercion = new Coercion(env);
  }

  /** A quotient or a remainder, whose divisor is not zero. */
  public interface Division {
    BigDecimal apply(BigDecimal a, BigDecimal b) throws SQLException;
  }

  public Expr integers(String operator, Expr a, Expr b, Type type) {
    return Expr.strict(
        type, List.of(a, b), v -> integers(operator, (Long) v[0], (Long) v[1], type.kind()));
  }

  /** The division serves for {@code /} and {@code %}. */
  public Expr decimals(String operator, Expr a, Expr b, Type type, Division division) {
    return env.shown(
        Expr.strict(
            type,
            List.of(a.precise(), b.precise()),
            v -> {
              BigDecimal x = Coercion.decimal(v[0]);
              BigDecimal y = Coercion.decimal(v[1]);
              return switch (operator) {
                case "+" -> x.add(y);
                case "-" -> x.subtract(y);
                case "*" -> x.multiply(y);
                default -> y.signum() == 0 ? byZero() : division.apply(x, y);
              };
            }));
  }

  /** A remainder with the scale of the finer operand. */
  public static BigDecimal remainder(BigDecimal a, BigDecimal b) {
    return a.remainder(b).setScale(Math.max(a.scale(), b.scale()), RoundingMode.UNNECESSARY);
  }

  /** The type that holds every digit of a sum, a difference, a product or a remainder. */
  public static Type exactType(String operator, Type a, Type b) {
    int scale = operator.equals("*") ? a.scale() + b.scale() : Math.max(a.scale(), b.scale());
    return Type.of(
        TypeKind.DECIMAL,
        a.precision() == 0 || b.precision() == 0 ? 0 : digits(operator, a, b),
        scale);
  }

  public static int digits(String operator, Type a, Type b) {
    int widest = Math.max(a.precision() - a.scale(), b.precision() - b.scale());
    return switch (operator) {
      case "*" -> a.precision() + b.precision();
      case "%" -> widest + Math.max(a.scale(), b.scale());
      default -> widest + Math.max(a.scale(), b.scale()) + 1;
    };
  }

  private @Nullable Object integers(String operator, long a, long b, TypeKind kind)
      throws SQLException {
    if (b == 0 && (operator.equals("/") || operator.equals("%"))) {
      return byZero();
    }
    try {
      long result =
          switch (operator) {
            case "+" -> Math.addExact(a, b);
            case "-" -> Math.subtractExact(a, b);
            case "*" -> Math.multiplyExact(a, b);
            case "/" -> b == -1 ? Math.negateExact(a) : a / b;
            default -> a % b;
          };
      return coercion.checked(result, kind);
    } catch (ArithmeticException overflow) {
      throw env.outOfRange();
    }
  }

  public Expr doubles(String operator, Expr a, Expr b) {
    return Expr.strict(
        Type.DOUBLE,
        List.of(a.precise(), b.precise()),
        v -> {
          double x = ((Number) v[0]).doubleValue();
          double y = ((Number) v[1]).doubleValue();
          if (y == 0 && (operator.equals("/") || operator.equals("%"))) {
            return byZero();
          }
          double result =
              switch (operator) {
                case "+" -> x + y;
                case "-" -> x - y;
                case "*" -> x * y;
                case "/" -> x / y;
                default -> x % y;
              };
          if (!Double.isFinite(result)) {
            throw env.outOfRange();
          }
          return result;
        });
  }

  private @Nullable Object byZero() throws SQLException {
    if (env.has(ExpressionQuirk.DIVISION_BY_ZERO_IS_NULL)) {
      return null;
    }
    throw env.failure("division by zero", "22012");
  }

  Expr negate(Expr operand) throws SQLException {
    Expr number = coercion.number(operand);
    if (number.kind().isInteger()) {
      Type type = env.numbers().negated(number.type());
      return number.map(type, v -> integers("-", 0, (Long) v, type.kind()));
    } else if (number.kind() == TypeKind.DOUBLE) {
      return number.map(Type.DOUBLE, v -> -(Double) v);
    }
    Expr exact = number.precise().map(number.type(), v -> ((BigDecimal) v).negate());
    return env.shown(exact);
  }
}
