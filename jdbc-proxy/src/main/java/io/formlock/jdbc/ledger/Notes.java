package io.formlock.jdbc.ledger;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What has been learnt so far in making or checking a plan; see {@link Grounds}. */
final class Notes {
  final long startedAt;
  final Map<Question<?>, Object> answers = new HashMap<>();
  final Set<Question<?>> absent = new HashSet<>();
  private final List<Grounds> inner = new ArrayList<>(1);
  long oldest;
  boolean allShared = true;
  boolean unsettled;
  boolean drops;
  boolean writes;
  boolean deletes;

  Notes(long startedAt) {
    this.startedAt = startedAt;
    this.oldest = startedAt;
  }

  void age(long askedAt, boolean shared) {
    oldest = askedAt - oldest < 0 ? askedAt : oldest;
    allShared &= shared;
  }

  /** Adds what an inner plan rests on. */
  void include(Grounds grounds, long askedAt, boolean shared) {
    inner.add(grounds);
    age(askedAt, shared);
  }

  /**
   * The grounds of the finished plan. One that only fills in a template shares the template's, and
   * with them what the ledger has already allowed.
   */
  Grounds grounds(Object scope) {
    boolean addsNothing = answers.isEmpty() && !drops && !writes && !deletes && !unsettled;
    if (addsNothing && inner.size() == 1 && inner.get(0).scope.equals(scope)) {
      return inner.get(0);
    }
    for (Grounds each : inner) {
      answers.putAll(each.answers);
      absent.addAll(each.absent);
      unsettled |= each.unsettled;
      drops |= each.drops;
      writes |= each.writes;
      deletes |= each.deletes;
    }
    return new Grounds(scope, this);
  }
}
