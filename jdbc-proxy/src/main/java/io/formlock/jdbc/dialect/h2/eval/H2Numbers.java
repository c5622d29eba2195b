package io.formlock.jdbc.dialect.h2.eval;

import io.formlock.jdbc.eval.Aggregate;
import io.formlock.jdbc.eval.Arithmetic;
import io.formlock.jdbc.eval.Call;
import io.formlock.jdbc.eval.Coercion;
import io.formlock.jdbc.eval.ColumnInfo;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.NumberFunctions;
import io.formlock.jdbc.eval.NumberRules;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.SQLException;
import org.apache.calcite.sql.SqlDynamicParam;

/** H2's arithmetic. */
final class H2Numbers implements NumberRules {
  static final int MOST_DIGITS = 100_000;

  private static final MathContext FLOATING = new MathContext(27, RoundingMode.HALF_UP);

  @Override
  public Expr apply(Environment env, String operator, Expr left, Expr right) throws SQLException {
    Coercion coercion = new Coercion(env);
    Expr a = coercion.number(left);
    Expr b = coercion.number(right);
    TypeKind kind = a.kind().wider(b.kind());
    boolean remainder = operator.equals("%");
    Arithmetic arithmetic = new Arithmetic(env);
    if (operator.equals("DIV")
        || Coercion.meetInDecimalFloat(a.kind(), b.kind())
        || (kind == TypeKind.DOUBLE && remainder)) {
      throw coercion.mismatch(a.type(), b.type());
    } else if (kind == TypeKind.DOUBLE) {
      return arithmetic.doubles(operator, a, b);
    } else if (kind.isInteger()) {
      // A remainder has its divisor's type.
      return arithmetic.integers(operator, a, b, Type.integer(remainder ? b.kind() : kind));
    } else if (remainder) {
      Type type =
          b.kind().isInteger()
              ? Type.of(kind)
              : Type.of(kind, b.type().precision(), b.type().scale());
      Expr rest = arithmetic.decimals(operator, a, b, type, H2Numbers::remainder);
      return b.kind().isInteger() ? coercion.to(b.type(), rest) : rest;
    }
    Type type =
        operator.equals("/")
            ? quotientType(env, a.type(), b.type())
            : Arithmetic.exactType(operator, a.type(), b.type());
    return arithmetic.decimals(
        operator, a, b, type, (x, y) -> x.divide(y, type.scale(), RoundingMode.HALF_DOWN));
  }

  private static BigDecimal remainder(BigDecimal a, BigDecimal b) {
    BigDecimal rest = a.remainder(b);
    return rest.setScale(Math.max(0, rest.scale()), RoundingMode.UNNECESSARY);
  }

  private static Type quotientType(Environment env, Type a, Type b) throws SQLException {
    if (a.precision() == 0 || b.precision() == 0) {
      throw env.unsupported("division of numbers whose precision is not known");
    }
    int scale = Math.max(0, a.scale() - b.scale() + 2 * b.precision());
    int precision = a.precision() + b.scale() - a.scale() + scale;
    int excess = Math.min(Math.max(0, precision - MOST_DIGITS), scale);
    return Type.of(TypeKind.DECIMAL, precision - excess, scale - excess);
  }

  @Override
  public Type negated(Type integer) {
    return integer;
  }

  @Override
  public Expr round(Call call, Expr number, int places, RoundingMode mode) throws SQLException {
    Type from = number.type();
    if (from.kind() == TypeKind.DOUBLE) {
      return call.name().matches("ROUND|TRUNC.*")
          ? number.map(
              Type.DOUBLE, value -> Coercion.decimal(value).setScale(places, mode).doubleValue())
          : NumberFunctions.roundedDouble(number, places, mode);
    } else if (from.kind().isInteger()) {
      return NumberFunctions.rounded(
          call, number, places, mode, Type.of(from.kind(), from.precision() - from.scale(), 0));
    }
    boolean keepsScale = places >= from.scale() && from.precision() > 0;
    Expr rounded =
        number.map(
            NumberFunctions.roundedType(from, Math.min(places, from.scale()), mode),
            value -> {
              BigDecimal exact = Coercion.decimal(value);
              return exact
                  .setScale(places, mode)
                  .setScale(keepsScale ? exact.scale() : Math.max(0, places), mode);
            });
    if (call.count() < 2 || !(call.nodes().get(1) instanceof SqlDynamicParam)) {
      return rounded;
    } else if (from.precision() == 0) {
      throw call.unsupported();
    }
    // The scale is settled before a parameter is seen.
    return rounded.as(Type.of(TypeKind.DECIMAL, from.precision() + 1, from.scale())).shown();
  }

  @Override
  public Type countType() {
    return Type.BIGINT;
  }

  @Override
  public Type rankType(String function) {
    return Type.BIGINT;
  }

  @Override
  public Aggregate sum(Call call) throws SQLException {
    Expr number = summand(call);
    return switch (number.kind()) {
      case DOUBLE -> ofDoubles(number, false);
      case SMALLINT, INTEGER -> Aggregate.ofIntegers(call, number);
      default ->
          Aggregate.ofDecimals(
              Aggregate.widened(number.type(), 10, 0), number, (sum, count) -> sum);
    };
  }

  @Override
  public Aggregate average(Call call) throws SQLException {
    Expr number = summand(call);
    Type exact = Aggregate.widened(number.type(), 0, 10);
    return switch (number.kind()) {
      case DOUBLE -> ofDoubles(number, true);
      case SMALLINT, INTEGER ->
          Aggregate.ofDecimals(Type.DOUBLE, number, (sum, count) -> sum.doubleValue() / count);
      default ->
          Aggregate.ofDecimals(
              exact,
              number,
              (sum, count) ->
                  sum.divide(BigDecimal.valueOf(count), exact.scale(), RoundingMode.HALF_DOWN));
    };
  }

  private static Expr summand(Call call) throws SQLException {
    Expr argument = call.argument(0);
    return argument.kind() == TypeKind.BOOLEAN
        ? argument.map(Type.INTEGER, truth -> (Boolean) truth ? 1L : 0L)
        : call.number(0).precise();
  }

  /** Doubles are added in decimal floating point. */
  private static Aggregate ofDoubles(Expr number, boolean mean) {
    Type type = Type.of(TypeKind.DECIMAL);
    return Aggregate.ofDecimals(
        type.withOrigin(ColumnInfo.made(type, "DECFLOAT")),
        number,
        (sum, count) ->
            sum.divide(BigDecimal.valueOf(mean ? count : 1), FLOATING).stripTrailingZeros());
  }
}
