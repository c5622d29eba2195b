package io.formlock.jdbc.dialect.postgres;

import static java.util.stream.Collectors.joining;

import io.formlock.jdbc.dialect.RowWidth;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Bounds a fetch from PostgreSQL in bytes. Its protocol counts only rows, and its driver holds a
 * whole fetch before it shows the first row, so only the server can hold a wide row back.
 *
 * <p>The query is wrapped in one that adds a last column, the mark. A row whose mark is not {@link
 * #ROW} has nothing else. Outer joins blank such rows, because CASE would lose the columns'
 * metadata.
 */
enum PostgresFetch {
  /** The query as it is. */
  PLAIN,
  /** A wide row is withheld, and the statement must then start again, padded. This is cheaper. */
  GUARDED,
  /** A wide row is followed by padding, and so uses up its share of the fetch. */
  PADDED;

  /** The mark of a row that stands for one that was too wide to send. NULL reads as this. */
  static final int WITHHELD = 0;

  /** The mark of one of the query's own rows. */
  static final int ROW = 1;

  /** The mark of a row that only takes up a place. */
  static final int PADDING = 2;

  /**
   * Wraps a query.
   *
   * @param narrow the bytes that one row of a fetch may have
   * @param widest the bytes of the widest row that can be read at all
   */
  UnaryOperator<String> wrap(RowWidth width, int narrow, long widest) {
    String bytes = bytes(width);
    String numbered = " s CROSS JOIN LATERAL (SELECT s.*) w " + names(width);
    return switch (this) {
      case PLAIN -> sql -> sql;
      case GUARDED ->
          around(
              width,
              "v.*",
              numbered + " LEFT JOIN LATERAL (SELECT s.*, 1) v ON " + bytes + " <= " + narrow);
      // The planner expects 10 rows of unnest and 1,000 of generate_series, which would set off
      // JIT.
      case PADDED ->
          around(
              width,
              "v.*, g.mark",
              numbered
                  + (" CROSS JOIN LATERAL (SELECT pg_catalog.unnest(CASE WHEN %1$s > %2$s THEN ARRAY[0]"
                          + " ELSE 1 || pg_catalog.array_fill(2, ARRAY[%1$s / %3$s]) END)) g (mark)"
                          + " LEFT JOIN LATERAL (SELECT s.*) v ON g.mark = 1")
                      .formatted(bytes, widest, narrow));
    };
  }

  /** A query that has the columns of a wrapped one, with their metadata, and no rows. */
  static UnaryOperator<String> withoutRows(RowWidth width) {
    return around(width, "s.*, 1", " s LIMIT 0");
  }

  /** As {@link #GUARDED} for a fraction of the server's time, but its columns lack metadata. */
  static UnaryOperator<String> guardedByCase(RowWidth width, int narrow, ResultSetMetaData columns)
      throws SQLException {
    List<Integer> varying = Arrays.stream(width.varying()).boxed().toList();
    StringBuilder items = new StringBuilder();
    for (int i = 1; i <= width.columns(); i++) {
      items
          .append(
              varying.contains(i)
                  ? "CASE WHEN " + bytes(i) + " <= " + narrow + " THEN w.c" + i + " END"
                  : "w.c" + i)
          .append(" AS \"" + columns.getColumnLabel(i).replace("\"", "\"\"") + "\", ");
    }
    return around(
        width,
        items + "CASE WHEN " + bytes(width) + " <= " + narrow + " THEN 1 END",
        " w " + names(width));
  }

  private static UnaryOperator<String> around(RowWidth width, String items, String rest) {
    // OFFSET keeps the planner from copying an expression to each place that reads it.
    String before =
        "SELECT " + items + " FROM (" + (width.hasExpression() ? "SELECT * FROM (" : "");
    String after = (width.hasExpression() ? "\n) q OFFSET 0)" : "\n)") + rest;
    return sql -> before + sql + after;
  }

  private static String names(RowWidth width) {
    return IntStream.rangeClosed(1, width.columns())
        .mapToObj(i -> "c" + i)
        .collect(joining(", ", "(", ")"));
  }

  private static String bytes(RowWidth width) {
    return Arrays.stream(width.varying())
        .mapToObj(i -> "COALESCE(" + bytes(i) + ", 0)")
        .collect(joining(" + ", "(", ")"));
  }

  private static String bytes(int column) {
    return "pg_catalog.octet_length(w.c" + column + "::pg_catalog.text)";
  }
}
