package io.formlock.jdbc.compute;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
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
  Piece wrap(Piece piece, RowWidth width, int narrow, long widest) {
    if (this == PLAIN) {
      return piece;
    }
    String bytes =
        Arrays.stream(width.varying())
            .mapToObj(i -> "COALESCE(pg_catalog.octet_length(w.c" + i + "::pg_catalog.text), 0)")
            .collect(joining(" + ", "(", ")"));
    String numbered =
        IntStream.rangeClosed(1, width.columns())
            .mapToObj(i -> "c" + i)
            .collect(joining(", ", " s CROSS JOIN LATERAL (SELECT s.*) w (", ")"));
    // The planner expects 10 rows of unnest and 1,000 of generate_series, which would set off JIT.
    String joins =
        this == GUARDED
            ? " LEFT JOIN LATERAL (SELECT s.*, 1) v ON " + bytes + " <= " + narrow
            : (" CROSS JOIN LATERAL (SELECT pg_catalog.unnest(CASE WHEN %1$s > %2$s THEN ARRAY[0]"
                    + " ELSE 1 || pg_catalog.array_fill(2, ARRAY[%1$s / %3$s]) END)) g (mark)"
                    + " LEFT JOIN LATERAL (SELECT s.*) v ON g.mark = 1")
                .formatted(bytes, widest, narrow);
    // OFFSET keeps the planner from copying an expression to each place that reads it.
    String before =
        (this == GUARDED ? "SELECT v.* FROM (" : "SELECT v.*, g.mark FROM (")
            + (width.hasExpression() ? "SELECT * FROM (" : "");
    String after = (width.hasExpression() ? "\n) q OFFSET 0)" : "\n)") + numbered + joins;
    return new Piece(
        piece.sql(), piece.parameters(), sql -> before + piece.expand().apply(sql) + after, 1);
  }
}
