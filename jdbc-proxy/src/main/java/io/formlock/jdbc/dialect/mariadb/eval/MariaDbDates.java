package io.formlock.jdbc.dialect.mariadb.eval;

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
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** MariaDB's operators and functions of dates. */
final class MariaDbDates implements DateRules {

  private static final List<String> DATE_FORMAT =
      List.of(
          "%Y",
          "uuuu",
          "%y",
          "uu",
          "%m",
          "MM",
          "%c",
          "M",
          "%d",
          "dd",
          "%e",
          "d",
          "%j",
          "DDD",
          "%H",
          "HH",
          "%i",
          "mm",
          "%s",
          "ss",
          "%S",
          "ss",
          "%T",
          "HH:mm:ss",
          "%M",
          "MMMM",
          "%b",
          "MMM",
          "%W",
          "EEEE",
          "%a",
          "EEE");

  /** Takes the type of an integer of so many digits. */
  static void addTo(FunctionTable table, IntFunction<Type> integer) {
    DateFields fields =
        new DateFields("SECOND ISO_WEEK WEEKOFYEAR DAYOFWEEK WEEKDAY YEAR_MONTH", integer);
    table.add(
        "YEAR QUARTER MONTH DAY DAYOFMONTH DAYOFYEAR HOUR MINUTE SECOND", 1, 1, fields::named);
    table.add("DAYOFWEEK WEEKDAY WEEKOFYEAR", 1, 1, fields::named);
    table.add("EXTRACT", 2, 2, fields::extract);
    table.add("DATE", 1, 1, DateFields::date);
    table.add("LAST_DAY", 1, 1, DateFields::lastDay);
    table.add("DATE_ADD ADDDATE", 2, 2, call -> DateArithmetic.shift(call, 1));
    table.add("DATE_SUB SUBDATE", 2, 2, call -> DateArithmetic.shift(call, -1));
    table.add("TIMESTAMPADD", 3, 3, DateArithmetic::add);
    table.add("DATEDIFF", 2, 2, call -> DateArithmetic.daysBetween(call, integer.apply(8)));
    table.add("TIMESTAMPDIFF", 3, 3, MariaDbDates::wholeUnits);
    table.add(
        "TO_DAYS",
        1,
        1,
        call ->
            call.time(0)
                .map(
                    integer.apply(6),
                    time -> DateArithmetic.day(time) - LocalDate.of(0, 1, 1).toEpochDay()));
    table.add("DATE_FORMAT", 2, 2, call -> patterns(call).write(call));
    table.add("MONTHNAME", 1, 1, call -> patterns(call).write(withPattern(call, "%M")));
    table.add("DAYNAME", 1, 1, call -> patterns(call).write(withPattern(call, "%W")));
    table.add("STR_TO_DATE", 2, 2, call -> patterns(call).read(call));
    table.add("TO_CHAR", 2, 2, new DatePatterns(DatePatterns.TO_CHAR, false, false)::write);
  }

  @Override
  public @Nullable Expr apply(Call call) throws SQLException {
    TypeKind start = call.argument(0).kind();
    boolean moves =
        !call.name().equals("*")
            && call.argument(1).kind() == TypeKind.INTERVAL
            && (start.isTemporal() || start.isText());
    return moves ? DateArithmetic.shift(call, call.name().equals("-") ? -1 : 1) : null;
  }

  /** The session is asked for its language only if the pattern may have a name. */
  private static DatePatterns patterns(Call call) throws SQLException {
    boolean names = call.count() == 1 || call.word(1).matches("(?s).*%[MbWa].*");
    return new DatePatterns(DATE_FORMAT, names && call.env().setting("english").equals("1"), false);
  }

  private static Call withPattern(Call call, String pattern) {
    return call.with(call.argument(0), Expr.constant(Type.of(TypeKind.UNTYPED), pattern));
  }

  /** MariaDB counts the whole units that fit between the two. */
  private static Expr wholeUnits(Call call) throws SQLException {
    Interval unit = DateArithmetic.known(call.env(), Interval.of(1, call.word(0)));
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
