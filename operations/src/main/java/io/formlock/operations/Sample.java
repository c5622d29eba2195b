package io.formlock.operations;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import io.formlock.operations.backend.Backend;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Reads a few of a table's values, at a cost that does not grow with the table. */
public final class Sample {
  /** Longer values are cut to this many characters. */
  public static final int LONGEST = 2_000;

  private Sample() {}

  /**
   * Each column's values as text, without nulls and empty strings. A table with a primary key gives
   * its first and its last rows, because habits change over the years.
   */
  public static Map<Column, List<String>> of(
      Inspector inspector, Relation table, List<Column> columns, int rows) throws SQLException {
    Map<Column, List<String>> values = new LinkedHashMap<>();
    columns.forEach(column -> values.put(column, new ArrayList<>()));
    if (columns.isEmpty()) {
      return values;
    }
    Session session = inspector.session();
    String select = select(session, table, columns);
    // One row more than is asked for tells whether that was all.
    List<List<String>> read = read(inspector, select, columns.size(), rows + 1);
    if (read.size() > rows && !table.primaryKey().isEmpty()) {
      read = new ArrayList<>();
      for (String direction : List.of(" ASC", " DESC")) {
        StringJoiner ordered = new StringJoiner(", ", select + " ORDER BY ", "");
        table.primaryKey().forEach(key -> ordered.add("t." + session.quote(key) + direction));
        read.addAll(read(inspector, ordered.toString(), columns.size(), (rows + 1) / 2));
      }
    }
    for (List<String> row : read.subList(0, Math.min(rows, read.size()))) {
      for (int i = 0; i < columns.size(); i++) {
        if (!row.get(i).isEmpty()) {
          Objects.requireNonNull(values.get(columns.get(i))).add(row.get(i));
        }
      }
    }
    return values;
  }

  /** The values of a column that is mostly null. Finding them may take reading the whole table. */
  public static List<String> ofSparse(Inspector inspector, Relation table, Column column, int rows)
      throws SQLException {
    Session session = inspector.session();
    String query =
        "%s WHERE %s <> ''"
            .formatted(select(session, table, List.of(column)), asText(session, column));
    return read(inspector, query, 1, rows).stream().map(row -> row.get(0)).toList();
  }

  private static String select(Session session, Relation table, List<Column> columns) {
    return columns.stream()
        .map(column -> "LEFT(%s, %s)".formatted(asText(session, column), LONGEST))
        .collect(
            Collectors.joining(", ", "SELECT ", " FROM " + session.quote(table.name()) + " t"));
  }

  /** The database's own spelling: a driver would turn a date such as 0000-00-00 into null. */
  private static String asText(Session session, Column column) {
    return "CONCAT(t." + session.quote(column.name()) + ", '')";
  }

  private static List<List<String>> read(Inspector inspector, String query, int width, int rows)
      throws SQLException {
    String limit = Backend.of(inspector.session()).limit(rows);
    return inspector
        .sql()
        .list(
            query + limit,
            row -> {
              List<String> cells = new ArrayList<>(width);
              for (int i = 1; i <= width; i++) {
                cells.add(Objects.requireNonNullElse(row.getString(i), ""));
              }
              return cells;
            });
  }
}
