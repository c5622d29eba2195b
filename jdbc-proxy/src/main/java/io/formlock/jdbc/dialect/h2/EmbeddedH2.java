package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.dialect.BoundedRead;
import io.formlock.jdbc.dialect.RowWidth;
import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.eval.HeapSize;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/**
 * Reads wide rows from an H2 file that this JVM has open.
 *
 * <p>H2 gathers a whole result in the heap, and moves it to disk only after so many rows, however
 * wide they are. A lazy query gathers nothing, but it sees each table as it is when it gets there.
 * So a lazy look at the first rows decides, and only rows that H2 could not hold are read lazily.
 *
 * <p>SQL cannot tell whether a session is lazy, so this calls the public methods of H2's engine.
 */
final class EmbeddedH2 {
  private final Object session;
  private final int rowsInMemory;

  private EmbeddedH2(Object session, int rowsInMemory) {
    this.session = session;
    this.rowsInMemory = rowsInMemory;
  }

  /** Runs a query, lazily if H2 would otherwise hold too much of it. */
  static ResultSet open(Connection real, BoundedRead.Limits limits, Work<ResultSet> query)
      throws SQLException {
    long most = 4 * limits.batch();
    EmbeddedH2 engine = withLargeFile(real.unwrap(Connection.class), most);
    if (engine == null || !engine.isWide(query, limits.width(), most)) {
      return query.run();
    } else if (!limits.oneTable()
        && (real.getAutoCommit()
            || real.getTransactionIsolation() < Connection.TRANSACTION_REPEATABLE_READ)) {
      throw new BoundedRead.NeedsSnapshot();
    }
    return engine.lazily(query);
  }

  /** Null for a server, whose heap is its own, and for a database that is all in the heap. */
  private static @Nullable EmbeddedH2 withLargeFile(Connection connection, long large) {
    try {
      Object session = call(connection, "getSession");
      if ((Boolean) call(session, "isRemote") || (Boolean) call(session, "isLazyQueryExecution")) {
        return null;
      }
      Object database = call(session, "getDatabase");
      return (Boolean) call(database, "isPersistent")
              && (Long)
                      call(
                          call(call(call(database, "getStore"), "getMvStore"), "getFileStore"),
                          "size")
                  > large
          ? new EmbeddedH2(session, (Integer) call(database, "getMaxMemoryRows"))
          : null;
    } catch (ReflectiveOperationException otherVersion) {
      return null;
    }
  }

  private static Object call(Object target, String getter) throws ReflectiveOperationException {
    return target.getClass().getMethod(getter).invoke(target);
  }

  private boolean isWide(Work<ResultSet> query, RowWidth width, long most) throws SQLException {
    ResultSet rows = lazily(query);
    Statement statement = rows.getStatement();
    try (statement) {
      int[] varying = width.varying();
      long size = 0;
      for (int row = 0; row < rowsInMemory && size <= most && rows.next(); row++) {
        for (int column : varying) {
          size += sizeOf(rows.getObject(column));
        }
      }
      return size > most;
    }
  }

  /** A LOB stays on disk, and so counts for little. */
  private static long sizeOf(@Nullable Object value) throws SQLException {
    if (value instanceof java.sql.Array array) {
      return HeapSize.of(array.getArray());
    }
    return HeapSize.of(value);
  }

  private ResultSet lazily(Work<ResultSet> query) throws SQLException {
    setLazy(true);
    try {
      return query.run();
    } finally {
      setLazy(false);
    }
  }

  private void setLazy(boolean lazy) throws SQLException {
    try {
      session.getClass().getMethod("setLazyQueryExecution", boolean.class).invoke(session, lazy);
    } catch (ReflectiveOperationException e) {
      throw new SQLException("Formlock: this version of H2 cannot be made to stream rows", e);
    }
  }
}
