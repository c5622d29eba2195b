package io.formlock.operations.csv;

import io.formlock.FormlockException;
import io.formlock.InvalidValueException;
import io.formlock.format.Format;
import io.formlock.format.ValueType;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts between a file's spelling of a number, date or timestamp and the field's own. */
final class CellSpelling {
  /** Spellings that only one date can have. Day and month as two numbers with a slash are not. */
  private static final List<DateTimeFormatter> UNAMBIGUOUS_DATES =
      Stream.of(
              "uuuu-M-d",
              "uuuu/M/d",
              "uuuu.M.d",
              "d MMM uuuu",
              "d MMMM uuuu",
              "d-MMM-uuuu",
              "MMM d[,] uuuu",
              "MMMM d[,] uuuu",
              "uuuu-M-d[ ]['T']00:00[:00]")
          .map(CellSpelling::formatter)
          .toList();

  private final Format format;
  private final NumberSpelling numbers;
  private final @Nullable DateTimeFormatter pattern;

  CellSpelling(Format format, Direction direction, CsvDialect dialect, CsvOptions options) {
    this.format = format;
    numbers = new NumberSpelling(format, direction, dialect, options);
    String datePattern = options.datePattern();
    pattern = datePattern == null ? null : formatter(datePattern);
    if (pattern != null && direction == Direction.ENCRYPT) {
      checkLossless(pattern);
    }
  }

  /** The value that a cell of the given type stands for. */
  String read(String cell, ValueType type) {
    return switch (type) {
      case TEXT -> cell;
      case BYTES -> cell.toLowerCase(Locale.ROOT);
      case INTEGER, DECIMAL -> numbers.read(cell);
      case DATE, TIMESTAMP ->
          pattern != null ? byPattern(pattern, cell, type) : withoutPattern(cell, type);
    };
  }

  /** The cell for a value of the given type. */
  String write(String value, ValueType type) {
    if (type == ValueType.DECIMAL || type == ValueType.INTEGER) {
      return numbers.write(value);
    }
    if (pattern == null || (type != ValueType.DATE && type != ValueType.TIMESTAMP)) {
      return value;
    }
    String cell =
        pattern.format(
            type == ValueType.DATE
                ? LocalDate.parse(value).atStartOfDay()
                : LocalDateTime.parse(value.replace(' ', 'T')));
    if (!byPattern(pattern, cell, type).equals(value)) {
      throw new InvalidValueException(
          "--date-format cannot spell the result in full; it needs a four-digit year, and the"
              + " seconds and fraction that the field has");
    }
    return cell;
  }

  private String byPattern(DateTimeFormatter formatter, String cell, ValueType type) {
    try {
      TemporalAccessor parsed = formatter.parse(cell);
      if (type == ValueType.TIMESTAMP) {
        LocalDateTime time = LocalDateTime.from(parsed);
        return format.canonical(
            DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' '));
      }
      if (parsed.isSupported(ChronoField.NANO_OF_DAY)
          && parsed.getLong(ChronoField.NANO_OF_DAY) > 0) {
        throw new InvalidValueException("the cell has a time of day, but the field is a date");
      }
      return LocalDate.from(parsed).toString();
    } catch (DateTimeException e) { // Its message quotes the cell.
      throw new InvalidValueException("the cell is not spelled as --date-format says");
    }
  }

  private String withoutPattern(String cell, ValueType type) {
    String value = format.canonical(cell);
    if (value.length() >= 10 && value.charAt(4) == '-' && format.accepts(value)) {
      return value;
    }
    Optional<String> date =
        type == ValueType.DATE
            ? UNAMBIGUOUS_DATES.stream().flatMap(each -> date(each, cell).stream()).findFirst()
            : Optional.empty();
    if (date.isEmpty() && !cell.matches("\\d{4}-\\d\\d-\\d\\d.*")) {
      throw new InvalidValueException(
          "the date is not spelled year-month-day; say how it is, as in --date-format dd/MM/yyyy");
    }
    return date.orElse(value);
  }

  private static Optional<String> date(DateTimeFormatter formatter, String cell) {
    try {
      return formatter.parseUnresolved(cell, new ParsePosition(0)) == null
          ? Optional.empty()
          : Optional.of(LocalDate.parse(cell, formatter).toString());
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** Refuses a pattern with a part that would be read and then dropped. */
  private static void checkLossless(DateTimeFormatter formatter) {
    LocalDateTime midnight = LocalDate.EPOCH.atStartOfDay();
    try {
      String afternoon = formatter.format(midnight.withHour(13).withMinute(14).withSecond(15));
      if (afternoon.equals(formatter.format(midnight))
          || formatter.parse(afternoon).isSupported(ChronoField.NANO_OF_DAY)) {
        return;
      }
    } catch (DateTimeException e) {
      throw new FormlockException("--date-format cannot have a time zone or an offset", e);
    }
    throw new FormlockException(
        "--date-format has only part of a time of day; MM is the month, mm the minute, and HH the hour from 0 to 23");
  }

  private static DateTimeFormatter formatter(String pattern) {
    if (!pattern.matches(".*(yyyy|uuuu).*")) {
      throw new FormlockException("--date-format needs a four-digit year, written yyyy");
    }
    try {
      return new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern(pattern)
          .parseDefaulting(ChronoField.ERA, 1)
          .toFormatter(Locale.ENGLISH)
          .withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException e) {
      throw new FormlockException("--date-format is not a java.time pattern: " + e.getMessage(), e);
    }
  }
}
