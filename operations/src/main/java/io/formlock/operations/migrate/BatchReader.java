package io.formlock.operations.migrate;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.schema.Column;
import io.formlock.operations.backend.Backend;
import io.formlock.operations.backend.RowReplacer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads a query's rows in batches of bounded size. Every value is read as the database's own text,
 * or as hexadecimal: a driver would turn a date such as 0000-00-00 into null, or shift it.
 */
final class BatchReader implements AutoCloseable {
  private static final int BATCH_ROWS = 5_000;
  private static final int BATCH_BYTES = 4_000_000;

  /** A column that is no wider than this is not worth measuring. */
  private static final int NARROW = 255;

  /** Some rows, as a list of values for each column. */
  record Batch(List<List<@Nullable String>> columns, int size) {}

  /** How many rows there are, and how many fit in a batch even if each has the longest values. */
  record Extent(long rows, int batchRows) {}

  private final Statement statement;
  private final ResultSet result;
  private final boolean[] binary;
  private final int batchRows;

  /** Runs a query. On PostgreSQL only a connection in a transaction streams its rows. */
  BatchReader(Inspector inspector, String query, int batchRows) throws SQLException {
    this.batchRows = batchRows;
    Connection connection = inspector.sql().connection();
    int fetchSize = Backend.of(inspector.session()).streamingFetchSize(connection, batchRows);
    statement = connection.createStatement();
    try {
      statement.setFetchSize(fetchSize);
      result = statement.executeQuery(query);
      binary = new boolean[result.getMetaData().getColumnCount()];
      for (int i = 0; i < binary.length; i++) {
        binary[i] = RowReplacer.isBinary(result.getMetaData().getColumnType(i + 1));
      }
    } catch (SQLException e) {
      statement.close();
      throw e;
    }
  }

  /** Measures some columns of a table in one pass. */
  static Extent measure(Inspector inspector, String source, List<Converter> converters)
      throws SQLException {
    StringJoiner longest = new StringJoiner(" + ", "1 + ", "");
    for (Converter converter : converters) {
      Column column = converter.column;
      longest.add(
          column.type().width() > NARROW && (column.type().isText() || RowReplacer.isBinary(column))
              ? "COALESCE(MAX(OCTET_LENGTH(" + inspector.session().quote(column.name()) + ")), 0)"
              : Integer.toString(Math.min(column.type().width(), NARROW)));
    }
    return inspector
        .sql()
        .one(
            "SELECT COUNT(*), " + longest + " FROM " + source,
            row -> {
              long fitting = Math.min(BATCH_ROWS, BATCH_BYTES / row.getLong(2));
              return new Extent(row.getLong(1), (int) Math.max(1, fitting));
            });
  }

  /** The expression by which to select a column. */
  static String select(Session session, Column column) {
    String name = session.quote(column.name());
    return !column.type().isText() && !RowReplacer.isBinary(column)
        ? Backend.of(session).asSpelled(name)
        : name;
  }

  /** The next rows; none at the end. */
  Batch next() throws SQLException {
    List<List<@Nullable String>> columns = new ArrayList<>();
    for (int i = 0; i < binary.length; i++) {
      columns.add(new ArrayList<>());
    }
    int size = 0;
    for (; size < batchRows && result.next(); size++) {
      for (int i = 0; i < binary.length; i++) {
        columns.get(i).add(binary[i] ? hex(i + 1) : result.getString(i + 1));
      }
    }
    return new Batch(columns, size);
  }

  /** H2 reports a UUID as BINARY, but it is read and written as text. */
  private @Nullable String hex(int column) throws SQLException {
    if (result.getObject(column) instanceof UUID uuid) {
      return uuid.toString();
    }
    byte[] bytes = result.getBytes(column);
    return bytes == null ? null : HexFormat.of().formatHex(bytes);
  }

  @Override
  public void close() throws SQLException {
    statement.close();
  }
}
