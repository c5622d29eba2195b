package io.formlock.jdbc.engine;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What one execution of a statement produced. The methods mean what Statement's do. */
interface Results {
  @Nullable ResultSet resultSet() throws SQLException;

  long updateCount() throws SQLException;

  boolean more(int current) throws SQLException;

  @Nullable ResultSet generatedKeys() throws SQLException;

  /** Whether the application has closed a result set that the real statement did not make. */
  boolean isConsumed() throws SQLException;

  /** Frees what the statement's own real statement will not. */
  void close() throws SQLException;
}
