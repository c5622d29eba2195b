package io.formlock.regex;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The subset construction over a position automaton. */
final class SubsetConstruction implements LazyDfa<BitSet> {
  private static final int STEPS_PER_ATOM = 20;

  private final FlatAutomaton nfa;
  private final CompileBudget budget;
  private final int[] cuts;

  SubsetConstruction(FlatAutomaton nfa, CompileBudget budget) {
    this.nfa = nfa;
    this.budget = budget;
    cuts =
        IntStream.concat(Arrays.stream(nfa.low), Arrays.stream(nfa.high).map(last -> last + 1))
            .distinct()
            .sorted()
            .toArray();
  }

  @Override
  public int[] cuts() {
    return cuts;
  }

  @Override
  public BitSet start() {
    BitSet start = new BitSet();
    start.set(0);
    return start;
  }

  @Override
  public boolean accepts(BitSet subset) {
    return subset.intersects(nfa.accepting);
  }

  @Override
  public SortedMap<Integer, BitSet> moves(BitSet subset) {
    SortedMap<Integer, BitSet> moves = new TreeMap<>();
    int[] firstSource = new int[nfa.states()];
    budget.spend(nfa.states() / 16);
    for (int state = subset.nextSetBit(0); state >= 0; state = subset.nextSetBit(state + 1)) {
      budget.spend(1L + nfa.firstEdge[state + 1] - nfa.firstEdge[state]);
      for (int edge = nfa.firstEdge[state]; edge < nfa.firstEdge[state + 1]; edge++) {
        int target = nfa.target[edge];
        // Every way into a position reads the same symbols, so one source is enough.
        if (firstSource[target] == 0 || firstSource[target] == state + 1) {
          firstSource[target] = state + 1;
          for (int atom = Arrays.binarySearch(cuts, nfa.low[edge]);
              cuts[atom] <= nfa.high[edge];
              atom++) {
            budget.spend(STEPS_PER_ATOM);
            moves.computeIfAbsent(atom, unused -> newSubset()).set(target);
          }
        }
      }
    }
    return moves;
  }

  /** A subset is charged for being allocated, hashed and compared. */
  private BitSet newSubset() {
    budget.spend(3L * nfa.states() / Long.SIZE);
    return new BitSet();
  }
}
