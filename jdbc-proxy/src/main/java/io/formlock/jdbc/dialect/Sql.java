package io.formlock.jdbc.dialect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs Formlock's own statements on a connection of the database's own driver.
 *
 * @param timeoutSeconds the limit on each {@link #run}, or 0 for none
 */
public record Sql(Connection connection, int timeoutSeconds) {
  /** With no time limit. */
  public Sql(Connection connection) {
    this(connection, 0);
  }

  /** Reads the row that a result set is on. */
  @FunctionalInterface
  public interface Row<T> {
    /** Reads it. */
    T read(ResultSet row) throws SQLException;
  }

  /** The markers for an IN list or a row of values. */
  public static String markers(int count) {
    return String.join(", ", Collections.nCopies(count, "?"));
  }

  /** All the rows of a query. */
  public <T> List<T> list(String query, Row<T> reader, Object... values) throws SQLException {
    // Not prepared unless it must be: a quoted name may hold a question mark.
    try (Statement statement =
            values.length == 0 ? connection.createStatement() : prepare(query, values);
        ResultSet result =
            values.length == 0
                ? statement.executeQuery(query)
                : ((PreparedStatement) statement).executeQuery()) {
      List<T> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(reader.read(result));
      }
      return rows;
    }
  }

  /** The first row of a query. */
  public <T> Optional<T> first(String query, Row<T> reader, Object... values) throws SQLException {
    return list(query, reader, values).stream().findFirst();
  }

  /** The row of a query that always has one. */
  public <T> T one(String query, Row<T> reader, Object... values) throws SQLException {
    return list(query, reader, values).get(0);
  }

  /** The first column of a query. */
  public List<String> strings(String query, Object... values) throws SQLException {
    return list(query, row -> row.getString(1), values);
  }

  /** Whether a query has a row. */
  public boolean any(String query, Object... values) throws SQLException {
    return !list(query, row -> true, values).isEmpty();
  }

  /** Runs a statement and returns the number of rows that it changed. */
  public long run(String statement, @Nullable Object... values) throws SQLException {
    if (values.length == 0) {
      try (Statement plain = connection.createStatement()) {
        plain.setEscapeProcessing(false);
        limit(plain);
        plain.execute(statement);
        return LargeCounts.of(plain);
      }
    }
    try (PreparedStatement prepared = prepare(statement, values)) {
      limit(prepared);
      return LargeCounts.either(
          prepared::executeLargeUpdate, () -> (long) prepared.executeUpdate());
    }
  }

  /** Runs a statement, and returns false if it fails with this vendor code. */
  public boolean runUnless(int errorCode, String statement) throws SQLException {
    try {
      run(statement);
      return true;
    } catch (SQLException e) {
      if (e.getErrorCode() == errorCode) {
        return false;
      }
      throw e;
    }
  }

  private void limit(Statement statement) throws SQLException {
    if (timeoutSeconds > 0) {
      statement.setQueryTimeout(timeoutSeconds);
    }
  }

  private PreparedStatement prepare(String sql, @Nullable Object... values) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    try {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      return statement;
    } catch (SQLException e) {
      statement.close();
      throw e;
    }
  }
}
