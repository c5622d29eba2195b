package io.formlock.jdbc.ledger;

import io.formlock.jdbc.dialect.DriverReport;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Keeps a connection's {@link PlanScope} up with its session and its policy. */
public final class CurrentScope {
  private final SessionWatch watch;
  private final Lease lease;
  private final ActivePolicy policy;
  private final Enrolment enrolment;
  private PlanScope scope;
  private int serverChanges;

  CurrentScope(
      SessionWatch watch,
      Lease lease,
      ActivePolicy policy,
      Enrolment enrolment,
      boolean partialSchema) {
    this.watch = watch;
    this.lease = lease;
    this.policy = policy;
    this.enrolment = enrolment;
    this.scope = new PlanScope(watch.session(), policy.formlock(), partialSchema);
  }

  /** The scope now. It asks the database only if the session is known to have changed. */
  public PlanScope get() throws SQLException {
    if (!lease.isRecording() && watch.hasChanged()) {
      rereadSession();
    }
    return lastKnown();
  }

  /** The scope with the session as it was last read. */
  public PlanScope lastKnown() {
    if (!scope.formlock().equals(policy.formlock())) {
      scope = new PlanScope(scope.session(), policy.formlock(), scope.partialSchema());
    }
    return scope;
  }

  /** How often the connection has gone to another server, or connected anew. */
  public int serverChanges() {
    return serverChanges;
  }

  /**
   * Whether the session is still the one that a current plan was made for. Call it just before the
   * statement runs: it asks the database if the session is in doubt.
   *
   * @param plan null if the statement has just been refused
   * @param since the {@link Ticker#nanos} at which the application asked for the execution
   */
  public boolean sessionHolds(@Nullable PlanDependencies plan, long since) throws SQLException {
    if (!watch.isInDoubt(plan, lease, since)) {
      return true;
    }
    PlanScope before = lastKnown();
    rereadSession();
    return before.equals(scope);
  }

  /**
   * Whether a trigger or routine that runs just before a plan could give its names other meanings.
   */
  public boolean codeCouldRedirect(PlanDependencies plan) throws SQLException {
    return lease.ask(new Question.AnyCodeSetsSearchPath())
        && SessionWatch.dependsOnSearchPath(plan, lease);
  }

  void rereadSession() throws SQLException {
    DriverReport before = watch.report();
    watch.reread();
    lease.follow();
    if (!before.isOnSameLink(watch.report())) {
      serverChanges++;
      enrolment.startOver();
    }
    if (!watch.session().equals(scope.session())) {
      scope = new PlanScope(watch.session(), policy.formlock(), scope.partialSchema());
    }
  }
}
