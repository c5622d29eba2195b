package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.eval.Digest;
import io.formlock.jdbc.eval.HeapSize;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** Counts how often each key has been met, within the memory limit. */
final class Tally {

  private final Budget budget;
  private final Map<Object, Long> counts = new HashMap<>();
  private long held;

  Tally(Budget budget) {
    this.budget = budget;
  }

  /** Counts a key, and returns how often it has now been met. */
  long add(Object key) throws SQLException {
    Object kept = Digest.ifLarger(key, Digest.LARGE);
    long count = counts.merge(kept, 1L, Long::sum);
    if (count == 1) {
      held += budget.hold(HeapSize.ENTRY + HeapSize.of(kept));
    }
    return count;
  }

  long count(Object key) {
    return counts.getOrDefault(Digest.ifLarger(key, Digest.LARGE), 0L);
  }

  void release() {
    budget.release(held);
    held = 0;
    counts.clear();
  }
}
