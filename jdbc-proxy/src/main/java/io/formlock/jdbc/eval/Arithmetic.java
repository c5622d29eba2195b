package io.formlock.jdbc.eval;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operators on numbers, with each database's result types, overflow and rounding. */
final class Arithmetic {
  static final int H2_MOST_DIGITS = 100_000;
  private static final int MYSQL_MOST_DIGITS = 65;
  private static final int MYSQL_MOST_SCALE = 30;

  /** MariaDB holds a decimal's digits in words of this many. */
  private static final int WORD = 9;

  private final Environment env;
  private final Coercion coercion;

  Arithmetic(Environment env) {
    this.env = env;
    this.coercion = new Coercion(env);
  }

  /** Applies {@code + - * / %} or MariaDB's {@code DIV}. */
  Expr apply(String operator, Expr left, Expr right) throws SQLException {
    Expr a = operand(left, right);
    Expr b = operand(right, left);
    TypeKind kind = a.kind().wider(b.kind());
    if (a.type().isUnsigned() || b.type().isUnsigned()) {
      throw env.unsupported("arithmetic on an unsigned column");
    } else if (operator.equals("DIV")) {
      int digits = a.type().precision() - a.type().scale();
      Type type = Type.of(digits > 9 ? TypeKind.BIGINT : TypeKind.INTEGER, digits, 0);
      return Expr.strict(
          type,
          List.of(a.precise(), b.precise()),
          v ->
              isZero(v[1])
                  ? null
                  : (Object)
                      coercion.whole(
                          Coercion.decimal(v[0]).divideToIntegralValue(Coercion.decimal(v[1])),
                          TypeKind.BIGINT));
    } else if (kind == TypeKind.DOUBLE) {
      return doubles(operator, a, b);
    } else if (kind.isInteger() && !(env.isMysql() && operator.equals("/"))) {
      Type type =
          env.isMysql()
              ? integerType(digits(operator, a.type(), b.type()))
              : widest(operator, a, b);
      return Expr.strict(
          type, List.of(a, b), v -> integers(operator, (Long) v[0], (Long) v[1], type.kind()));
    }
    if (env.isH2() && operator.equals("%") && b.kind().isInteger()) {
      return coercion.to(b.type(), apply(operator, a, coercion.to(Type.of(TypeKind.DECIMAL), b)));
    }
    Type type = decimalType(operator, a.type(), b.type());
    int increment = operator.equals("/") ? divisionIncrement() : 0;
    Expr exact =
        Expr.strict(
            type,
            List.of(a.precise(), b.precise()),
            v ->
                decimals(
                    operator, Coercion.decimal(v[0]), Coercion.decimal(v[1]), type, increment));
    return env.isMysql() ? exact.shown() : exact;
  }

  private Type widest(String operator, Expr a, Expr b) {
    // H2's remainder has its divisor's type.
    TypeKind kind = env.isH2() && operator.equals("%") ? b.kind() : a.kind().wider(b.kind());
    return Type.of(kind, kind == TypeKind.BIGINT ? 19 : kind == TypeKind.INTEGER ? 10 : 5, 0);
  }

  private Expr operand(Expr operand, Expr other) throws SQLException {
    boolean typedByOther =
        operand.kind() == TypeKind.UNTYPED && env.isPostgres() && other.kind().isNumber();
    return typedByOther ? coercion.to(other.type(), operand) : coercion.number(operand);
  }

  /** MariaDB calls a result INT if its digits and sign take fewer than ten characters. */
  static Type integerType(int digits) {
    return Type.of(digits < 9 ? TypeKind.INTEGER : TypeKind.BIGINT, digits, 0);
  }

