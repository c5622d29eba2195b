package io.formlock.jdbc.value;

import io.formlock.format.Format;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * Finds what to search for in place of a value outside its format. NULL will not do, because {@code
 * <>} and {@code NOT IN} must still hold for every row.
 */
final class NoMatch {
  /** The longest filler that is worth sending in order to exceed a column's width. */
  private static final int MAX_FILLER = 65_536;

  private NoMatch() {}

  static String of(ProtectedColumn column) throws SQLException {
    Format format = column.format();
    Column.Type type = column.column().type();
    return candidates(format, ValueForm.of(type))
        .filter(each -> !format.acceptsStored(each) && !column.cipher().passes(each))
        .findFirst()
        .or(
            () ->
                Stream.of(type)
                    .filter(each -> each.isText() && each.width() < MAX_FILLER)
                    .map(each -> "?".repeat(each.width() + 1))
                    .findFirst())
        .orElseThrow(
            () ->
                Errors.invalidValue(
                    column.toString(),
                    "the search value is outside the format of field '%s', so no row can hold it"
                        .formatted(column.field().name()),
                    ""));
  }

  private static Stream<String> candidates(Format format, ValueForm form) {
    return switch (form) {
      case TEXT -> Stream.of("?", "!", "0", "?!0?!0?");
      case INTEGER, DECIMAL ->
          // The one nearest zero is the least likely to overflow a cast.
          Stream.concat(
                  Stream.of(BigDecimal.ONE.negate(), BigDecimal.ZERO),
                  bounds(format)
                      .map(BigDecimal::new)
                      .flatMap(n -> Stream.of(n.subtract(BigDecimal.ONE), n.add(BigDecimal.ONE))))
              .sorted(Comparator.comparing(BigDecimal::abs))
              .map(number -> format.canonical(number.toPlainString()));
      case DATE -> days(format).map(LocalDate::toString);
      case TIMESTAMP -> days(format).map(day -> format.canonical(day + " 00:00:00"));
      case BYTES ->
          Stream.of("00", "ff", "00".repeat(format.traits().stored().maxLength() % 256 + 1));
      case UUID, VENDOR -> Stream.empty();
    };
  }

  /** Days before and after the range, clear of the Julian gap and within every database's years. */
  private static Stream<LocalDate> days(Format format) {
    return bounds(format)
        .map(bound -> LocalDate.parse(bound.split(" ", 2)[0]))
        .flatMap(day -> Stream.of(day.minusDays(1), day.plusDays(1)))
        .filter(day -> day.getYear() >= 1 && day.getYear() <= 9999);
  }

  private static Stream<String> bounds(Format format) {
    return format.bounds().stream().flatMap(bounds -> Stream.of(bounds.min(), bounds.max()));
  }
}
