package io.formlock.jdbc.eval;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/**
 * Functions that take a date apart. Those that depend on a locale's weeks or names are left out.
 */
public final class DateFields {
  /** How to read a field, and the most digits that it has. */
  private record Field(int digits, ToLongFunction<LocalDateTime> read) {}

  private static final Map<String, Field> FIELDS = new HashMap<>();

  static {
    field("YEAR", 4, LocalDateTime::getYear);
    field("QUARTER", 1, time -> time.get(IsoFields.QUARTER_OF_YEAR));
    field("MONTH", 2, LocalDateTime::getMonthValue);
    field("DAY DAYOFMONTH DAY_OF_MONTH", 2, LocalDateTime::getDayOfMonth);
    field("DOY DAYOFYEAR DAY_OF_YEAR", 3, LocalDateTime::getDayOfYear);
    field("HOUR", 2, LocalDateTime::getHour);
    field("MINUTE", 2, LocalDateTime::getMinute);
    field("SECOND", 2, LocalDateTime::getSecond);
    field("ISODOW ISO_DAY_OF_WEEK", 1, time -> time.getDayOfWeek().getValue());
    field("ISOYEAR ISO_YEAR", 4, time -> time.get(IsoFields.WEEK_BASED_YEAR));
    field("DECADE", 3, time -> time.getYear() / 10);
    field("CENTURY", 2, time -> (time.getYear() + 99) / 100);
    field("DOW", 1, time -> time.getDayOfWeek().getValue() % 7);
    field("WEEK", 2, time -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
    field("ISO_WEEK WEEKOFYEAR", 2, time -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
    field("DAYOFWEEK", 1, time -> time.getDayOfWeek().getValue() % 7 + 1);
    field("WEEKDAY", 1, time -> time.getDayOfWeek().getValue() - 1);
    field("YEAR_MONTH", 6, time -> time.getYear() * 100L + time.getMonthValue());
  }

  private final Set<String> known;
  private final IntFunction<Type> type;

  /**
   * One database's fields.
   *
   * @param more the names of those that it has beside the usual ones, which spaces separate
   * @param type the type of a field of so many digits
   */
  public DateFields(String more, IntFunction<Type> type) {
    this.known =
        Set.of(
            ("YEAR QUARTER MONTH DAY DAYOFMONTH DAY_OF_MONTH DOY DAYOFYEAR DAY_OF_YEAR HOUR MINUTE "
                    + more)
                .split(" ", -1));
    this.type = type;
  }

  /** A call that is named after a field. */
  public Expr named(Call call) throws SQLException {
    return extract(call, call.name(), 0);
  }

  /** A call whose first argument names a field of the second. */
  public Expr extract(Call call) throws SQLException {
    return extract(call, call.word(0).toUpperCase(Locale.ROOT), 1);
  }

  private Expr extract(Call call, String name, int index) throws SQLException {
    Field field = known.contains(name) ? FIELDS.get(name) : null;
    if (field == null) {
      throw call.env().unsupported("this field of a date");
    }
    return call.time(index)
        .map(type.apply(field.digits()), time -> field.read().applyAsLong((LocalDateTime) time));
  }

  public static Expr date(Call call) throws SQLException {
    return call.coercion().to(Type.DATE, call.argument(0));
  }

  public static Expr lastDay(Call call) throws SQLException {
    return call.time(0)
        .map(
            Type.DATE,
            time -> ((LocalDateTime) time).toLocalDate().with(TemporalAdjusters.lastDayOfMonth()));
  }

  private static void field(String names, int digits, ToLongFunction<LocalDateTime> read) {
    for (String name : names.split(" ", -1)) {
      FIELDS.put(name, new Field(digits, read));
    }
  }

  /**
   * DATE_TRUNC.
   *
   * @param isoWeeks whether a week is known to begin on Monday
   * @param ofDate the kind of the result for a date
   */
  public static Expr truncate(Call call, boolean isoWeeks, TypeKind ofDate) throws SQLException {
    UnaryOperator<LocalDateTime> start =
        switch (call.word(0).toUpperCase(Locale.ROOT)) {
          case "YEAR" -> time -> midnight(time).withDayOfYear(1);
          case "QUARTER" -> time -> midnight(time).with(IsoFields.DAY_OF_QUARTER, 1);
          case "MONTH" -> time -> midnight(time).withDayOfMonth(1);
          case "WEEK" -> isoWeeks ? time -> midnight(time).with(ChronoField.DAY_OF_WEEK, 1) : null;
          case "DAY" -> DateFields::midnight;
          case "HOUR" -> time -> time.truncatedTo(ChronoUnit.HOURS);
          case "MINUTE" -> time -> time.truncatedTo(ChronoUnit.MINUTES);
          default -> null;
        };
    Type from = call.argument(1).type();
    if (start == null || !from.kind().isTemporal()) {
      throw call.unsupported();
    }

    Type type = Type.of(from.kind() == TypeKind.DATE ? ofDate : from.kind(), 0, from.scale());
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
