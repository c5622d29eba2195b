package io.formlock.jdbc.ledger;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.dialect.TransactionRules;
import io.formlock.jdbc.dialect.Work;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Runs the driver's own statements on the application's connection, and leaves its transaction as
 * it was: not begun, not committed, not aborted. A second connection would be simpler, but a pool
 * may have only one, and it would not see this one's temporary tables or uncommitted DDL.
 */
final class SideQueries {
  private static final String SAVEPOINT = "SAVEPOINT formlock";

  final Inspector inspector;
  final TransactionRules rules;
  private final Connection connection;

  /** Whether the application has run a statement since its last commit or rollback. */
  boolean used;

  /** Whether it has set a savepoint or its next transaction's mode, which a commit would undo. */
  boolean pinned;

  /** Where the application's transaction stands, while some work is running. */
  private @Nullable Transaction during;

  private final boolean balancesStatements;

  SideQueries(Inspector inspector) throws SQLException {
    this.balancesStatements = inspector.driver().balancesStatements();
    this.rules = inspector.transactions();
    this.inspector = inspector;
    this.connection = inspector.sql().connection();
  }

  Transaction transaction() throws SQLException {
    if (during != null) {
      return during;
    }
    Transaction state = inspector.transaction(used);
    return state == Transaction.NONE && pinned && !connection.getAutoCommit()
        ? rules.afterControl()
        : state;
  }

  boolean isIdle() throws SQLException {
    return transaction() == Transaction.NONE;
  }

  boolean wasCommittedByDdl() throws SQLException {
    return rules.ddlCommits() && inspector.transaction(false) == Transaction.NONE;
  }

  boolean isAutoCommit() throws SQLException {
    return connection.getAutoCommit();
  }

  boolean isReadOnly() throws SQLException {
    return connection.isReadOnly();
  }

  boolean hasFailed() throws SQLException {
    return rules.errorAborts() && inspector.driver().transaction(used) == Transaction.FAILED;
  }

  boolean mayUndoSettings() throws SQLException {
    return rules.undoesSettings() && inspector.driver().transaction(used) != Transaction.NONE;
  }

  /** Saves the queries around a {@link #read} where reading the session can begin nothing. */
  Session readSession() throws SQLException {
    boolean beginsNothing = rules.sessionQueryBegins() ? mayUndoSettings() : !balancesStatements;
    return beginsNothing ? inspector.rereadSession() : read(inspector::rereadSession);
  }

  /** A driver that balances statements stays with one server while auto-commit is off. */
  @SuppressWarnings("try")
  private <T> T onOneServer(Transaction state, Work<T> statements) throws SQLException {
    if (!balancesStatements || state != Transaction.NONE || !connection.getAutoCommit()) {
      return statements.run();
    }
    connection.setAutoCommit(false);
    try (Undo usual = () -> connection.setAutoCommit(true)) {
      return statements.run();
    }
  }

  /** Runs queries that cannot fail, and ends any transaction that they begin. */
  <T> T read(Work<T> queries) throws SQLException {
    if (during != null) {
      return queries.run();
    }
    Transaction state = transaction();
    during = state;
    try {
      if (state != Transaction.NONE || connection.getAutoCommit()) {
        return onOneServer(state, queries);
      }
      // A rollback would undo a SET that a wrapper had sent ahead of the queries.
      return thenRun(queries, rules.undoesSettings() ? "COMMIT" : "ROLLBACK", "ROLLBACK");
    } finally {
      during = null;
    }
  }

  /**
   * Runs statements that may write or fail. Between transactions they commit at once; inside one
   * they share its fate, but their failure does not abort it.
   */
  <T> T attempt(Work<T> statements) throws SQLException {
    Transaction outer = during;
    Transaction state = transaction();
    during = state;
    try {
      if (state == Transaction.NONE && !connection.getAutoCommit()) {
        return thenRun(statements, "COMMIT", "ROLLBACK");
      } else if (state != Transaction.NONE && rules.errorAborts()) {
        inspector.sql().run(SAVEPOINT);
        return thenRun(
            statements,
            "RELEASE " + SAVEPOINT,
            "ROLLBACK TO " + SAVEPOINT + "; RELEASE " + SAVEPOINT);
      }
      return onOneServer(state, statements);
    } finally {
      during = outer;
    }
  }

  /**
   * In SQL, because JDBC refuses a savepoint in a transaction that BEGIN began, and a connection
   * that a transaction manager has enlisted refuses commit and rollback.
   */
  private <T> T thenRun(Work<T> statements, String success, String failure) throws SQLException {
    T result;
    try {
      result = statements.run();
    } catch (SQLException | RuntimeException e) {
      try {
        inspector.sql().run(failure);
      } catch (SQLException also) {
        e.addSuppressed(also);
      }
      throw e;
    }
    inspector.sql().run(success);
    return result;
  }
}
