package io.formlock.jdbc.eval;

import io.formlock.jdbc.dialect.Dialect;
import java.nio.charset.StandardCharsets;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Takes values of types that the evaluator does not know, so that they can be handed on. */
public final class DriverValues {
  private DriverValues() {}

  public static DriverValue read(ResultSet rows, int index, String typeName, Dialect dialect)
      throws SQLException {
    Object object = rows.getObject(index);
    String type = typeName.toLowerCase(Locale.ROOT);
    if (object instanceof Blob blob) {
      // The driver's own object may not outlive its row.
      byte[] bytes = blob.getBytes(1, Math.toIntExact(blob.length()));
      return new DriverValue(bytes, new String(bytes, StandardCharsets.UTF_8), bytes, null);
    } else if (type.matches("date|datetime|timestamp|year")) {
      Class<?> natural =
          type.equals("date")
              ? LocalDate.class
              : type.equals("year") ? Integer.class : LocalDateTime.class;
      return new DriverValue(object, rows.getString(index), rows.getObject(index, natural), null);
    } else if (type.equals("timestamptz") || type.equals("timestamp with time zone")) {
      OffsetDateTime time = rows.getObject(index, OffsetDateTime.class);
      return new DriverValue(object, rows.getString(index), time, time.toInstant());
    } else if (type.equals("time") && !has(dialect, ExpressionQuirk.TIME_IS_DURATION)) {
      LocalTime time = rows.getObject(index, LocalTime.class);
      return new DriverValue(object, rows.getString(index), time, time);
    }
    return of(
        object,
        object instanceof byte[]
                && !type.equals("bit")
                && !has(dialect, ExpressionQuirk.BYTES_HAVE_OWN_TEXT)
            ? null
            : rows.getString(index),
        dialect);
  }

  /** Whether a number is sent with leading zeros, which its text must keep. */
  public static boolean isZeroFilled(ResultSet rows, int index, String typeName)
      throws SQLException {
    String text = typeName.contains("UNSIGNED") ? rows.getString(index) : null;
    return text != null && text.length() > 1 && text.charAt(0) == '0' && text.charAt(1) != '.';
  }

  public static DriverValue of(Object object, @Nullable String text, Dialect dialect) {
    Comparable<?> order = null;
    if (object instanceof byte[] bytes) {
      order = new Bytes(bytes);
    } else if (object instanceof UUID && !has(dialect, ExpressionQuirk.UUID_SORTS_FROM_THE_END)) {
      order = object.toString();
    } else if (object instanceof Float real) {
      order = real + 0f;
    }
    return new DriverValue(object, text, null, order);
  }

  private static boolean has(Dialect dialect, ExpressionQuirk quirk) {
    return Evaluation.of(dialect).quirks().contains(quirk);
  }
}