  private static int digits(String operator, Type a, Type b) {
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

  private Expr doubles(String operator, Expr a, Expr b) throws SQLException {
    boolean decimalFloat = env.isH2() && Coercion.meetInDecimalFloat(a.kind(), b.kind());
    if (decimalFloat || (operator.equals("%") && !env.isMysql())) {
      throw coercion.mismatch(a.type(), b.type());
    }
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

  private Type decimalType(String operator, Type a, Type b) throws SQLException {
    if (env.isPostgres()) {
      return Type.of(TypeKind.DECIMAL);
    }
    int scale = operator.equals("*") ? a.scale() + b.scale() : Math.max(a.scale(), b.scale());
    int precision = digits(operator, a, b);
    if (operator.equals("/") && env.isH2()) {
      if (a.precision() == 0 || b.precision() == 0) {
        throw env.unsupported("division of numbers whose precision is not known");
      }
      scale = Math.max(0, a.scale() - b.scale() + 2 * b.precision());
      precision = a.precision() + b.scale() - a.scale() + scale;
      int excess = Math.min(Math.max(0, precision - H2_MOST_DIGITS), scale);
      precision -= excess;
      scale -= excess;
    } else if (operator.equals("%") && env.isH2()) {
      return Type.of(TypeKind.DECIMAL, b.precision(), b.scale());
    } else if (operator.equals("/")) {
      scale = a.scale() + divisionIncrement();
      precision = a.precision() + b.scale() + divisionIncrement();
    }
    if (env.isMysql() && (scale > MYSQL_MOST_SCALE || precision > MYSQL_MOST_DIGITS)) {
      throw env.unsupported("arithmetic with more digits than DECIMAL holds");
    }
    return Type.of(
        TypeKind.DECIMAL, a.precision() == 0 || b.precision() == 0 ? 0 : precision, scale);
  }

  int divisionIncrement() throws SQLException {
    return env.isMysql() ? Integer.parseInt(env.setting("div_precision_increment")) : 0;
  }

  private @Nullable Object decimals(
      String operator, BigDecimal a, BigDecimal b, Type type, int increment) throws SQLException {
    return switch (operator) {
      case "+" -> a.add(b);
      case "-" -> a.subtract(b);
      case "*" -> a.multiply(b);
      case "/" -> b.signum() == 0 ? byZero() : divide(a, b, type.scale(), increment);
      default -> b.signum() == 0 ? byZero() : remainder(a, b);
    };
  }

  private BigDecimal remainder(BigDecimal a, BigDecimal b) throws SQLException {
    BigDecimal rest = a.remainder(b);
    if (env.isMysql() && a.signum() < 0 && rest.signum() == 0) {
      throw env.unsupported("the zero remainder of a negative decimal, which MariaDB calls -0");
    }
    return rest.setScale(
        env.isH2() ? Math.max(0, rest.scale()) : Math.max(a.scale(), b.scale()),
        RoundingMode.UNNECESSARY);
  }

  /** A quotient; {@code scale} is its type's, which only H2 goes by. */
  BigDecimal divide(BigDecimal a, BigDecimal b, int scale, int increment) {
    return switch (env.product()) {
      case H2 -> a.divide(b, scale, RoundingMode.HALF_DOWN);
      case POSTGRESQL -> a.divide(b, postgresScale(a, b), RoundingMode.HALF_UP);
      case MYSQL -> {
        int held = inWords(a.scale()) + inWords(b.scale());
        yield a.divide(
            b, Math.max(held, inWords(a.scale() + b.scale() + increment)), RoundingMode.DOWN);
      }
    };
  }

  private static int inWords(int digits) {
    return (digits + WORD - 1) / WORD * WORD;
  }

  /** Enough for 16 significant digits, estimated from the leading digits in base 10,000. */
  private static int postgresScale(BigDecimal a, BigDecimal b) {
    int weight = weight(a) - weight(b) - (leading(a) <= leading(b) ? 1 : 0);
    return Math.min(1000, Math.max(Math.max(16 - 4 * weight, 0), Math.max(a.scale(), b.scale())));
  }

  private static int weight(BigDecimal number) {
    return number.signum() == 0 ? 0 : Math.floorDiv(number.precision() - number.scale() - 1, 4);
  }

  private static int leading(BigDecimal number) {
    return number.abs().movePointLeft(4 * weight(number)).intValue();
  }

  private static boolean isZero(Object number) {
    return Coercion.decimal(number).signum() == 0;
  }

  private @Nullable Object byZero() throws SQLException {
    if (env.isMysql()) {
      return null;
    }
    throw env.failure("division by zero", "22012");
  }

  Expr negate(Expr operand) throws SQLException {
    Expr number = coercion.number(operand);
    if (number.kind().isInteger()) {
      Type type = env.isMysql() ? integerType(number.type().precision() + 1) : number.type();
      return number.map(type, v -> integers("-", 0, (Long) v, type.kind()));
    } else if (number.kind() == TypeKind.DOUBLE) {
      return number.map(Type.DOUBLE, v -> -(Double) v);
    }
    Expr exact = number.precise().map(number.type(), v -> ((BigDecimal) v).negate());
    return env.isMysql() ? exact.shown() : exact;
  }
}
