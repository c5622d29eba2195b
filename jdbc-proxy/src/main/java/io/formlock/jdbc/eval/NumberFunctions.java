package io.formlock.jdbc.eval;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;

/** Functions of numbers. */
public final class NumberFunctions {
  private static final int MOST_PLACES = 30;

  private NumberFunctions() {}

  /** Takes the type of the result for an integer's type. */
  public static Expr abs(Call call, UnaryOperator<Type> ofInteger) throws SQLException {
    Expr number = call.number(0);
    Expr negated = new Arithmetic(call.env()).negate(number);
    Type type = number.kind().isInteger() ? ofInteger.apply(number.type()) : negated.type();
    Expr exact =
        number
            .precise()
            .map(
                type,
                value -> Coercion.decimal(value).signum() < 0 ? negated.unrounded().get() : value);
    return call.env().shown(exact);
  }

  public static Expr sign(Call call, Type type) throws SQLException {
    return call.number(0).precise().map(type, value -> (long) Coercion.decimal(value).signum());
  }

  private static Expr real(Call call, int index) throws SQLException {
    return call.coercion().to(Type.DOUBLE, call.number(index).precise());
  }

  public static Expr root(Call call, boolean nullIfNegative) throws SQLException {
    return real(call, 0)
        .map(
            Type.DOUBLE,
            value -> {
              if ((Double) value < 0 && !nullIfNegative) {
                throw call.unsupported();
              }
              return (Double) value < 0 ? null : (Object) Math.sqrt((Double) value);
            });
  }

  /**
   * C libraries differ in the last digit, so only a power that a double holds exactly is taken,
   * unless the database is itself in Java.
   */
  public static Expr power(Call call, boolean inJava) throws SQLException {
    return Expr.strict(
        Type.DOUBLE,
        List.of(real(call, 0), real(call, 1)),
        v -> {
          double exponent = (Double) v[1];
          double result = Math.pow((Double) v[0], exponent);
          boolean whole =
              exponent >= 0 && exponent <= MOST_PLACES && exponent == Math.rint(exponent);
          if (!Double.isFinite(result)
              || !(inJava
                  || (whole
                      && new BigDecimal((Double) v[0])
                              .pow((int) exponent)
                              .compareTo(new BigDecimal(result))
                          == 0))) {
            throw call.unsupported();
          }
          return result;
        });
  }

  public static Expr round(Call call, RoundingMode mode) throws SQLException {
    Expr number = call.number(0).precise();
    Expr given = call.count() > 1 ? call.integer(1) : Expr.constant(Type.INTEGER, 0L);
    if (!given.constant()
        || !(given.get() instanceof Long wanted)
        || wanted < -MOST_PLACES
        || wanted > MOST_PLACES) {
      throw call.unsupported();
    }
    return call.env().numbers().round(call, number, wanted.intValue(), mode);
  }

  /** Rounds to a double, which keeps its sign at zero. */
  public static Expr roundedDouble(Expr number, int places, RoundingMode mode) {
    return number.map(
        Type.DOUBLE,
        value ->
            Math.copySign(
                Coercion.decimal(value).setScale(places, mode).doubleValue(),
                ((Number) value).doubleValue()));
  }

  /** Rounds to so many places, and gives the result in a type. */
  public static Expr rounded(Call call, Expr number, int places, RoundingMode mode, Type type) {
    Coercion coercion = call.coercion();
    return number.map(
        type,
        value -> {
          BigDecimal rounded =
              Coercion.decimal(value).setScale(places, mode).setScale(type.scale(), mode);
          return type.kind().isInteger() ? (Object) coercion.whole(rounded, type.kind()) : rounded;
        });
  }

  /** The decimal type that holds a number once it is rounded to so many places. */
  public static Type roundedType(Type from, int places, RoundingMode mode) {
    int scale = Math.max(0, places);
    int carry = mode != RoundingMode.DOWN && places < from.scale() ? 1 : 0;
    return Type.of(
        TypeKind.DECIMAL,
        from.precision() == 0 ? 0 : from.precision() - from.scale() + scale + carry,
        scale);
  }
}
