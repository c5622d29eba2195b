package io.formlock.jdbc.ledger;

import io.formlock.jdbc.dialect.Work;
import java.sql.SQLException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Records the answers that a plan is made from, and tells whether they still hold. */
public final class PlanValidity {
  private final Lease lease;
  private final CurrentScope scope;
  private final ActivePolicy policy;

  /** The plan last made or checked, and when the oldest of its answers was given. */
  private @Nullable PlanDependencies last;

  private long lastAskedAt;

  PlanValidity(Lease lease, CurrentScope scope, ActivePolicy policy) {
    this.lease = lease;
    this.scope = scope;
    this.policy = policy;
  }

  /** Runs a planner, and joins its plan with the answers that it was given. Calls may nest. */
  public <T, P> P record(Work<T> planner, BiFunction<T, PlanDependencies, P> join)
      throws SQLException {
    while (true) {
      PlanScope before = scope.get();
      lease.catchUp();
      DependencyRecorder recorder = new DependencyRecorder(lease.planningSince());
      T value = lease.recording(recorder, planner);
      PlanDependencies plan = recorder.dependencies(before);
      // The outermost plan is made again if the policy or a view was replaced on the way.
      if (lease.isRecording()
          || (before.equals(scope.lastKnown())
              && lease.watchedStillHold(plan, recorder.startedAt))) {
        checked(plan, recorder.oldest, recorder.allShared);
        return join.apply(value, plan);
      }
    }
  }

  /**
   * While the lease lasts, this is a clock read. Inside {@link #record}, they join the outer
   * plan's.
   */
  public boolean isCurrent(PlanDependencies plan) throws SQLException {
    if (!plan.scope.equals(scope.get())
        || (plan.isWatched() && !lease.watchedStillHold(plan, lease.planningSince()))) {
      return false;
    }
    long askedAt = plan.askedAt;
    if (lease.covers(askedAt)) {
      checked(plan, askedAt, true);
      return true;
    } else if (plan.answers.isEmpty()) {
      checked(plan, lease.ticker().nanos(), true);
      return true;
    } else if (plan.provisional) {
      return false;
    }
    lease.catchUp();
    DependencyRecorder recorder = new DependencyRecorder(lease.ticker().nanos());
    if (!lease.recording(recorder, () -> lease.stillHold(plan))
        || (plan.unsettled && policy.hasBeenEdited())) {
      return false;
    }
    plan.renew(recorder);
    checked(plan, recorder.oldest, recorder.allShared);
    return true;
  }

  /** Gives up the lease, so that the next answers come from the database. */
  public void lookAgain() {
    lease.giveUp();
  }

  private void checked(PlanDependencies plan, long askedAt, boolean shared) {
    last = plan;
    lastAskedAt = askedAt;
    if (lease.isRecording()) {
      lease.recorder().include(plan, askedAt, shared);
    }
  }

  @Nullable PlanDependencies last() {
    return last;
  }

  /** The nanoseconds since the oldest of a plan's answers was given. */
  long age(PlanDependencies plan) {
    return lease.ticker().nanos() - (plan.equals(last) ? lastAskedAt : plan.askedAt);
  }
}
