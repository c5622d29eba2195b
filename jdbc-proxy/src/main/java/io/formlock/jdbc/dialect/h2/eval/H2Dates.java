package io.formlock.jdbc.dialect.h2.eval;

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
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * H2's operators and functions of dates. It names months in its own locale, so those are refused.
 */
final class H2Dates implements DateRules {

  private static final List<String> JAVA =
      List.of(
          "yyyy", "uuuu", "yy", "uu", "MM", "MM", "dd", "dd", "HH", "HH", "mm", "mm", "ss", "ss");

  static void addTo(FunctionTable table) {
    DateFields fields =
        new DateFields(
            "SECOND ISODOW ISO_DAY_OF_WEEK ISOYEAR ISO_YEAR DECADE CENTURY ISO_WEEK WEEKOFYEAR",
            digits -> Type.INTEGER);
    table.add(
        "YEAR QUARTER MONTH DAY DAYOFMONTH DAYOFYEAR HOUR MINUTE SECOND", 1, 1, fields::named);
    table.add("DAY_OF_MONTH DAY_OF_YEAR ISO_DAY_OF_WEEK ISO_WEEK ISO_YEAR", 1, 1, fields::named);
    table.add("EXTRACT", 2, 2, fields::extract);
    table.add("DATE_TRUNC", 2, 2, call -> DateFields.truncate(call, false, TypeKind.DATE));
    table.add("LAST_DAY", 1, 1, DateFields::lastDay);
    table.add("DATEADD TIMESTAMPADD", 3, 3, DateArithmetic::add);
    table.add("DATEDIFF TIMESTAMPDIFF", 3, 3, H2Dates::boundaries);
    table.add("TO_CHAR", 2, 2, new DatePatterns(DatePatterns.TO_CHAR, false, true)::write);
    table.add("FORMATDATETIME", 2, 2, new DatePatterns(JAVA, false, false)::write);
  }

  @Override
  public @Nullable Expr apply(Call call) throws SQLException {
    Expr left = call.argument(0);
    Expr right = call.argument(1);
    boolean movesDate = left.kind() == TypeKind.DATE && right.kind() == TypeKind.INTERVAL;
    return DateArithmetic.scaledOrShifted(movesDate ? call.with(left, inWholeDays(right)) : call);
  }

  /** H2's operators leave a date a date, and drop what is less than a day. */
  private static Expr inWholeDays(Expr interval) {
    return interval.map(
        Type.of(TypeKind.INTERVAL, DateArithmetic.WHOLE_DAYS, 0),
        value -> {
          Interval given = (Interval) value;
          return new Interval(given.months(), given.days() + given.seconds() / 86_400, 0);
        });
  }

  /** H2 counts how many times the unit changes between the two. */
  private static Expr boundaries(Call call) throws SQLException {
    Interval unit = DateArithmetic.known(call.env(), Interval.of(1, call.word(0)));
    if (unit.days() > 1) {
      throw call.unsupported();
    }
    ToLongFunction<Object> index =
        value -> {
          LocalDateTime time = (LocalDateTime) value;
          return unit.months() != 0
              ? time.getLong(ChronoField.PROLEPTIC_MONTH) / unit.months()
              : Math.floorDiv(
                  DateArithmetic.day(time) * 86_400 + time.toLocalTime().toSecondOfDay(),
                  unit.nominalSeconds());
        };
    return Expr.strict(
        Type.BIGINT,
        List.of(call.time(1), call.time(2)),
        v -> index.applyAsLong(v[1]) - index.applyAsLong(v[0]));
  }
}
