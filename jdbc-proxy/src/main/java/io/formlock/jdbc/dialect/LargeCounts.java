package io.formlock.jdbc.dialect;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;

/**
 * JDBC's {@code long} update counts, also from wrappers such as P6Spy that have only the {@code
 * int} ones. There the interface's default method throws, before anything has run.
 */
public final class LargeCounts {
  private LargeCounts() {}

  /** The count of a statement that has run. */
  public static long of(Statement statement) throws SQLException {
    return either(statement::getLargeUpdateCount, () -> (long) statement.getUpdateCount());
  }

  /** Runs a statement's batch. */
  public static long[] ofBatch(Statement statement) throws SQLException {
    return either(
        statement::executeLargeBatch,
        () -> Arrays.stream(statement.executeBatch()).asLongStream().toArray());
  }

  /** Makes the first call or, where the wrapper lacks that method, the second. */
  public static <T> T either(Work<T> large, Work<T> small) throws SQLException {
    try {
      return large.run();
    } catch (UnsupportedOperationException e) {
      return small.run();
    }
  }
}
