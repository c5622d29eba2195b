package io.formlock.jdbc.eval;

import static io.formlock.jdbc.eval.Functions.ALL;
import static io.formlock.jdbc.eval.Functions.H2;
import static io.formlock.jdbc.eval.Functions.H2_MY;
import static io.formlock.jdbc.eval.Functions.MY;
import static io.formlock.jdbc.eval.Functions.PG;
import static io.formlock.jdbc.eval.Functions.PG_H2;
import static io.formlock.jdbc.eval.Functions.PG_MY;

import io.formlock.jdbc.sql.lex.Product;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/**
 * Functions that take a date apart. Those that depend on a locale's weeks or names are left out.
 */
final class DateFields {
  /** How to read a field, and how many digits MariaDB allows it. */
  private record Field(Set<Product> dialects, int digits, ToLongFunction<LocalDateTime> read) {}

  private static final Map<String, Field> FIELDS = new HashMap<>();

  static {
    field(ALL, "YEAR", 4, LocalDateTime::getYear);
    field(ALL, "QUARTER", 1, time -> time.get(IsoFields.QUARTER_OF_YEAR));
    field(ALL, "MONTH", 2, LocalDateTime::getMonthValue);
    field(ALL, "DAY DAYOFMONTH DAY_OF_MONTH", 2, LocalDateTime::getDayOfMonth);
    field(ALL, "DOY DAYOFYEAR DAY_OF_YEAR", 3, LocalDateTime::getDayOfYear);
    field(ALL, "HOUR", 2, LocalDateTime::getHour);
    field(ALL, "MINUTE", 2, LocalDateTime::getMinute);
    field(H2_MY, "SECOND", 2, LocalDateTime::getSecond);
    field(PG_H2, "ISODOW ISO_DAY_OF_WEEK", 1, time -> time.getDayOfWeek().getValue());
    field(PG_H2, "ISOYEAR ISO_YEAR", 4, time -> time.get(IsoFields.WEEK_BASED_YEAR));
    field(PG_H2, "DECADE", 3, time -> time.getYear() / 10);
    field(PG_H2, "CENTURY", 2, time -> (time.getYear() + 99) / 100);
    field(PG, "DOW", 1, time -> time.getDayOfWeek().getValue() % 7);
    field(PG, "WEEK", 2, time -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
    field(H2_MY, "ISO_WEEK WEEKOFYEAR", 2, time -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
    field(MY, "DAYOFWEEK", 1, time -> time.getDayOfWeek().getValue() % 7 + 1);
    field(MY, "WEEKDAY", 1, time -> time.getDayOfWeek().getValue() - 1);
    field(MY, "YEAR_MONTH", 6, time -> time.getYear() * 100L + time.getMonthValue());
  }

  private DateFields() {}

  private static void field(
      Set<Product> dialects, String names, int digits, ToLongFunction<LocalDateTime> read) {
    for (String name : names.split(" ", -1)) {
      FIELDS.put(name, new Field(dialects, digits, read));
    }
  }

  static void define(Functions functions) {
    Functions.Body named = call -> extract(call, call.name(), 0);
    functions.add(
        H2_MY, "YEAR QUARTER MONTH DAY DAYOFMONTH DAYOFYEAR HOUR MINUTE SECOND", 1, 1, named);
    functions.add(H2, "DAY_OF_MONTH DAY_OF_YEAR ISO_DAY_OF_WEEK ISO_WEEK ISO_YEAR", 1, 1, named);
    functions.add(MY, "DAYOFWEEK WEEKDAY WEEKOFYEAR", 1, 1, named);
    functions.add(ALL, "EXTRACT", 2, 2, call -> extract(call, call.word(0), 1));
    functions.add(PG, "DATE_PART", 2, 2, call -> extract(call, call.word(0), 1));
    functions.add(PG_H2, "DATE_TRUNC", 2, 2, DateFields::truncate);
    functions.add(PG_MY, "DATE", 1, 1, call -> call.coercion().to(Type.DATE, call.argument(0)));
    functions.add(
        H2_MY,
        "LAST_DAY",
        1,
        1,
        call ->
            call.time(0)
                .map(
                    Type.DATE,
                    time ->
                        ((LocalDateTime) time)
                            .toLocalDate()
                            .with(TemporalAdjusters.lastDayOfMonth())));
  }

  private static Expr extract(Call call, String unit, int index) throws SQLException {
    Environment env = call.env();
    String name = unit.toUpperCase(Locale.ROOT);
    Field field = FIELDS.get(name);
    Expr whole;
    if (call.argument(index).kind() == TypeKind.INTERVAL
        && env.isPostgres()
        && name.matches("YEAR|MONTH|DAY")) {
      whole =
          call.argument(index)
              .map(
                  Type.INTEGER,
                  value -> {
                    Interval interval = (Interval) value;
                    return name.equals("DAY")
                        ? interval.days()
                        : name.equals("YEAR") ? interval.months() / 12 : interval.months() % 12;
                  });
    } else if (call.argument(index).kind() == TypeKind.INTERVAL
        && env.isPostgres()
        && name.equals("EPOCH")) {
      whole =
          call.argument(index).map(Type.of(TypeKind.DECIMAL), value -> seconds((Interval) value));
    } else if (env.isPostgres()
        && name.matches("EPOCH|SECOND")
        && call.time(index).kind() == TypeKind.TIMESTAMP) {
      whole = seconds(call, index, name.equals("EPOCH"));
    } else if (field != null && field.dialects().contains(env.product())) {
      Type type = env.isMysql() ? Type.of(TypeKind.INTEGER, field.digits(), 0) : Type.INTEGER;
      whole = call.time(index).map(type, time -> field.read().applyAsLong((LocalDateTime) time));
    } else {
      throw env.unsupported("this field of a date");
    }
    if (!env.isPostgres()) {
      return whole;
    }
    boolean exact = call.name().equals("EXTRACT") && env.version() >= 14;
    return call.coercion().to(exact ? Type.of(TypeKind.DECIMAL) : Type.DOUBLE, whole);
  }

  /** PostgreSQL's seconds, of the minute or since 1970. A timestamp's come with six places. */
  private static Expr seconds(Call call, int index, boolean sinceEpoch) throws SQLException {
    int places = call.argument(index).kind() == TypeKind.DATE ? 0 : 6;
    return call.time(index)
        .map(
            Type.of(TypeKind.DECIMAL),
            value -> {
              LocalDateTime time = (LocalDateTime) value;
              long whole = sinceEpoch ? time.toEpochSecond(ZoneOffset.UTC) : time.getSecond();
              return BigDecimal.valueOf(whole)
                  .add(BigDecimal.valueOf(time.getNano(), 9))
                  .setScale(places, RoundingMode.HALF_UP);
            });
  }

  /** PostgreSQL counts 365.25 days in an interval's year, and 30 in its month. */
  private static BigDecimal seconds(Interval interval) {
    long quarterDays =
        interval.months() / 12 * 1461 + (interval.months() % 12 * 30 + interval.days()) * 4;
    return BigDecimal.valueOf(quarterDays * 21_600 + interval.seconds())
        .setScale(6, RoundingMode.UNNECESSARY);
  }

  private static Expr truncate(Call call) throws SQLException {
    boolean postgres = call.env().isPostgres();
    UnaryOperator<LocalDateTime> start =
        switch (call.word(0).toUpperCase(Locale.ROOT)) {
          case "YEAR" -> time -> midnight(time).withDayOfYear(1);
          case "QUARTER" -> time -> midnight(time).with(IsoFields.DAY_OF_QUARTER, 1);
          case "MONTH" -> time -> midnight(time).withDayOfMonth(1);
          case "WEEK" -> postgres ? time -> midnight(time).with(ChronoField.DAY_OF_WEEK, 1) : null;
          case "DAY" -> DateFields::midnight;
          case "HOUR" -> time -> time.truncatedTo(ChronoUnit.HOURS);
          case "MINUTE" -> time -> time.truncatedTo(ChronoUnit.MINUTES);
          default -> null;
        };
    Type from = call.argument(1).type();
    if (start == null || !from.kind().isTemporal()) {
      throw call.unsupported();
    }
    // PostgreSQL gives a date the session's zone first.
    Type type =
        Type.of(
            postgres && from.kind() == TypeKind.DATE ? TypeKind.ZONED : from.kind(),
            0,
            from.scale());
    return call.coercion()
        .to(
            type,
            call.time(1)
                .map(Type.of(TypeKind.TIMESTAMP), time -> start.apply((LocalDateTime) time)));
  }

  private static LocalDateTime midnight(LocalDateTime time) {
    return time.truncatedTo(ChronoUnit.DAYS);
  }
}
