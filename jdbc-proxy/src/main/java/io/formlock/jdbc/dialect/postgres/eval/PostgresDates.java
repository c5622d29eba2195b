package io.formlock.jdbc.dialect.postgres.eval;

import io.formlock.jdbc.eval.Call;
import io.formlock.jdbc.eval.DateArithmetic;
import io.formlock.jdbc.eval.DateFields;
import io.formlock.jdbc.eval.DatePatterns;
import io.formlock.jdbc.eval.DateRules;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.FunctionTable;
import io.formlock.jdbc.eval.Interval;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's operators and functions of dates and intervals. */
final class PostgresDates implements DateRules {

  private static final DateFields FIELDS =
      new DateFields(
          "ISODOW ISO_DAY_OF_WEEK ISOYEAR ISO_YEAR DECADE CENTURY DOW WEEK",
          digits -> Type.INTEGER);
  private static final DatePatterns PATTERNS = new DatePatterns(DatePatterns.TO_CHAR, true, true);

  static void addTo(FunctionTable table) {
    table.add("EXTRACT DATE_PART", 2, 2, PostgresDates::extract);
    table.add("DATE_TRUNC", 2, 2, call -> DateFields.truncate(call, true, TypeKind.ZONED));
    table.add("DATE", 1, 1, DateFields::date);
    table.add("AGE", 1, 2, PostgresDates::age);
    table.add("MAKE_DATE", 3, 3, PostgresDates::makeDate);
    table.add("TO_CHAR", 2, 2, PATTERNS::write);
    table.add("TO_DATE", 2, 2, PATTERNS::read);
  }

  @Override
  public @Nullable Expr apply(Call call) throws SQLException {
    Expr moved = DateArithmetic.scaledOrShifted(call);
    if (moved != null || !call.name().equals("-")) {
      return moved;
    }
    TypeKind b = call.argument(1).kind();
    Expr left =
        call.argument(0).kind() == TypeKind.UNTYPED && b.isTemporal()
            ? call.coercion().to(Type.of(b), call.argument(0))
            : call.argument(0);
    Call both = call.with(left, call.argument(1));
    if (!left.kind().isTemporal() || !(b.isTemporal() || b == TypeKind.UNTYPED)) {
      return null;
    }
    return switch (left.kind().wider(b)) {
      case DATE -> DateArithmetic.daysBetween(both, Type.INTEGER);
      case TIMESTAMP -> gap(both);
      default -> null;
    };
  }

  private static Expr gap(Call call) throws SQLException {
    return Expr.strict(
        Type.INTERVAL,
        List.of(call.time(0), call.time(1)),
        v -> {
          Duration gap = Duration.between((LocalDateTime) v[1], (LocalDateTime) v[0]);
          return DateArithmetic.known(
              call.env(),
              gap.toNanosPart() != 0
                  ? null
                  : new Interval(0, gap.toSeconds() / 86_400, gap.toSeconds() % 86_400));
        });
  }

  private static Expr makeDate(Call call) throws SQLException {
    return Expr.strict(
        Type.DATE,
        call.converted("i"),
        v ->
            call.coercion()
                .parseTime(
                    String.format(Locale.ROOT, "%04d-%d-%d", (Long) v[0], (Long) v[1], (Long) v[2]))
                .toLocalDate());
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

  private static Expr extract(Call call) throws SQLException {
    boolean exact = call.name().equals("EXTRACT") && call.env().version() >= 14;
    return call.coercion()
        .to(
            exact ? Type.of(TypeKind.DECIMAL) : Type.DOUBLE,
            field(call, call.word(0).toUpperCase(Locale.ROOT)));
  }

  private static Expr field(Call call, String name) throws SQLException {
    Expr from = call.argument(1);
    if (from.kind() != TypeKind.INTERVAL) {
      return name.matches("EPOCH|SECOND") && call.time(1).kind() == TypeKind.TIMESTAMP
          ? seconds(call, 1, name.equals("EPOCH"))
          : FIELDS.extract(call);
    }
    return switch (name) {
      case "YEAR" -> from.map(Type.INTEGER, value -> ((Interval) value).months() / 12);
      case "MONTH" -> from.map(Type.INTEGER, value -> ((Interval) value).months() % 12);
      case "DAY" -> from.map(Type.INTEGER, value -> ((Interval) value).days());
      case "EPOCH" -> from.map(Type.of(TypeKind.DECIMAL), value -> seconds((Interval) value));
      default -> throw call.env().unsupported("this field of a date");
    };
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
}
