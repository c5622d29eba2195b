package io.formlock.jdbc.engine;

import io.formlock.jdbc.value.Cell;
import io.formlock.jdbc.value.ColumnReader;
import io.formlock.jdbc.value.Supplied;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes arrays of protected values. The real drivers build an array without the server. */
final class EncryptedArrays {

  private EncryptedArrays() {}

  /** An array of the same type that holds the plaintexts, with its text. */
  static Cell decrypt(
      ConnectionExecutor connection, ColumnReader reader, Array stored, UnaryOperator<Array> guard)
      throws SQLException {
    List<?> elements = (List<?>) Objects.requireNonNull(new Supplied(stored, null, false).read());
    List<@Nullable Object> plain = new ArrayList<>(elements.size());
    List<@Nullable String> texts = new ArrayList<>(elements.size());
    for (Object element : elements) {
      String text = element == null ? null : reader.canonical(element);
      Cell cell = reader.cell(text == null ? null : reader.codec().decrypt(text), text);
      plain.add(cell.getObject());
      texts.add(cell.getString());
    }
    String type = reader.codec().changesType() ? null : stored.getBaseTypeName();
    Array array = guard.apply(create(connection.real(), type, plain));
    return new Cell(
        reader.codec().column().toString(),
        array,
        connection.planning().inspector().driver().printArray(texts),
        Object.class);
  }

  /** An array of the named type or, failing a name, of the type of its elements. */
  static Array create(Connection real, @Nullable String typeName, List<@Nullable Object> elements)
      throws SQLException {
    Object first = elements.stream().filter(Objects::nonNull).findFirst().orElse("");
    return real.createArrayOf(
        typeName == null ? typeOf(first) : typeName,
        first instanceof byte[] ? elements.toArray(new byte[0][]) : elements.toArray());
  }

  private static String typeOf(Object element) {
    if (element instanceof Number) {
      return element instanceof BigDecimal ? "numeric" : "bigint";
    } else if (element instanceof LocalDate || element instanceof java.sql.Date) {
      return "date";
    } else if (element instanceof LocalDateTime || element instanceof java.sql.Timestamp) {
      return "timestamp";
    } else if (element instanceof UUID) {
      return "uuid";
    }
    return element instanceof byte[] ? "bytea" : "varchar";
  }
}
