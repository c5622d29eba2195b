package io.formlock.jdbc.value;

import io.formlock.format.Traits;
import io.formlock.jdbc.dialect.Conversions;
import io.formlock.jdbc.dialect.TimeRounding;
import io.formlock.jdbc.dialect.ValueHabit;
import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Turns a Java value into its format's canonical string, coercing it as the database would for a
 * column of this type. A coercion on which the databases disagree is refused.
 */
final class CanonicalText {
  private static final int NANO_DIGITS = 9;

  private final ProtectedColumn column;
  private final ValueRules rules;
  private final TimeRounding times;
  private final ValueForm storedForm;
  private final ValueForm plainForm;

  /** The digits after the point that the database would keep of a plaintext. */
  private final int scale;

  CanonicalText(ProtectedColumn column, ValueRules rules, TimeRounding times) {
    Traits traits = column.format().traits();
    Column.Type type = column.column().type();
    boolean sameType = traits.plain().type() == traits.stored().type();
    this.column = column;
    this.rules = rules;
    this.times = times;
    this.storedForm = ValueForm.of(type);
    this.plainForm = sameType ? storedForm : ValueForm.of(traits.plain().type());
    this.scale =
        sameType && type.width() != Column.UNLIMITED ? type.scale() : scaleOf(type, traits);
  }

  private static int scaleOf(Column.Type type, Traits traits) {
    return switch (ValueForm.of(type)) {
      case TIMESTAMP -> type.scale();
      case INTEGER -> 0;
      case DECIMAL -> Integer.MAX_VALUE; // An unbounded NUMERIC rounds nothing.
      default -> traits.plain().scale();
    };
  }

  /** The type of the column itself. */
  ValueForm storedForm() {
    return storedForm;
  }

  /** The type that the application sees. It differs if the field has an output format. */
  ValueForm plainForm() {
    return plainForm;
  }

  /** The value as the column would hold it, its excess digits gone. */
  String rounded(Object value) throws SQLException {
    return switch (plainForm) {
      case TEXT, VENDOR -> assignedText(value);
      case INTEGER, DECIMAL -> {
        BigDecimal number = as(value, BigDecimal.class);
        int kept = plainForm == ValueForm.INTEGER ? 0 : scale;
        yield canonical(
            number.scale() > kept ? number.setScale(kept, rounding(value, number)) : number);
      }
      case DATE ->
          (times == TimeRounding.ROUND_DATES_TOO
                  ? round(parsed(value), 0).toLocalDate()
                  : as(value, LocalDate.class))
              .toString();
      case TIMESTAMP -> canonical(round(parsed(value), scale));
      case BYTES -> HexFormat.of().formatHex(as(value, byte[].class));
      case UUID -> as(value, UUID.class).toString();
    };
  }

  /** The stored value that equals this one, or null if the column's type has none. */
  @Nullable String exact(Object value) throws SQLException {
    if (plainForm != ValueForm.TEXT
        && rules.has(ValueHabit.HAS_ZERO_DATES)
        && value instanceof String text
        && text.startsWith("0000-00-00")) {
      return null;
    }
    return switch (plainForm) {
      case TEXT, VENDOR -> text(value);
      case INTEGER, DECIMAL -> canonical(as(value, BigDecimal.class));
      case DATE -> {
        LocalDateTime time = as(value, LocalDateTime.class);
        if (time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
          yield time.toLocalDate().toString();
        } else if (rules.has(ValueHabit.MAY_DROP_TIME_OF_DAY)) {

          throw Errors.wrongType(
              column.toString(), "a date is compared with a time of day", "Pass a date.");
        }
        yield null;
      }
      case TIMESTAMP -> canonical(parsed(value));
      case BYTES, UUID -> rounded(value);
    };
  }

  /** A plaintext in canonical form as a Java value of the type that the application sees. */
  Object parse(String plain) {
    return new Ciphertext(plain, plainForm, rules).typed();
  }

  /** The canonical spelling of a number or a timestamp. */
  String canonical(Object value) {
    return column.format().canonical(Conversions.text(value));
  }

  /** Each database has its own way from a floating-point half to an integer. */
  private RoundingMode rounding(Object value, BigDecimal number) {
    if (plainForm != ValueForm.INTEGER || !(value instanceof Double || value instanceof Float)) {
      return RoundingMode.HALF_UP;
    }
    return rules.floatRounding(number.signum() < 0);
  }

  /** A time as the database reads it, before it meets a column. */
  private LocalDateTime parsed(Object value) throws SQLException {
    return round(as(value, LocalDateTime.class), rules.fractionDigits());
  }

  private LocalDateTime round(LocalDateTime time, int digits) {
    long unit = BigInteger.TEN.pow(NANO_DIGITS - Math.min(digits, NANO_DIGITS)).longValue();
    long excess = time.get(ChronoField.NANO_OF_SECOND) % unit;
    boolean up = times != TimeRounding.TRUNCATE && excess * 2 >= unit;
    return time.plusNanos(up ? unit - excess : -excess);
  }

  /** Assigning to a text column prints a number or a date; comparing would parse the column. */
  private String assignedText(Object value) throws SQLException {
    boolean printsAlike =
        value instanceof LocalDate
            || (value instanceof Number && !(value instanceof Double || value instanceof Float));
    return printsAlike ? as(value, String.class) : text(value);
  }

  private String text(Object value) throws SQLException {
    if (value instanceof String text) {
      return text;
    } else if (value instanceof byte[] bytes && rules.has(ValueHabit.READS_BYTES_AS_TEXT)) {

      try {
        return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      } catch (CharacterCodingException e) {
        throw Errors.wrongType(column.toString(), "the bytes are not UTF-8 text", "Pass a string.");
      }
    } else if (value instanceof CharSequence
        || value instanceof Character
        || value instanceof UUID
        || value instanceof Enum
        || value instanceof URL
        || rules.holdsText(value)) {
      return value.toString();
    }
    throw wrongType(value);
  }

  private <T> T as(Object value, Class<T> type) throws SQLException {

    boolean digitsOfDate =
        rules.has(ValueHabit.READS_NUMBERS_AS_DATES)
            && value instanceof Number
            && Temporal.class.isAssignableFrom(type);
    T converted = Conversions.convert(digitsOfDate ? value.toString() : value, type);
    if (converted == null) {
      throw wrongType(value);
    }
    return converted;
  }

  private SQLException wrongType(Object value) {
    String expected =
        switch (plainForm) {
          case TEXT, VENDOR -> "a string";
          case INTEGER, DECIMAL -> "a number";
          case DATE -> "a Date, a LocalDate or a string like 2020-01-31";
          case TIMESTAMP -> "a Timestamp, a LocalDateTime or a string like 2020-01-31 23:59:00";
          case BYTES -> "bytes";
          case UUID -> "a UUID";
        };
    return Errors.wrongType(
        column.toString(),
        "this %s cannot be taken as %s"
            .formatted(value.getClass().getSimpleName(), plainForm.name().toLowerCase(Locale.ROOT)),
        "Pass " + expected + ".");
  }
}
