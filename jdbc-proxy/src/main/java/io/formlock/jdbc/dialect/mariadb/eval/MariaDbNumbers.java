package io.formlock.jdbc.dialect.mariadb.eval;

import io.formlock.jdbc.eval.Aggregate;
import io.formlock.jdbc.eval.Arithmetic;
import io.formlock.jdbc.eval.Call;
import io.formlock.jdbc.eval.Coercion;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.NumberFunctions;
import io.formlock.jdbc.eval.NumberRules;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.List;

/** MariaDB's arithmetic, whose types follow the digits that a result can have. */
public class MariaDbNumbers implements NumberRules {
  private static final int MOST_DIGITS = 65;
  private static final int MOST_SCALE = 30;

  /** MariaDB holds a decimal's digits in words of this many. */
  private static final int WORD = 9;

  @Override
  public Expr apply(Environment env, String operator, Expr left, Expr right) throws SQLException {
    Coercion coercion = new Coercion(env);
    Expr a = coercion.number(left);
    Expr b = coercion.number(right);
    TypeKind kind = a.kind().wider(b.kind());
    Arithmetic arithmetic = new Arithmetic(env);
    if (a.type().isUnsigned() || b.type().isUnsigned()) {
      throw env.unsupported("arithmetic on an unsigned column");
    } else if (operator.equals("DIV")) {
      return Expr.strict(
          wholePartType(a.type().precision() - a.type().scale()),
          List.of(a.precise(), b.precise()),
          v ->
              Coercion.decimal(v[1]).signum() == 0
                  ? null
                  : (Object)
                      coercion.whole(
                          Coercion.decimal(v[0]).divideToIntegralValue(Coercion.decimal(v[1])),
                          TypeKind.BIGINT));
    } else if (kind == TypeKind.DOUBLE) {
      return arithmetic.doubles(operator, a, b);
    } else if (operator.equals("/")) {
      return divide(env, a, b);
    } else if (kind.isInteger()) {
      return arithmetic.integers(
          operator, a, b, integerType(Arithmetic.digits(operator, a.type(), b.type())));
    }
    Type type = Arithmetic.exactType(operator, a.type(), b.type());
    requireRoom(env, Arithmetic.digits(operator, a.type(), b.type()), type.scale());
    return arithmetic.decimals(operator, a, b, type, (x, y) -> remainder(env, x, y));
  }

  protected Expr divide(Environment env, Expr a, Expr b) throws SQLException {
    int increment = increment(env);
    int precision = a.type().precision() + b.type().scale() + increment;
    int scale = a.type().scale() + increment;
    requireRoom(env, precision, scale);
    boolean known = a.type().precision() != 0 && b.type().precision() != 0;
    return new Arithmetic(env)
        .decimals(
            "/",
            a,
            b,
            Type.of(TypeKind.DECIMAL, known ? precision : 0, scale),
            (x, y) -> quotient(x, y, increment));
  }

  private static int increment(Environment env) throws SQLException {
    return Integer.parseInt(env.setting("div_precision_increment"));
  }

  private static void requireRoom(Environment env, int precision, int scale) throws SQLException {
    if (scale > MOST_SCALE || precision > MOST_DIGITS) {
      throw env.unsupported("arithmetic with more digits than DECIMAL holds");
    }
  }

  private static BigDecimal quotient(BigDecimal a, BigDecimal b, int increment) {
    int held = inWords(a.scale()) + inWords(b.scale());
    return a.divide(
        b, Math.max(held, inWords(a.scale() + b.scale() + increment)), RoundingMode.DOWN);
  }

  private static int inWords(int digits) {
    return (digits + WORD - 1) / WORD * WORD;
  }

  private static BigDecimal remainder(Environment env, BigDecimal a, BigDecimal b)
      throws SQLException {
    BigDecimal rest = Arithmetic.remainder(a, b);
    if (a.signum() < 0 && rest.signum() == 0) {
      throw env.unsupported(
          "the zero remainder of a negative decimal, which the server can call -0");
    }
    return rest;
  }

  /** A result is an INT if its digits and sign take fewer than ten characters. */
  public Type integerType(int digits) {
    return Type.of(digits < 9 ? TypeKind.INTEGER : TypeKind.BIGINT, digits, 0);
  }

  /**
   * The type of DIV, FLOOR and CEILING, and of a function whose result has at most so many digits.
   */
  public Type wholePartType(int digits) {
    return Type.of(digits > 9 ? TypeKind.BIGINT : TypeKind.INTEGER, digits, 0);
  }

  @Override
  public Type negated(Type integer) {
    return integerType(integer.precision() + 1);
  }

  @Override
  public Expr round(Call call, Expr number, int places, RoundingMode mode) throws SQLException {
    if (number.kind() == TypeKind.DOUBLE) {
      throw call.unsupported();
    }
    return NumberFunctions.rounded(
        call, number, places, mode, roundedType(number.type(), places, mode));
  }

  protected Type roundedType(Type from, int places, RoundingMode mode) {
    int whole = from.precision() - from.scale();
    if (from.kind().isInteger()) {
      if (places >= 0 || mode != RoundingMode.HALF_UP) {
        return Type.of(from.kind(), whole, 0);
      }
      return from.kind() == TypeKind.BIGINT
          ? Type.of(TypeKind.DECIMAL, whole + 1, 0)
          : integerType(whole + 1);
    } else if (mode == RoundingMode.FLOOR || mode == RoundingMode.CEILING) {
      int digits = whole + (from.scale() > 0 ? 1 : 0);
      return digits > 18 ? Type.of(TypeKind.DECIMAL, digits, 0) : wholePartType(digits);
    }
    return NumberFunctions.roundedType(from, places, mode);
  }

  @Override
  public Type countType() {
    return Type.of(TypeKind.BIGINT, 20, 0);
  }

  @Override
  public Type rankType(String function) {
    return Type.BIGINT;
  }

  @Override
  public Aggregate sum(Call call) throws SQLException {
    Expr number = call.number(0).precise();
    Type type = Aggregate.widened(number.type(), 22, 0);
    return number.kind() == TypeKind.DOUBLE
        ? Aggregate.ofDoubles(number, false)
        : Aggregate.ofDecimals(
            type, number, (sum, count) -> sum.setScale(type.scale(), RoundingMode.HALF_UP));
  }

  @Override
  public Aggregate average(Call call) throws SQLException {
    Expr number = call.number(0).precise();
    if (number.kind() == TypeKind.DOUBLE) {
      return Aggregate.ofDoubles(number, true);
    }
    int increment = increment(call.env());
    return Aggregate.ofDecimals(
        Aggregate.widened(number.type(), 0, increment),
        number,
        (sum, count) -> quotient(sum, BigDecimal.valueOf(count), increment));
  }
}
