package io.formlock.jdbc.engine;

import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.dialect.Work;
import java.sql.Connection;
import java.sql.SQLException;

/** Makes several statements, which the application sees as one call, succeed or fail together. */
final class Transactions {
  private static final String SAVEPOINT = "SAVEPOINT formlock_batch";

  private Transactions() {}

  /** Begins a transaction unless the application has one; if so, {@link #end} must follow. */
  private static boolean begin(ConnectionExecutor connection) throws SQLException {
    Connection real = connection.real();
    boolean none =
        real.getAutoCommit()
            && connection.planning().inspector().driver().transaction(false) == Transaction.NONE;
    if (none) {
      connection.setAutoCommit(false);
    }
    return none;
  }

  static void end(ConnectionExecutor connection, boolean commit) throws SQLException {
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

  static <T> T atomically(ConnectionExecutor connection, Work<T> work) throws SQLException {
    boolean own = begin(connection);
    if (!own) {
      connection.control(
          SAVEPOINT); // In SQL, since JDBC has none in a transaction that BEGIN began.
    }
    T result;
    try {
      result = work.run();
    } catch (SQLException | RuntimeException e) {
      try {
        if (own) {
          end(connection, false);
        } else {
          connection.control("ROLLBACK TO " + SAVEPOINT);
        }
      } catch (SQLException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
    if (own) {
      end(connection, true);
    } else if (connection.planning().inspector().transactions().savepointsPileUp()) {
      connection.control("RELEASE " + SAVEPOINT);
    }
    return result;
  }
}
