package io.formlock.jdbc.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.formlock.jdbc.dialect.Conversions;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an application handed to a setter or an updater.
 *
 * @param detail the argument after the value: a stream's length, a calendar or an SQL type
 * @param ascii whether a stream of bytes stands for text
 */
public record Supplied(@Nullable Object value, @Nullable Object detail, boolean ascii) {
  /** The two arguments after the value in the longest form of {@code setObject}. */
  public record Sized(Object type, int scaleOrLength) {}

  /** The digits after the point that {@code setObject} was asked to keep, if it was. */
  public @Nullable Integer scale() {
    Integer type = sqlType();
    return detail instanceof Sized sized
            && sized.scaleOrLength() >= 0
            && type != null
            && (type == Types.NUMERIC || type == Types.DECIMAL)
        ? sized.scaleOrLength()
        : null;
  }

  /** Whether {@link #read} uses the value up, or must run before the caller frees it. */
  public boolean isStream() {
    return value instanceof Reader
        || value instanceof InputStream
        || value instanceof Clob
        || value instanceof Blob;
  }

  /**
   * The value itself: streams and LOBs as a String or bytes, dates through {@code java.time}, and
   * an array as a List.
   */
  public @Nullable Object read() throws SQLException {
    Object given = readAsGiven();
    Integer type = sqlType();
    return given == null || type == null ? given : convert(given, type);
  }

  /** The one of {@link Types} that {@code setObject} was given, if any. */
  public @Nullable Integer sqlType() {
    Object given = detail instanceof Sized sized ? sized.type() : detail;
    if (given instanceof SQLType type) {
      return type.getVendorTypeNumber();
    }
    return given instanceof Integer type ? type : null;
  }

  /** What is left of a value that a driver converts to an SQL type before sending it. */
  private static Object convert(Object given, int type) {

    Class<?> target =
        switch (type) {
          case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
              given instanceof Number ? BigInteger.class : Object.class;
          case Types.DATE -> LocalDate.class;
          default -> Object.class;
        };
    return Objects.requireNonNullElse(Conversions.convert(given, target), given);
  }

  private @Nullable Object readAsGiven() throws SQLException {
    if (value == null || value instanceof String || value instanceof Number) {
      return value;
    } else if (value instanceof Timestamp timestamp) {
      return detail instanceof Calendar calendar
          ? Calendars.wallClock(timestamp, calendar)
          : timestamp.toLocalDateTime();
    } else if (value instanceof Date date) {
      return detail instanceof Calendar calendar
          ? Calendars.wallClock(new Timestamp(date.getTime()), calendar).toLocalDate()
          : date.toLocalDate();
    } else if (value instanceof Array array) {
      return elements(array.getArray());
    } else if (value.getClass().isArray() && !(value instanceof byte[])) {
      return elements(value);
    }
    try {
      return readStream(value);
    } catch (IOException e) {
      throw new SQLException("Formlock: a parameter's stream could not be read", "58030", e);
    }
  }

  private Object readStream(Object source) throws IOException, SQLException {
    if (source instanceof Reader reader) {
      return text(reader);
    } else if (source instanceof Clob clob) {
      return clob.length() == 0 ? "" : text(clob.getCharacterStream());
    } else if (source instanceof InputStream stream) {
      byte[] bytes = stream.readNBytes(limit());
      return ascii ? new String(bytes, US_ASCII) : bytes;
    } else if (source instanceof Blob blob) {
      return blob.length() == 0 ? new byte[0] : blob.getBinaryStream().readAllBytes();
    }
    return source;
  }

  private String text(Reader reader) throws IOException {
    StringBuilder text = new StringBuilder();
    char[] buffer = new char[1024];
    int limit = limit();
    while (text.length() < limit) {
      int count = reader.read(buffer, 0, Math.min(buffer.length, limit - text.length()));
      if (count < 0) {
        break;
      }
      text.append(buffer, 0, count);
    }
    return text.toString();
  }

  private int limit() {
    return detail instanceof Long length && length >= 0
        ? (int) Math.min(length, Integer.MAX_VALUE)
        : Integer.MAX_VALUE;
  }

  private static List<@Nullable Object> elements(Object array) throws SQLException {
    int length = java.lang.reflect.Array.getLength(array);
    List<@Nullable Object> elements = new ArrayList<>(length);
    for (int i = 0; i < length; i++) {
      elements.add(new Supplied(java.lang.reflect.Array.get(array, i), null, false).read());
    }
    return elements;
  }

  @Override
  public String toString() {
    return "a supplied value";
  }
}
