package io.formlock.jdbc.value;

import io.formlock.jdbc.dialect.Conversions;
import io.formlock.jdbc.dialect.ValueHabit;
import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.error.Errors;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import javax.sql.rowset.serial.SerialException;
import org.jspecify.annotations.Nullable;

/**
 * One value that the JVM holds in the clear, with the getters of a result set. An error names the
 * column and never the value.
 */
public final class Cell {
  private static final Set<Class<?>> WHOLE =
      Set.of(Byte.class, Short.class, Integer.class, Long.class);

  private final String column;
  private final @Nullable Object value;
  private final @Nullable String text;
  private final Class<?> objectType;
  private final boolean casts;
  private final @Nullable Calendar usualZone;

  /** A cell whose {@code getObject} gives the value as it is. */
  public Cell(String column, @Nullable Object value) {
    this(column, value, null, Object.class);
  }

  /**
   * A cell that answers as a particular driver would.
   *
   * @param text what {@code getString} gives, or null for the value's usual spelling
   * @param objectType the type that {@code getObject} gives
   */
  public Cell(String column, @Nullable Object value, @Nullable String text, Class<?> objectType) {
    this(column, value, text, objectType, false, null);
  }

  private Cell(
      String column,
      @Nullable Object value,
      @Nullable String text,
      Class<?> objectType,
      boolean casts,
      @Nullable Calendar usualZone) {
    this.usualZone = usualZone;
    this.casts = casts;
    this.column = column;
    this.value = value;
    this.text = text;
    this.objectType = objectType;
  }

  /** This cell as a database's driver reads it. */
  public Cell in(ValueRules rules) {
    return rules.has(ValueHabit.GETTERS_CAST)
        ? new Cell(column, value, text, objectType, true, usualZone)
        : this;
  }

  /** This cell for a driver that makes a Timestamp in some zone; null is the JVM's. */
  public Cell at(@Nullable Calendar zone) {
    return zone == null ? this : new Cell(column, value, text, objectType, casts, zone);
  }

  public @Nullable Object getObject() throws SQLException {
    return getObject(objectType);
  }

  public @Nullable Object getObject(Map<String, Class<?>> unusedTypeMap) throws SQLException {
    return getObject();
  }

  public <T> @Nullable T getObject(Class<T> type) throws SQLException {
    if (value == null) {
      return null;
    } else if (type == String.class && text != null) {
      return type.cast(text);
    } else if (type == Object.class && objectType != Object.class) {
      return type.cast(getObject());
    } else if (type.isInstance(value)) {
      return type.cast(value);
    } else if (type == Clob.class || type == NClob.class) {
      return type.cast(new TextLob(as(value, String.class)));
    } else if (type == Blob.class) {
      return type.cast(new SerialBlob(as(value, byte[].class)));
    } else if (type == Timestamp.class && value instanceof LocalDateTime) {
      return type.cast(getTimestamp(null));
    } else if (type == InputStream.class) {
      return type.cast(getBinaryStream());
    } else if (type == Reader.class) {
      return type.cast(getCharacterStream());
    }
    return as(value, type);
  }

  private <T> T as(Object present, Class<T> type) throws SQLException {
    if (casts
        && present instanceof BigDecimal number
        && number.scale() > 0
        && WHOLE.contains(type)) {
      return as(number.setScale(0, RoundingMode.HALF_UP), type);
    }
    if (casts
        && type == byte[].class
        && !(present instanceof String || present instanceof byte[])) {
      if (!(present instanceof UUID id)) {
        throw cannotRead(type); // The driver would give the bits of the column's type.
      }
      return type.cast(HexFormat.of().parseHex(id.toString().replace("-", "")));
    }
    T converted = present instanceof Array ? null : Conversions.convert(present, type);
    if (converted == null) {
      throw cannotRead(type);
    }
    return converted;
  }

  private SQLException cannotRead(Class<?> type) {
    return Errors.wrongType(column, "the value cannot be read as " + type.getSimpleName(), "");
  }

  public @Nullable String getString() throws SQLException {
    return getObject(String.class);
  }

  public @Nullable String getNString() throws SQLException {
    return getString();
  }

  public boolean getBoolean() throws SQLException {
    return value != null && as(value, Boolean.class);
  }

