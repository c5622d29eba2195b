package io.formlock.jdbc.compute;

import io.formlock.jdbc.sql.lex.Product;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** The SQL by which a database tells that rows are no longer as the driver read them. */
final class Checksums {
  private static final String MESSAGE = "Formlock: rows changed under this statement";
  private static final String H2_STATE = "40F01";

  /** MariaDB cannot signal from an expression, but quotes one that overflows. */
  private static final String NEARLY_TOO_GREAT = "18446744073709551557";

  private Checksums() {}

  /** The driver itself has found that rows changed. Nothing has been written. */
  static final class Changed extends SQLException {
    private static final long serialVersionUID = 1L;
  }

  /** A BIGINT that differs when any of these columns' stored values does. */
  static String ofRow(List<String> columns, Product dialect) {
    String all = String.join(", ", columns);
    return switch (dialect) {
      case POSTGRESQL -> "pg_catalog.hashtextextended(ROW(" + all + ")::text COLLATE \"C\", 0)";
      case H2 ->
          "CAST(SUBSTRING(HASH('SHA-256', CAST(ROW(" + all + ") AS VARCHAR)), 1, 8) AS BIGINT)";
      case MYSQL ->
          columns.stream()
              .map(column -> "QUOTE(CAST(" + column + " AS BINARY))")
              .collect(
                  Collectors.joining(
                      ", ", "CAST(CONV(LEFT(SHA2(CONCAT(", "), 224), 15), 16, 10) AS SIGNED)"));
    };
  }

  /** A condition that fails the statement if it is evaluated. */
  static String failure(Product dialect) {
    return switch (dialect) {
      // The subquery keeps the cast from being tried while the statement is planned.
      case POSTGRESQL -> "CAST((SELECT '" + MESSAGE + "'::text) AS boolean)";
      case H2 -> "(SIGNAL('" + H2_STATE + "', '" + MESSAGE + "') IS NULL)";
      case MYSQL -> "(" + NEARLY_TOO_GREAT + " + 99 = 0)";
    };
  }

  /** Whether an error is the database's answer to {@link #failure}. */
  static boolean isFailure(SQLException error, Product dialect) {
    String message = String.valueOf(error.getMessage());
    return switch (dialect) {
      case POSTGRESQL -> "22P02".equals(error.getSQLState()) && message.contains(MESSAGE);
      case H2 -> H2_STATE.equals(error.getSQLState());
      case MYSQL -> error.getErrorCode() == 1690 && message.contains(NEARLY_TOO_GREAT + " + 99");
    };
  }
}
