package io.formlock.jdbc.wrap;

import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.dialect.Work;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Makes several statements, which the application sees as one call, succeed or fail together. */
final class Transactions {
  private static final String SAVEPOINT = "SAVEPOINT formlock_batch";

  private Transactions() {}

  /** Begins a transaction unless the application has one; if so, {@link #end} must follow. */
  static boolean begin(ProtectedConnection connection) throws SQLException {
    Connection real = connection.delegate();
    boolean none =
        real.getAutoCommit()
            && connection.planning().inspector().driver().transaction(false) == Transaction.NONE;
    if (none) {
      connection.setAutoCommit(false);
    }
    return none;
  }

  static void end(ProtectedConnection connection, boolean commit) throws SQLException {
    try {
      if (commit) {
        connection.commit();
      } else {
        connection.rollback();
      }
    } finally {
      connection.setAutoCommit(true);
    }
  }

  static <T> T atomically(ProtectedConnection connection, Work<T> work) throws SQLException {
    boolean own = begin(connection);
    if (!own) {
      run(connection, SAVEPOINT); // In SQL, since JDBC has none in a transaction that BEGIN began.
    }
    T result;
    try {
      result = work.run();
    } catch (SQLException | RuntimeException e) {
      try {
        if (own) {
          end(connection, false);
        } else {
          run(connection, "ROLLBACK TO " + SAVEPOINT);
        }
      } catch (SQLException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
    if (own) {
      end(connection, true);
    } else if (connection.planning().inspector().transactions().savepointsPileUp()) {
      run(connection, "RELEASE " + SAVEPOINT);
    }
    return result;
  }

  private static void run(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
