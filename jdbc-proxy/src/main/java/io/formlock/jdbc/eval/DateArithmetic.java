package io.formlock.jdbc.eval;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moving dates, and measuring between them. */
public final class DateArithmetic {
  /** The precision of an interval that is counted in days or more, and so leaves a date a date. */
  public static final int WHOLE_DAYS = 1;

  private DateArithmetic() {}

  /** {@code INTERVAL count unit}, or with a null unit PostgreSQL's {@code INTERVAL '1 year'}. */
  static Expr interval(Environment env, Expr count, @Nullable String unit) throws SQLException {
    if (unit == null) {
      return new Coercion(env)
          .text(count)
          .map(Type.INTERVAL, text -> known(env, Interval.parse((String) text)));
    }
    Interval one = known(env, Interval.of(1, unit));
    int precision = one.seconds() == 0 ? WHOLE_DAYS : 0;
    return count.map(
        Type.of(TypeKind.INTERVAL, precision, 0),
        value -> {
          String digits = value.toString().strip();
          return known(
              env, digits.matches("[+-]?\\d{1,9}") ? one.times(Long.parseLong(digits)) : null);
        });
  }

  public static Interval known(Environment env, @Nullable Interval interval) throws SQLException {
    if (interval == null) {
      throw env.unsupported(
          "an interval that is not whole years, months, weeks, days, hours, minutes or seconds");
    }
    return interval;
  }

  private static Expr days(Call call, int index) throws SQLException {
    Expr amount = call.argument(index);
    return amount.kind() == TypeKind.INTERVAL ? amount : interval(call.env(), amount, "DAY");
  }

  /** The operators {@code + - *} where an operand is a date or an interval. */
  static Expr operator(Environment env, String operator, Expr left, Expr right)
      throws SQLException {
    boolean dateLast =
        operator.equals("+")
            && (right.kind().isTemporal() || right.kind().isText())
            && (left.kind() == TypeKind.INTERVAL || left.kind().isInteger());
    Call call =
        new Call(
            env, operator, dateLast ? List.of(right, left) : List.of(left, right), List.of("", ""));
    Expr result = operator.matches("[-+*]") ? env.evaluation().dates().apply(call) : null;
    if (result == null) {
      throw call.coercion().mismatch(left.type(), right.type());
    }
    return result;
  }

  /**
   * An interval times an integer, or a date or time plus or minus an interval or so many days; else
   * null.
   */
  public static @Nullable Expr scaledOrShifted(Call call) throws SQLException {
    TypeKind a = call.argument(0).kind();
    TypeKind b = call.argument(1).kind();
    if (call.name().equals("*")) {
      Expr interval = call.argument(a == TypeKind.INTERVAL ? 0 : 1);
      Expr factor = call.argument(a == TypeKind.INTERVAL ? 1 : 0);
      return interval.kind() == TypeKind.INTERVAL && factor.kind().isInteger()
          ? Expr.strict(
              interval.type(),
              List.of(interval, factor),
              v -> ((Interval) v[0]).times(TextFunctions.position(v[1])))
          : null;
    } else if (a.isTemporal() && b == TypeKind.INTERVAL) {
      return shift(call, call.name().equals("-") ? -1 : 1);
    }
    return a == TypeKind.DATE && b.isInteger()
        ? call.coercion().to(Type.DATE, shift(call, call.name().equals("-") ? -1 : 1))
        : null;
  }

  /**
   * Moves the first argument forwards or backwards by the second, an interval or a number of days.
   */
  public static Expr shift(Call call, int sign) throws SQLException {
    return shift(call.env(), call.argument(0), days(call, 1), sign);
  }

  /** Adds to the third argument as many of the unit in the first as the second says. */
  public static Expr add(Call call) throws SQLException {
    return shift(
        call.env(), call.argument(2), interval(call.env(), call.argument(1), call.word(0)), 1);
  }

  private static Expr shift(Environment env, Expr start, Expr interval, int sign)
      throws SQLException {
    Coercion coercion = new Coercion(env);
    Type type =
        Type.of(
            start.kind() == TypeKind.ZONED ? TypeKind.ZONED : TypeKind.TIMESTAMP,
            0,
            start.type().scale());
    Expr moved =
        Expr.strict(
            type,
            List.of(coercion.time(start), interval),
            v -> {
              Interval step = ((Interval) v[1]).times(sign);
              LocalDateTime time =
                  Math.abs(step.nominalSeconds()) > 400_000_000_000L
                      ? null
                      : step.after((LocalDateTime) v[0]);
              if (time == null || time.getYear() < 1 || time.getYear() > 9999) {
                throw env.unsupported("a date outside the years 1 to 9999");
              }
              return time;
            });
    boolean wholeDays =
        interval.type().precision() != 0
            && !env.has(ExpressionQuirk.DATE_PLUS_INTERVAL_IS_TIMESTAMP);
    if (start.kind().isText()) {
      // MariaDB gives a string for a string, with a time of day if it had one.
      return Expr.strict(
          Type.text(TypeKind.VARCHAR, null),
          List.of(start, moved),
          v -> {
            String time =
                coercion.print(
                    v[1],
                    Type.of(
                        TypeKind.TIMESTAMP,
                        0,
                        ((LocalDateTime) v[1]).get(ChronoField.NANO_OF_SECOND) == 0 ? 0 : 6));
            return wholeDays && !((String) v[0]).contains(":") ? time.substring(0, 10) : time;
          });
    }
    return start.kind() == TypeKind.DATE && wholeDays ? coercion.to(Type.DATE, moved) : moved;
  }

  public static Expr daysBetween(Call call, Type type) throws SQLException {
    return Expr.strict(type, List.of(call.time(0), call.time(1)), v -> day(v[0]) - day(v[1]));
  }

  public static long day(Object time) {
    return ((LocalDateTime) time).toLocalDate().toEpochDay();
  }
}
