package io.formlock.jdbc.eval;

import static io.formlock.jdbc.eval.Functions.ALL;
import static io.formlock.jdbc.eval.Functions.H2_MY;
import static io.formlock.jdbc.eval.Functions.PG_H2;
import static io.formlock.jdbc.eval.Functions.PG_MY;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.List;

/** Functions of numbers. */
final class NumberFunctions {
  private static final int MOST_PLACES = 30;

  private NumberFunctions() {}

  static void define(Functions functions) {
    functions.add(ALL, "ABS", 1, 1, NumberFunctions::abs);
    functions.add(ALL, "SIGN", 1, 1, NumberFunctions::sign);
    functions.add(
        ALL,
        "MOD",
        2,
        2,
        call -> new Arithmetic(call.env()).apply("%", call.argument(0), call.argument(1)));
    functions.add(ALL, "ROUND", 1, 2, call -> round(call, RoundingMode.HALF_UP));
    functions.add(PG_H2, "TRUNC", 1, 2, call -> round(call, RoundingMode.DOWN));
    functions.add(H2_MY, "TRUNCATE", 2, 2, call -> round(call, RoundingMode.DOWN));
    functions.add(ALL, "SQRT", 1, 1, NumberFunctions::root);
    functions.add(ALL, "POWER", 2, 2, NumberFunctions::power);
    functions.add(PG_MY, "POW", 2, 2, NumberFunctions::power);
    functions.add(ALL, "FLOOR", 1, 1, call -> round(call, RoundingMode.FLOOR));
    functions.add(ALL, "CEIL CEILING", 1, 1, call -> round(call, RoundingMode.CEILING));
  }

  private static Expr abs(Call call) throws SQLException {
    Expr number = call.number(0);
    Expr negated = new Arithmetic(call.env()).negate(number);
    Type type =
        call.env().isMysql() && number.kind().isInteger()
            ? Arithmetic.integerType(number.type().precision())
            : negated.type();
    Expr exact =
        number
            .precise()
            .map(
                type,
                value -> Coercion.decimal(value).signum() < 0 ? negated.unrounded().get() : value);
    return call.env().isMysql() && type.kind() == TypeKind.DECIMAL ? exact.shown() : exact;
  }

  private static Expr sign(Call call) throws SQLException {
    Expr number = call.number(0).precise();
    Expr sign =
        number.map(
            Type.of(TypeKind.INTEGER, call.env().isMysql() ? 1 : 10, 0),
            value -> (long) Coercion.decimal(value).signum());
    Type type = number.kind() == TypeKind.DECIMAL ? Type.of(TypeKind.DECIMAL) : Type.DOUBLE;
    return call.env().isPostgres() ? call.coercion().to(type, sign) : sign;
  }

  /** An argument as a double. For a NUMERIC, PostgreSQL has functions of their own. */
  private static Expr real(Call call, int index) throws SQLException {
    if (call.env().isPostgres() && call.argument(index).kind() == TypeKind.DECIMAL) {
      throw call.unsupported();
    }
    return call.coercion().to(Type.DOUBLE, call.number(index).precise());
  }

  private static Expr root(Call call) throws SQLException {
    return real(call, 0)
        .map(
            Type.DOUBLE,
            value -> {
              if ((Double) value < 0 && !call.env().isMysql()) {
                throw call.unsupported();
              }
              return (Double) value < 0 ? null : (Object) Math.sqrt((Double) value);
            });
  }

  /** C libraries differ in the last digit, so only a power that a double holds exactly is taken. */
  private static Expr power(Call call) throws SQLException {
    return Expr.strict(
        Type.DOUBLE,
        List.of(real(call, 0), real(call, 1)),
        v -> {
          double exponent = (Double) v[1];
          double result = Math.pow((Double) v[0], exponent);
          boolean whole =
              exponent >= 0 && exponent <= MOST_PLACES && exponent == Math.rint(exponent);
          if (!Double.isFinite(result)
              || !(call.env().isH2()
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

  private static Expr round(Call call, RoundingMode mode) throws SQLException {
    Environment env = call.env();
    Expr number = call.number(0).precise();
    Expr given = call.count() > 1 ? call.integer(1) : Expr.constant(Type.INTEGER, 0L);
    if (!given.constant()
        || !(given.get() instanceof Long wanted)
        || wanted < -MOST_PLACES
        || wanted > MOST_PLACES) {
      throw call.unsupported();
    }
    int places = wanted.intValue();
    // PostgreSQL has no such function of an integer, and prefers the one of a double.
    if (number.kind() == TypeKind.DOUBLE
        || (env.isPostgres() && number.kind().isInteger() && call.count() == 1)) {
      if (env.isMysql() || (places != 0 && env.isPostgres())) {
        throw call.unsupported();
      }
      RoundingMode binary =
          mode == RoundingMode.HALF_UP && !env.isH2() ? RoundingMode.HALF_EVEN : mode;
      return number.map(
          Type.DOUBLE,
          value -> {
            double rounded = Coercion.decimal(value).setScale(places, binary).doubleValue();
            return env.isH2() && call.name().matches("ROUND|TRUNC.*")
                ? rounded
                : Math.copySign(rounded, ((Number) value).doubleValue());
          });
    }
    Type type = roundedType(call, number.type(), places, mode);
    Coercion coercion = call.coercion();
    return number.map(
        type,
        value -> {
          BigDecimal exact = Coercion.decimal(value);
          BigDecimal rounded =
              exact
                  .setScale(places, mode)
                  .setScale(
                      env.isH2() && places >= number.type().scale() && number.type().precision() > 0
                          ? exact.scale()
                          : env.isH2() ? Math.max(0, places) : type.scale(),
                      mode);
          return type.kind().isInteger() ? (Object) coercion.whole(rounded, type.kind()) : rounded;
        });
  }

  private static Type roundedType(Call call, Type from, int places, RoundingMode mode) {
    Environment env = call.env();
    int whole = from.precision() - from.scale();
    boolean toWhole = mode == RoundingMode.FLOOR || mode == RoundingMode.CEILING;
    if (from.kind().isInteger() && !env.isPostgres()) {
      boolean grows = env.isMysql() && places < 0 && mode == RoundingMode.HALF_UP;
      return grows && from.kind() == TypeKind.BIGINT
          ? Type.of(TypeKind.DECIMAL, whole + 1, 0)
          : grows ? Arithmetic.integerType(whole + 1) : Type.of(from.kind(), whole, 0);
    } else if (toWhole && env.isMysql()) {
      int digits = whole + (from.scale() > 0 ? 1 : 0);
      return digits > 18
          ? Type.of(TypeKind.DECIMAL, digits, 0)
          : Type.of(digits > 9 ? TypeKind.BIGINT : TypeKind.INTEGER, digits, 0);
    }
    int scale = Math.max(0, env.isH2() ? Math.min(places, from.scale()) : places);
    boolean carries = mode != RoundingMode.DOWN && places < from.scale();
    return Type.of(
        TypeKind.DECIMAL, from.precision() == 0 ? 0 : whole + scale + (carries ? 1 : 0), scale);
  }
}
