package io.formlock.jdbc.ledger;

import io.formlock.jdbc.dialect.Transaction;
import java.sql.SQLException;
import java.util.List;

/** Is told what the application has done to its connection. */
public final class ConnectionEvents {
  private final SideQueries side;
  private final Lease lease;
  private final SessionWatch watch;
  private final ActivePolicy policy;
  private final Enrolment enrolment;
  private final CurrentScope scope;
  private final PlanValidity plans;

  ConnectionEvents(
      SideQueries side,
      Lease lease,
      SessionWatch watch,
      ActivePolicy policy,
      Enrolment enrolment,
      CurrentScope scope,
      PlanValidity plans) {
    this.side = side;
    this.lease = lease;
    this.watch = watch;
    this.policy = policy;
    this.enrolment = enrolment;
    this.scope = scope;
    this.plans = plans;
  }

  /** After DDL, whether or not it succeeded. */
  public void schemaChanged() throws SQLException {
    sessionChanged(); // a temporary table changes how names resolve
    if (watch.hasMoved()) {
      scope.rereadSession();
    }
    if (side.wasCommittedByDdl()) {
      transactionEnded();
    }
    lease.changed();
    PlanDependencies statement = plans.last();
    if (statement != null && statement.drops && side.transaction() != Transaction.FAILED) {
      enrolment.voidDropped(statement);
    } else if (statement != null && !statement.drops && !side.isAutoCommit()) {
      prepareLedger(); // A migration's next statement may open the transaction that seeds rows.
    }
  }

  /** After a statement or call that may have changed the session's settings. */
  public void sessionChanged() {
    watch.changed();
  }

  /**
   * Before setting or rolling back to a savepoint, and before SQL that controls the transaction:
   * BEGIN, SAVEPOINT, SET TRANSACTION, COMMIT or ROLLBACK.
   */
  public void beforeTransactionControl() throws SQLException {
    prepareLedger();
    side.pinned = true;
    watch.transactionEnding();
    lease.forgetOwn();
  }

  /** The transaction has a snapshot that must last, though the database may not show it. */
  public void snapshotTaken() {
    side.used = true;
  }

  private void prepareLedger() throws SQLException {
    List<String> path = (watch.hasMoved() ? scope.get() : scope.lastKnown()).session().searchPath();
    if (!side.pinned && !path.isEmpty()) {
      enrolment.prepare(path.get(0), policy.coverage());
    }
  }

  /** After a commit, a rollback or a change of auto-commit mode. */
  public void transactionEnded() {
    side.used = false;
    side.pinned = false;
    watch.transactionEnded();
    lease.transactionEnded();
  }

  /** After the database has refused a statement, which may mean that the schema is not as known. */
  public void statementFailed(SQLException failure) {
    side.used = true;
    lease.forgetOwn();
    String state = String.valueOf(failure.getSQLState());
    if (state.startsWith("42") || state.startsWith("21") || state.startsWith("3F")) {
      lease.doubt();
    }
  }
}
