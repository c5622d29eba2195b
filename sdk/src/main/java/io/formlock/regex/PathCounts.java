package io.formlock.regex;

import io.formlock.regex.FlatAutomaton.Step;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * How many paths of each length lead from each state to a goal. A count is a {@code long} where it
 * fits; the others are shared between states, since most patterns repeat themselves.
 */
final class PathCounts {
  /** Stands for a count that does not fit in a {@code long}. */
  static final long LARGE = -1;

  private static final MutableNatural[] NO_LARGE_COUNTS = {};
  private static final int BYTES_PER_NATURAL = 40;
  private static final int STEPS_PER_BIG_OPERATION = 50;

  private final Step[][] steps;

  /** By length, then by state. A row omits the states too deep to have that length left. */
  private final long[][] small;

  private final MutableNatural[][] large;
  private long bytes;

  PathCounts(FlatAutomaton graph, BitSet goals, int maxLength, CompileBudget budget) {
    steps = graph.steps;
    small = new long[maxLength + 1][];
    large = new MutableNatural[maxLength + 1][];
    int states = graph.states();
    long terms = Arrays.stream(steps).mapToLong(row -> row.length).sum();
    for (int length = 0; length <= maxLength; length++) {
      while (graph.depth[states - 1] > maxLength - length) {
        terms -= steps[--states].length;
      }
      budget.spend(2L * (states + terms));
      allocate((long) Long.BYTES * states, budget);
      small[length] = new long[states];
      large[length] = NO_LARGE_COUNTS;
      boolean overflowed = false;
      for (int state = 0; state < states; state++) {
        small[length][state] = length > 0 ? sumSmall(state, length) : goals.get(state) ? 1 : 0;
        overflowed |= small[length][state] == LARGE;
      }
      if (overflowed) {
        fillLarge(length, budget);
      }
    }
  }

  /** The counts of one length by state, with {@link #LARGE} for those that do not fit. */
  long[] small(int length) {
    return small[length];
  }

  MutableNatural count(int state, int length) {
    long count = small[length][state];
    return count == LARGE ? large[length][state] : MutableNatural.of(count);
  }

  long bytes() {
    return bytes;
  }

  private long sumSmall(int state, int length) {
    long sum = 0;
    for (Step step : steps[state]) {
      long rest = small[length - 1][step.target()];
      long paths = rest * step.symbols();
      sum += paths;
      if (Math.multiplyHigh(rest, step.symbols()) != 0 || paths < 0 || sum < 0) {
        return LARGE;
      }
    }
    return sum;
  }

  private void fillLarge(int length, CompileBudget budget) {
    MutableNatural[] row = new MutableNatural[small[length].length];
    allocate((long) Integer.BYTES * row.length, budget);
    Map<MutableNatural, MutableNatural> shared = new HashMap<>();
    for (int state = 0; state < row.length; state++) {
      if (small[length][state] != LARGE) {
        continue;
      }
      if (state > 0
          && small[length][state - 1] == LARGE
          && sameTerms(state - 1, state, length - 1)) {
        row[state] = row[state - 1];
        continue;
      }
      MutableNatural sum = sumLarge(state, length, budget);
      MutableNatural known = shared.putIfAbsent(sum, sum);
      row[state] = known == null ? sum : known;
      allocate(known == null ? BYTES_PER_NATURAL + sum.bytes() : 0, budget);
    }
    large[length] = row;
  }

  /** Whether two states add up the same terms, as the copies of a counted class do. */
  private boolean sameTerms(int one, int other, int rest) {
    boolean same = steps[one].length == steps[other].length;
    for (int i = 0; same && i < steps[one].length; i++) {
      Step step = steps[one][i];
      Step twin = steps[other][i];
      same =
          step.symbols() == twin.symbols()
              && count(step.target(), rest).equals(count(twin.target(), rest));
    }
    return same;
  }

  private MutableNatural sumLarge(int state, int length, CompileBudget budget) {
    MutableNatural sum = MutableNatural.of(0);
    for (Step step : steps[state]) {
      sum.addProduct(count(step.target(), length - 1), step.symbols());
      budget.spend(STEPS_PER_BIG_OPERATION + sum.bytes() / 2);
    }
    return sum;
  }

  private void allocate(long more, CompileBudget budget) {
    budget.allocate(more);
    bytes += more;
  }
}