  public byte getByte() throws SQLException {
    return value == null ? 0 : as(value, Byte.class);
  }

  public short getShort() throws SQLException {
    return value == null ? 0 : as(value, Short.class);
  }

  public int getInt() throws SQLException {
    return value == null ? 0 : as(value, Integer.class);
  }

  public long getLong() throws SQLException {
    return value == null ? 0 : as(value, Long.class);
  }

  public float getFloat() throws SQLException {
    return value == null ? 0 : as(value, Float.class);
  }

  public double getDouble() throws SQLException {
    return value == null ? 0 : as(value, Double.class);
  }

  public @Nullable BigDecimal getBigDecimal() throws SQLException {
    return getObject(BigDecimal.class);
  }

  public @Nullable BigDecimal getBigDecimal(int scale) throws SQLException {
    return value == null ? null : as(value, BigDecimal.class).setScale(scale, RoundingMode.HALF_UP);
  }

  public byte @Nullable [] getBytes() throws SQLException {
    return getObject(byte[].class);
  }

  public @Nullable Date getDate() throws SQLException {
    return getObject(Date.class);
  }

  public @Nullable Date getDate(@Nullable Calendar zone) throws SQLException {
    return value == null
        ? null
        : new Date(Calendars.instant(as(value, LocalDate.class).atStartOfDay(), zone).getTime());
  }

  public @Nullable Time getTime() throws SQLException {
    return getTime(null);
  }

  public @Nullable Time getTime(@Nullable Calendar zone) throws SQLException {
    if (value == null || value instanceof Time) {
      return (Time) value;
    }
    LocalDateTime time = as(value, LocalTime.class).atDate(LocalDate.EPOCH);
    return new Time(Calendars.instant(time, zone).getTime());
  }

  public @Nullable Timestamp getTimestamp() throws SQLException {
    return getObject(Timestamp.class);
  }

  public @Nullable Timestamp getTimestamp(@Nullable Calendar zone) throws SQLException {
    return value == null
        ? null
        : Calendars.instant(as(value, LocalDateTime.class), zone == null ? usualZone : zone);
  }

  public @Nullable Reader getCharacterStream() throws SQLException {
    String characters = getString();
    return characters == null ? null : new StringReader(characters);
  }

  public @Nullable Reader getNCharacterStream() throws SQLException {
    return getCharacterStream();
  }

  public @Nullable InputStream getBinaryStream() throws SQLException {
    return value == null ? null : new ByteArrayInputStream(as(value, byte[].class));
  }

  public @Nullable InputStream getAsciiStream() throws SQLException {
    String characters = value instanceof byte[] ? null : getString();
    return characters == null
        ? getBinaryStream()
        : new ByteArrayInputStream(characters.getBytes(StandardCharsets.UTF_8));
  }

  public @Nullable InputStream getUnicodeStream() throws SQLException {
    return getBinaryStream();
  }

  public @Nullable Clob getClob() throws SQLException {
    return getObject(Clob.class);
  }

  public @Nullable NClob getNClob() throws SQLException {
    return getObject(NClob.class);
  }

  public @Nullable Blob getBlob() throws SQLException {
    return getObject(Blob.class);
  }

  public @Nullable Array getArray() throws SQLException {
    return getObject(Array.class);
  }

  public @Nullable Ref getRef() throws SQLException {
    return getObject(Ref.class);
  }

  public @Nullable RowId getRowId() throws SQLException {
    return getObject(RowId.class);
  }

  public @Nullable SQLXML getSQLXML() throws SQLException {
    return getObject(SQLXML.class);
  }

  public @Nullable URL getURL() throws SQLException {
    try {
      return value == null ? null : URI.create(as(value, String.class)).toURL();
    } catch (IllegalArgumentException | MalformedURLException quotesTheValue) {
      throw cannotRead(URL.class);
    }
  }

  private static final class TextLob extends SerialClob implements NClob {
    private static final long serialVersionUID = 1L;

    TextLob(String text) throws SQLException {
      super(text.toCharArray());
    }

    @Override
    public String getSubString(long position, int length) throws SerialException {
      // Drivers give what there is, where SerialClob fails past the end.
      int available = (int) Math.min(length, length() - position + 1);
      return available == 0 ? "" : super.getSubString(position, available);
    }
  }
}
