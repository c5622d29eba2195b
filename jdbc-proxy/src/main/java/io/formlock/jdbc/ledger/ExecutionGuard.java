package io.formlock.jdbc.ledger;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.ProtectedColumn;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.Collection;

/**
 * The ledger's checks around each execution: {@link #admit}, the statement itself, {@link
 * #confirm}. While the lease lasts, they make no query.
 */
public final class ExecutionGuard {
  private static final long TERM_NANOS = Lease.TERM.toNanos();

  private static final long TOLERANCE_NANOS = Lease.TERM.plus(Lease.GRACE).toNanos();

  private final SideQueries side;
  private final Lease lease;
  private final SessionWatch watch;
  private final ActivePolicy policy;
  private final Enrolment enrolment;
  private final CurrentScope scope;
  private final PlanValidity plans;

  ExecutionGuard(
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

  /**
   * Refuses a real statement that would not run where its plan was made.
   *
   * @param reaches whether the plan reaches a protected table
   */
  public void checkRunsHere(Statement real, PlanDependencies plan, boolean reaches)
      throws SQLException {
    if (watch.everChanged()
        && side.inspector.driver().isLeftBehind(real)
        && (reaches || SessionWatch.dependsOnSearchPath(plan, lease))) {
      throw Errors.refused(
          "this statement would run in the database where it was created, and the connection has"
              + " since gone to another, whose columns may be encrypted otherwise",
          "Create the statement after changing the database.");
    }
  }

  /**
   * Returns only if the ledger lets a statement read and write these columns now, after enrolling
   * any that are empty. Call it for every query and write, even with no columns, but not for DDL.
   */
  public void admit(
      PlanDependencies plan, Collection<ProtectedColumn> reads, Collection<ProtectedColumn> writes)
      throws SQLException {
    if (!plan.writable.containsAll(writes) || !plan.readable.containsAll(reads)) {
      if (!plan.scope.formlock().equals(policy.formlock())) {
        throw Errors.retry("the policy was replaced while this statement was being prepared.");
      }
      try {
        admitEach(plan, reads, writes);
      } catch (SQLFeatureNotSupportedException refusal) {
        if (policy.takesUpEditedPolicy(reads) || policy.takesUpEditedPolicy(writes)) {
          throw Errors.retry("a migration ended while this statement was being prepared.");
        }
        throw refusal;
      }
    }
    if (plan.lacksLedger && !side.used && !side.isAutoCommit()) {
      for (String schema : plan.ledgers().keySet()) {
        enrolment.prepare(schema, policy.coverage());
      }
    }
    if (plans.age(plan) > TERM_NANOS) {
      new MigrationRace(side, lease).checkBefore(plan);
    }
    watch.willRun(plan);
  }

  private void admitEach(
      PlanDependencies plan, Collection<ProtectedColumn> reads, Collection<ProtectedColumn> writes)
      throws SQLException {
    Admission admission = new Admission(side, lease, policy.coverage(), enrolment);
    for (ProtectedColumn column : reads) {
      if (admission.admit(column, false) && lease.agreesWith(plan)) {
        plan.readable.add(column);
      }
    }
    for (ProtectedColumn column : writes) {
      if (admission.admit(column, true) && lease.agreesWith(plan)) {
        plan.writable.add(column);
      }
    }
    admission.enrolEmpty();
  }

  /**
   * Checks, after a statement has run, that no migration came between its check and its execution.
   * That takes a client that stood still for longer than a migration waits.
   */
  public void confirm(PlanDependencies plan) throws SQLException {
    side.used = true;
    plan.noteExecuted();
    boolean moved = !plan.answers.isEmpty() && watch.hasMoved();
    if (moved) {
      scope.rereadSession(); // A driver that fails over may have sent the statement again.
    }
    if (moved || plans.age(plan) > TOLERANCE_NANOS) {
      new MigrationRace(side, lease).checkAfter(plan);
    }
  }
}
