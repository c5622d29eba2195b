package io.formlock.jdbc.eval;

import java.time.LocalDateTime;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A length of time. Months and days are kept apart because their lengths vary. */
public record Interval(long months, long days, long seconds) {
  /** So many of a unit such as {@code YEAR} or {@code days}; null if the unit is not known. */
  public static @Nullable Interval of(long count, String unit) {
    return switch (unit.toUpperCase(Locale.ROOT)
        .replaceFirst("^SQL_TSI_", "")
        .replaceFirst("S$", "")) {
      case "YEAR" -> new Interval(Math.multiplyExact(count, 12), 0, 0);
      case "QUARTER" -> new Interval(Math.multiplyExact(count, 3), 0, 0);
      case "MONTH", "MON" -> new Interval(count, 0, 0);
      case "WEEK" -> new Interval(0, Math.multiplyExact(count, 7), 0);
      case "DAY" -> new Interval(0, count, 0);
      case "HOUR" -> new Interval(0, 0, Math.multiplyExact(count, 3600));
      case "MINUTE", "MIN" -> new Interval(0, 0, Math.multiplyExact(count, 60));
      case "SECOND", "SEC" -> new Interval(0, 0, count);
      default -> null;
    };
  }

  /** Reads PostgreSQL's {@code 1 year 2 days}; null for any other spelling. */
  static @Nullable Interval parse(String text) {
    Matcher part = Pattern.compile("\\G\\s*([+-]?\\d{1,9})\\s*([A-Za-z]+)\\s*").matcher(text);
    Interval sum = new Interval(0, 0, 0);
    while (part.find()) {
      Interval next = of(Long.parseLong(part.group(1)), part.group(2));
      if (next == null) {
        return null;
      }
      sum = sum.plus(next);
      if (part.end() == text.length()) {
        return sum;
      }
    }
    return null;
  }

  /** PostgreSQL's {@code age}, which borrows the days of the earlier date's month. */
  public static Interval between(LocalDateTime later, LocalDateTime earlier) {
    if (later.isBefore(earlier)) {
      return between(earlier, later).times(-1);
    }
    long nanos = later.toLocalTime().toNanoOfDay() - earlier.toLocalTime().toNanoOfDay();
    long days = later.getDayOfMonth() - earlier.getDayOfMonth() - (nanos < 0 ? 1L : 0L);
    long months =
        12L * (later.getYear() - earlier.getYear())
            + later.getMonthValue()
            - earlier.getMonthValue();
    if (days < 0) {
      days += earlier.toLocalDate().lengthOfMonth();
      months--;
    }
    return new Interval(months, days, Math.floorMod(Math.floorDiv(nanos, 1_000_000_000L), 86_400L));
  }

  Interval plus(Interval other) {
    return new Interval(months + other.months, days + other.days, seconds + other.seconds);
  }

  public Interval times(long factor) {
    return new Interval(
        Math.multiplyExact(months, factor),
        Math.multiplyExact(days, factor),
        Math.multiplyExact(seconds, factor));
  }

  LocalDateTime after(LocalDateTime start) {
    return start.plusMonths(months).plusDays(days).plusSeconds(seconds);
  }

  /** PostgreSQL compares intervals as if every month had 30 days. */
  public long nominalSeconds() {
    return (months * 30 + days) * 86_400 + seconds;
  }
}
