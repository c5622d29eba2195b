package io.formlock.jdbc.ledger;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What has been learnt so far in making or checking a plan; see {@link PlanDependencies}. */
final class DependencyRecorder {
  final long startedAt;
  final Map<Question<?>, Object> answers = new HashMap<>();
  final Set<Question<?>> absent = new HashSet<>();
  private final List<PlanDependencies> inner = new ArrayList<>(1);

  /** Which of insert, update and delete the statement may do. */
  final Set<String> events = new HashSet<>();

  long oldest;
  boolean allShared = true;
  boolean unsettled;
  boolean provisional;
  boolean drops;
  boolean writes;
  boolean deletes;

  DependencyRecorder(long startedAt) {
    this.startedAt = startedAt;
    this.oldest = startedAt;
  }

  void age(long askedAt, boolean shared) {
    oldest = askedAt - oldest < 0 ? askedAt : oldest;
    allShared &= shared;
  }

  /** Adds what an inner plan rests on. */
  void include(PlanDependencies dependencies, long askedAt, boolean shared) {
    inner.add(dependencies);
    age(askedAt, shared);
  }

  /**
   * The dependencies of the finished plan. One that only fills in a template shares the template's,
   * and with them what the ledger has already allowed.
   */
  PlanDependencies dependencies(PlanScope scope) {
    boolean addsNothing =
        answers.isEmpty() && !drops && !writes && !deletes && !unsettled && !provisional;
    if (addsNothing && inner.size() == 1 && inner.get(0).scope.equals(scope)) {
      return inner.get(0);
    }
    for (PlanDependencies each : inner) {
      answers.putAll(each.answers);
      absent.addAll(each.absent);
      unsettled |= each.unsettled;
      provisional |= each.provisional;
      drops |= each.drops;
      writes |= each.writes;
      deletes |= each.deletes;
    }
    return new PlanDependencies(scope, this);
  }
}
