package io.formlock.jdbc.compute;

import io.formlock.jdbc.eval.Bytes;
import io.formlock.jdbc.eval.DriverValue;
import io.formlock.jdbc.sql.lex.Product;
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
final class ForeignValues {
  private ForeignValues() {}

  static DriverValue read(ResultSet rows, int index, String typeName, Product dialect)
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
    } else if (type.equals("time") && dialect != Product.MYSQL) {
      LocalTime time = rows.getObject(index, LocalTime.class);
      return new DriverValue(object, rows.getString(index), time, time);
    }
    return of(
        object,
        object instanceof byte[] && dialect != Product.POSTGRESQL ? null : rows.getString(index),
        dialect);
  }

  static DriverValue of(Object object, @Nullable String text, Product dialect) {
    Comparable<?> order = null;
    if (object instanceof byte[] bytes) {
      order = new Bytes(bytes);
    } else if (object instanceof UUID && dialect != Product.MYSQL) {
      order = object.toString(); // MariaDB sorts a UUID's groups from the last.
    } else if (object instanceof Float real) {
      order = real + 0f;
    }
    return new DriverValue(object, text, null, order);
  }
}
