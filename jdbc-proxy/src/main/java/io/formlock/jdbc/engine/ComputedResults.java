package io.formlock.jdbc.engine;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.rowset.RowSetProvider;
import org.jspecify.annotations.Nullable;

/** The one result of a query whose rows the JVM holds. */
final class ComputedResults implements Results {
  private final ResultSet rows;
  private boolean passed;

  ComputedResults(ResultSet rows) {
    this.rows = rows;
  }

  @Override
  public @Nullable ResultSet resultSet() {
    return passed ? null : rows;
  }

  @Override
  public long updateCount() {
    return -1;
  }

  @Override
  public boolean more(int current) throws SQLException {
    passed = true;
    if (current != Statement.KEEP_CURRENT_RESULT) {
      rows.close();
    }
    return false;
  }

  @Override
  public ResultSet generatedKeys() throws SQLException {
    return noKeys();
  }

  static ResultSet noKeys() throws SQLException {
    return RowSetProvider.newFactory().createCachedRowSet();
  }

  @Override
  public boolean isConsumed() throws SQLException {
    return rows.isClosed();
  }

  @Override
  public void close() throws SQLException {
    rows.close();
  }
}
