package io.formlock.jdbc.eval;

import static io.formlock.jdbc.eval.Functions.H2;
import static io.formlock.jdbc.eval.Functions.H2_MY;
import static io.formlock.jdbc.eval.Functions.MY;
import static io.formlock.jdbc.eval.Functions.PG;

import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Moving dates, and measuring between them. */
final class DateArithmetic {
  /** The precision of an interval that is counted in days or more, and so leaves a date a date. */
  private static final int WHOLE_DAYS = 1;

  private DateArithmetic() {}

  static void define(Functions functions) {
    functions.add(
        MY,
        "DATE_ADD ADDDATE",
        2,
        2,
        call -> shift(call.env(), call.argument(0), days(call, 1), 1));
    functions.add(
        MY,
        "DATE_SUB SUBDATE",
        2,
        2,
        call -> shift(call.env(), call.argument(0), days(call, 1), -1));
    functions.add(H2, "DATEADD", 3, 3, DateArithmetic::add);
    functions.add(H2_MY, "TIMESTAMPADD", 3, 3, DateArithmetic::add);
    functions.add(H2, "DATEDIFF TIMESTAMPDIFF", 3, 3, DateArithmetic::boundaries);
    functions.add(MY, "DATEDIFF", 2, 2, call -> daysBetween(call, Type.of(TypeKind.INTEGER, 8, 0)));
    functions.add(MY, "TIMESTAMPDIFF", 3, 3, DateArithmetic::wholeUnits);
    functions.add(PG, "AGE", 1, 2, DateArithmetic::age);
    functions.add(
        MY,
        "TO_DAYS",
        1,
        1,
        call ->
            call.time(0)
                .map(
                    Type.of(TypeKind.INTEGER, 6, 0),
                    time -> day(time) - LocalDate.of(0, 1, 1).toEpochDay()));
    functions.add(
        PG,
        "MAKE_DATE",
        3,
        3,
        call ->
            Expr.strict(
                Type.DATE,
                call.converted("i"),
                v ->
                    call.coercion()
                        .parseTime(
                            String.format(
                                Locale.ROOT, "%04d-%d-%d", (Long) v[0], (Long) v[1], (Long) v[2]))
                        .toLocalDate()));
  }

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

  private static Interval known(Environment env, @Nullable Interval interval) throws SQLException {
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
    Call call = new Call(env, operator, List.of(left, right), List.of("", ""));
    int sign = operator.equals("-") ? -1 : 1;
    TypeKind a = left.kind();
    TypeKind b = right.kind();
    if (operator.equals("*")
        && !env.isMysql()
        && (a.isInteger() || b.isInteger())
        && (a == TypeKind.INTERVAL || b == TypeKind.INTERVAL)) {
      Expr interval = a == TypeKind.INTERVAL ? left : right;
      Expr factor = a == TypeKind.INTERVAL ? right : left;
      return Expr.strict(
          interval.type(),
          List.of(interval, factor),
          v -> ((Interval) v[0]).times(TextFunctions.position(v[1])));
    } else if (operator.equals("+")
        && (b.isTemporal() || b.isText())
        && (a == TypeKind.INTERVAL || a.isInteger())) {
      return operator(env, operator, right, left);
    } else if (operator.equals("+") || operator.equals("-")) {
      if (b == TypeKind.INTERVAL && (a.isTemporal() || (a.isText() && env.isMysql()))) {
        return shift(
            env, left, env.isH2() && a == TypeKind.DATE ? inWholeDays(right) : right, sign);
      } else if (a == TypeKind.DATE && b.isInteger() && !env.isMysql()) {
        return call.coercion().to(Type.DATE, shift(env, left, days(call, 1), sign));
      } else if (a == TypeKind.DATE
          && (b == TypeKind.DATE || b == TypeKind.UNTYPED)
          && sign < 0
          && env.isPostgres()) {
        return daysBetween(call, Type.INTEGER);
      } else if (a == TypeKind.UNTYPED && b.isTemporal() && sign < 0 && env.isPostgres()) {
        return operator(env, operator, call.coercion().to(Type.of(b), left), right);
      } else if (a.isTemporal()
          && (b.isTemporal() || b == TypeKind.UNTYPED)
          && sign < 0
          && env.isPostgres()
          && a.wider(b) == TypeKind.TIMESTAMP) {
        return Expr.strict(
            Type.INTERVAL,
            List.of(call.time(0), call.time(1)),
            v -> {
              Duration gap = Duration.between((LocalDateTime) v[1], (LocalDateTime) v[0]);
              return known(
                  env,
                  gap.toNanosPart() != 0
                      ? null
                      : new Interval(0, gap.toSeconds() / 86_400, gap.toSeconds() % 86_400));
            });
      }
    }
    throw call.coercion().mismatch(left.type(), right.type());
  }

  /** H2's operators leave a date a date, and drop what is less than a day. */
  private static Expr inWholeDays(Expr interval) {
    return interval.map(
        Type.of(TypeKind.INTERVAL, WHOLE_DAYS, 0),
        value -> {
          Interval given = (Interval) value;
          return new Interval(given.months(), given.days() + given.seconds() / 86_400, 0);
        });
  }

  private static Expr age(Call call) throws SQLException {
    Expr later =
        call.count() == 2
            ? call.time(0)
            : Expr.constant(
                Type.of(TypeKind.TIMESTAMP),
                call.coercion().parseTime(call.env().setting("today")));
    return Expr.strict(
        Type.INTERVAL,
        List.of(later, call.time(call.count() - 1)),
        v -> Interval.between((LocalDateTime) v[0], (LocalDateTime) v[1]));
  }

  private static Expr add(Call call) throws SQLException {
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
    boolean wholeDays = interval.type().precision() != 0 && !env.isPostgres();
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

  private static Expr daysBetween(Call call, Type type) throws SQLException {
    return Expr.strict(type, List.of(call.time(0), call.time(1)), v -> day(v[0]) - day(v[1]));
  }

  private static long day(Object time) {
    return ((LocalDateTime) time).toLocalDate().toEpochDay();
  }

  /** H2 counts how many times the unit changes between the two. */
  private static Expr boundaries(Call call) throws SQLException {
    Interval unit = known(call.env(), Interval.of(1, call.word(0)));
    if (unit.days() > 1) {
      throw call.unsupported();
    }
    ToLongFunction<Object> index =
        value -> {
          LocalDateTime time = (LocalDateTime) value;
          return unit.months() != 0
              ? time.getLong(ChronoField.PROLEPTIC_MONTH) / unit.months()
              : Math.floorDiv(
                  day(time) * 86_400 + time.toLocalTime().toSecondOfDay(), unit.nominalSeconds());
        };
    return Expr.strict(
        Type.BIGINT,
        List.of(call.time(1), call.time(2)),
        v -> index.applyAsLong(v[1]) - index.applyAsLong(v[0]));
  }

  /** MariaDB counts the whole units that fit between the two. */
  private static Expr wholeUnits(Call call) throws SQLException {
    Interval unit = known(call.env(), Interval.of(1, call.word(0)));
    return Expr.strict(
        Type.of(TypeKind.BIGINT, 20, 0),
        List.of(call.time(1), call.time(2)),
        v -> {
          LocalDateTime from = (LocalDateTime) v[0];
          LocalDateTime to = (LocalDateTime) v[1];
          return unit.months() != 0
              ? Interval.between(to, from).months() / unit.months()
              : ChronoUnit.SECONDS.between(from, to) / unit.nominalSeconds();
        });
  }
}
