package io.formlock.jdbc.value;

import io.formlock.jdbc.dialect.Conversions;
import io.formlock.jdbc.dialect.FractionPadding;
import io.formlock.jdbc.dialect.ValueHabit;
import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import java.math.BigDecimal;
import java.sql.Clob;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads one protected column of one result set, and presents its plaintext as the real driver
 * presents the ciphertext: with the same Java type, scale and padding.
 */
public final class ColumnReader {
  private final ColumnCodec codec;
  private final ProtectedColumn column;
  private final CanonicalText spelling;
  private final ValueRules rules;
  private final int index;

  /** What the real getObject gave; a cast or a UNION can make it differ from the column's type. */
  private @Nullable Object sample;

  private FractionPadding padding = FractionPadding.NONE;

  /** Text is a String, unless the driver has a Clob for it too. */
  private final boolean needsSample;

  ColumnReader(ColumnCodec codec, CanonicalText spelling, ValueRules rules, int index) {
    this.codec = codec;
    this.column = codec.column();
    this.spelling = spelling;
    this.rules = rules;
    this.index = index;
    this.needsSample =
        rules.has(ValueHabit.RETURNS_CLOBS) || !isText() || spelling.storedForm() != ValueForm.TEXT;
  }

  public ColumnCodec codec() {
    return codec;
  }

  /** Whether the application sees text, so that {@link #text} is all that getString needs. */
  public boolean isText() {
    return spelling.plainForm() == ValueForm.TEXT;
  }

  public boolean isTimestamp() {
    return spelling.plainForm() == ValueForm.TIMESTAMP;
  }

  /** The ciphertext in the real result set's current row, in canonical form. */
  public @Nullable String stored(ResultSet real) throws SQLException {
    if (sample == null && needsSample) {
      sample = real.getObject(index);
      if (isTimestamp() || spelling.storedForm() == ValueForm.TIMESTAMP) {
        padding = rules.fractionPadding(real);
      }
    }
    Object value =
        switch (sample instanceof String ? ValueForm.TEXT : spelling.storedForm()) {
          case TEXT, UUID, VENDOR -> real.getString(index);
          case INTEGER, DECIMAL -> real.getBigDecimal(index);
          case DATE -> real.getObject(index, LocalDate.class);
          case TIMESTAMP -> real.getObject(index, LocalDateTime.class);
          case BYTES -> real.getBytes(index);
        };
    return value == null ? null : canonical(value);
  }

  /** The canonical form of a ciphertext that the real driver gave, such as an array's element. */
  public String canonical(Object value) {
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    return switch (spelling.storedForm()) {
      case INTEGER, DECIMAL, TIMESTAMP -> spelling.canonical(value);
      default -> value.toString();
    };
  }

  /** A text column's plaintext, padded as its ciphertext was. */
  public String text(String plain, String stored) {
    Column.Type type = column.column().type();
    if (plain.length() == stored.length()
        || !type.padded()
        || rules.has(ValueHabit.STRIPS_PADDING)) {
      return plain;
    }
    // The format changed the length, so the padding that came through is not the right amount.
    if (stored.codePointCount(0, stored.length()) != type.width()) {
      return plain;
    }
    String core = plain.replaceFirst(" +$", "");
    return core + " ".repeat(Math.max(0, type.width() - core.codePointCount(0, core.length())));
  }

  /** The plaintext of a value that {@link #stored} gave, with all of JDBC's getters. */
  public Cell cell(@Nullable String plain, @Nullable String stored) {
    String name = column.toString();
    if (plain == null || stored == null || (plain.isEmpty() && codec.changesType() && !isText())) {
      return new Cell(name, null);
    } else if (isText() || (sample instanceof String && !codec.changesType())) {
      Class<?> type = sample instanceof Clob ? Clob.class : String.class;
      return new Cell(name, text(plain, stored), null, type);
    }
    Object value = spelling.parse(plain);
    if (value instanceof BigDecimal number && sample instanceof BigDecimal like) {
      value = number.setScale(Math.max(number.scale(), like.scale()));
    }
    String text =
        value instanceof LocalDateTime time
            ? timestampText(time, column.column().type().scale(), padding)
            : null;
    return new Cell(name, value, text, objectType(value)).in(rules);
  }

  private Class<?> objectType(Object value) {
    if (sample != null && !codec.changesType()) {
      boolean standard =
          sample instanceof Number
              || sample instanceof java.util.Date
              || sample instanceof LocalDateTime
              || sample instanceof UUID;
      return standard ? sample.getClass() : Object.class;
    }
    return value instanceof LocalDate
        ? Date.class
        : value instanceof LocalDateTime ? Timestamp.class : Object.class;
  }

  /** A timestamp as a driver's {@code getString} gives it. */
  public static String timestampText(LocalDateTime time, int scale, FractionPadding padding) {
    boolean whole = time.get(ChronoField.NANO_OF_SECOND) == 0;
    boolean toScale = padding == FractionPadding.TO_SCALE;
    if (padding == FractionPadding.NONE || scale == 0 || (whole && toScale)) {
      return Conversions.text(time);
    }
    String nanos = Integer.toString(1_000_000_000 + time.get(ChronoField.NANO_OF_SECOND));
    return Conversions.text(time.withNano(0))
        + "."
        + nanos.substring(1, 1 + (whole || toScale ? scale : 6));
  }
}
