package io.formlock.jdbc.engine;

import io.formlock.jdbc.error.Errors;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The counts of a batch that runs in several steps. */
final class UpdateCounts {
  private final List<Long> counts = new ArrayList<>();

  void add(long... more) {
    for (long count : more) {
      counts.add(count);
    }
  }

  long[] toArray() {
    return counts.stream().mapToLong(Long::longValue).toArray();
  }

  /** A failure as JDBC wants it from a batch: with the counts of what ran before it. */
  SQLException failure(SQLException error) {
    SQLException cause =
        Errors.isRetry(error) && !counts.isEmpty() ? Errors.afterWriting(error) : error;
    if (cause instanceof BatchUpdateException partial) {
      if (counts.isEmpty()) {
        return partial;
      }
      add(partial.getLargeUpdateCounts());
    }
    BatchUpdateException failure =
        new BatchUpdateException(
            cause.getMessage(), cause.getSQLState(), cause.getErrorCode(), toArray(), cause);
    failure.setNextException(cause);
    return failure;
  }
}
