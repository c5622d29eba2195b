package io.formlock.jdbc.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The conversions between Java types that JDBC drivers make for their getters and setters. */
public final class Conversions {
  /** More digits than any column holds; a number like 1e999999999 must not be spelt out. */
  private static final int MAX_DIGITS = 1000;

  private static final int UUID_BYTES = 16;

  private static final DateTimeFormatter TYPED_TIMESTAMP =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-M-d[[ ]['T']H:mm[:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .optionalEnd()
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  /** A date as 20200131 or 2020/01/31. */
  private static final Pattern OTHER_DATE =
      Pattern.compile("^(\\d{4})(/?)(\\d\\d)\\2(\\d\\d)(?!\\d)");

  private static final Map<Class<?>, Function<Object, Object>> TO =
      Map.ofEntries(
          entry(String.class, Conversions::text),
          entry(byte[].class, value -> text(value).getBytes(UTF_8)),
          entry(Boolean.class, Conversions::truth),
          entry(Character.class, value -> text(value).charAt(0)),
          entry(Byte.class, value -> whole(value).byteValueExact()),
          entry(Short.class, value -> whole(value).shortValueExact()),
          entry(Integer.class, value -> whole(value).intValueExact()),
          entry(Long.class, value -> whole(value).longValueExact()),
          entry(BigInteger.class, value -> whole(value).toBigIntegerExact()),
          entry(BigDecimal.class, Conversions::number),
          entry(Float.class, value -> number(value).floatValue()),
          entry(Double.class, value -> number(value).doubleValue()),
          entry(UUID.class, Conversions::uuid),
          entry(LocalDateTime.class, Conversions::dateTime),
          entry(LocalDate.class, value -> dateTime(value).toLocalDate()),
          entry(LocalTime.class, Conversions::time),
          entry(Timestamp.class, value -> Timestamp.valueOf(dateTime(value))),
          entry(Date.class, value -> Date.valueOf(dateTime(value).toLocalDate())),
          entry(
              Time.class,
              value -> new Time(Timestamp.valueOf(time(value).atDate(LocalDate.EPOCH)).getTime())),
          entry(
              Calendar.class,
              value ->
                  new Calendar.Builder().setInstant(Timestamp.valueOf(dateTime(value))).build()),
          entry(java.util.Date.class, value -> Timestamp.valueOf(dateTime(value))),
          entry(ZonedDateTime.class, Conversions::zoned),
          entry(OffsetDateTime.class, value -> zoned(value).toOffsetDateTime()),
          entry(java.time.Instant.class, value -> zoned(value).toInstant()));

  private static final Map<Class<?>, Class<?>> BOXES =
      Map.of(
          boolean.class, Boolean.class,
          byte.class, Byte.class,
          short.class, Short.class,
          int.class, Integer.class,
          long.class, Long.class,
          float.class, Float.class,
          double.class, Double.class);

  private Conversions() {}

  /** The value as another type, or null if it has no such form. */
  @SuppressWarnings("unchecked") // A primitive's class stands for its box.
  public static <T> @Nullable T convert(Object value, Class<T> type) {
    if (type.isInstance(value)) {
      return type.cast(value);
    }
    Function<Object, Object> conversion = TO.get(BOXES.getOrDefault(type, type));
    try {
      return conversion == null ? null : (T) conversion.apply(value);
    } catch (IllegalArgumentException
        | ArithmeticException
        | DateTimeException
        | IndexOutOfBoundsException quotesTheValue) {
      return null;
    }
  }

  /** The value as databases print it. */
  public static String text(Object value) {
    if (value instanceof BigDecimal number) {
      return number(number).toPlainString();
    } else if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
    } else if (value instanceof Timestamp time) {
      return text(time.toLocalDateTime());
    }
    return value instanceof byte[] bytes ? new String(bytes, UTF_8) : value.toString();
  }

  private static BigDecimal number(Object value) {
    if (value instanceof Long || value instanceof Integer) {
      return BigDecimal.valueOf(((Number) value).longValue());
    } else if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    BigDecimal number = value instanceof BigDecimal given ? given : parseNumber(text(value));
    if (number.precision() > MAX_DIGITS || Math.abs((long) number.scale()) > MAX_DIGITS) {
      throw new ArithmeticException();
    }
    return number;
  }

  private static BigDecimal parseNumber(String text) {
    if (text.length() > MAX_DIGITS) {
      throw new ArithmeticException();
    }
    return new BigDecimal(text.strip());
  }

  private static BigDecimal whole(Object value) {
    return number(value).setScale(0, RoundingMode.DOWN);
  }

  private static UUID uuid(Object value) {
    ByteBuffer bytes =
        ByteBuffer.wrap(
            value instanceof byte[] given && given.length == UUID_BYTES
                ? given
                : HexFormat.of().parseHex(text(value).strip().replace("-", "")));
    if (bytes.remaining() != UUID_BYTES) {
      throw new IllegalArgumentException();
    }
    return new UUID(bytes.getLong(), bytes.getLong());
  }

  private static boolean truth(Object value) {
    return switch (text(value).strip().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "on" -> true;
      case "false", "f", "no", "n", "off" -> false;
      default -> number(value).signum() != 0;
    };
  }

  @SuppressWarnings("JavaUtilDate") // Applications pass one.
  private static LocalDateTime dateTime(Object value) {
    if (value instanceof LocalDateTime time) {
      return time;
    } else if (value instanceof LocalDate day) {
      return day.atStartOfDay();
    } else if (value instanceof Date day) {
      return day.toLocalDate().atStartOfDay();
    } else if (value instanceof Timestamp time) {
      return time.toLocalDateTime();
    } else if (value instanceof java.util.Date instant) {
      return new Timestamp(instant.getTime()).toLocalDateTime();
    } else if (value instanceof CharSequence text) {
      return LocalDateTime.parse(
          OTHER_DATE.matcher(text.toString().strip()).replaceFirst("$1-$3-$4"), TYPED_TIMESTAMP);
    }
    // Which wall-clock time an instant becomes differs between drivers and sessions.
    throw new IllegalArgumentException();
  }

  private static LocalTime time(Object value) {
    return value instanceof LocalTime time ? time : dateTime(value).toLocalTime();
  }

  private static ZonedDateTime zoned(Object value) {
    return value instanceof OffsetDateTime time
        ? time.toZonedDateTime()
        : dateTime(value).atZone(ZoneId.systemDefault());
  }
}
