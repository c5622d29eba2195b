package io.formlock.regex;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/** Looks for two accepting paths that spell one word, by following all pairs of paths. */
final class AmbiguityDetector {
  private static final int MAX_PAIRS = 100_000;
  private static final long MAX_STEPS = 20_000_000;

  private record Pair(int one, int other) {}

  private AmbiguityDetector() {}

  /** True if every word has one path at most; false if not, or if the proof would be too long. */
  static boolean isRuledOut(FlatAutomaton graph) {
    if (graph.deterministic) {
      return true;
    }
    Set<Pair> seen = new HashSet<>(Set.of(new Pair(0, 0)));
    Deque<Pair> pending = new ArrayDeque<>(seen);
    long steps = 0;
    while (!pending.isEmpty()) {
      Pair pair = pending.remove();
      boolean apart = pair.one() != pair.other();
      if (apart && graph.accepting.get(pair.one()) && graph.accepting.get(pair.other())) {
        return false;
      }
      for (int a = graph.firstEdge[pair.one()]; a < graph.firstEdge[pair.one() + 1]; a++) {
        for (int b = graph.firstEdge[pair.other()]; b < graph.firstEdge[pair.other() + 1]; b++) {
          if (++steps > MAX_STEPS || seen.size() > MAX_PAIRS) {
            return false;
          }
          if (graph.low[a] > graph.high[b] || graph.low[b] > graph.high[a]) {
            continue;
          }
          if (apart && graph.target[a] == graph.target[b]) {
            return false;
          }
          Pair next =
              new Pair(
                  Math.min(graph.target[a], graph.target[b]),
                  Math.max(graph.target[a], graph.target[b]));
          steps += 10;
          if (seen.add(next)) {
            pending.add(next);
          }
        }
      }
    }
    return true;
  }
}
