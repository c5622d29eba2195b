package io.formlock.regex;

import dk.brics.automaton.Automaton;
import dk.brics.automaton.MinimizationOperations;
import dk.brics.automaton.State;
import dk.brics.automaton.Transition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds a machine's dk.brics DFA and minimizes it. The states are explored here because the
 * library's own subset construction cannot be stopped when it explodes. Its letters are 16 bits
 * wide, so they stand for the machine's atoms rather than for code points.
 */
final class Determinizer {
  /** Frozen: a pattern with more subsets than this is ranked on its NFA. */
  static final int MAX_STATES = 4096;

  /** Hopcroft's algorithm keeps several lists for each pair of state and letter. */
  private static final int MAX_CELLS_TO_MINIMIZE = 100_000;

  /** The library's version of it also takes time quadratic in the letters. */
  private static final int MAX_ATOMS_TO_MINIMIZE = 256;

  private static final int STEPS_PER_TRANSITION = 400;

  private Determinizer() {}

  /** The DFA, or null if it has more than {@link #MAX_STATES} states. */
  static <S> @Nullable FlatAutomaton determinize(LazyDfa<S> machine, CompileBudget budget) {
    int[] cuts = machine.cuts();
    if (cuts.length > Character.MAX_VALUE) {
      throw budget.refusal("it names too many different characters");
    }
    Automaton dfa = new Automaton();
    List<S> found = new ArrayList<>(List.of(machine.start()));
    List<State> states = new ArrayList<>(List.of(dfa.getInitialState()));
    Map<S, State> stateOf = new HashMap<>(Map.of(machine.start(), dfa.getInitialState()));
    for (int i = 0; i < found.size(); i++) {
      states.get(i).setAccept(machine.accepts(found.get(i)));
      for (Map.Entry<Integer, S> move : machine.moves(found.get(i)).entrySet()) {
        State target = stateOf.get(move.getValue());
        if (target == null) {
          if (found.size() == MAX_STATES) {
            return null;
          }
          target = new State();
          stateOf.put(move.getValue(), target);
          found.add(move.getValue());
          states.add(target);
        }
        budget.spend(STEPS_PER_TRANSITION);
        states.get(i).addTransition(new Transition((char) move.getKey().intValue(), target));
      }
    }
    dfa.setDeterministic(true);
    // Ranks belong to the language, so minimizing only saves memory and may be skipped.
    if (cuts.length <= MAX_ATOMS_TO_MINIMIZE
        && (long) states.size() * cuts.length <= MAX_CELLS_TO_MINIMIZE) {
      MinimizationOperations.minimizeHopcroft(dfa);
    }
    dfa.reduce();
    return flatten(dfa, cuts);
  }

  private static FlatAutomaton flatten(Automaton dfa, int[] cuts) {
    FlatAutomaton.Builder graph = new FlatAutomaton.Builder();
    List<State> states = new ArrayList<>(List.of(dfa.getInitialState()));
    Map<State, Integer> numbers = new HashMap<>(Map.of(dfa.getInitialState(), graph.addState()));
    for (int state = 0; state < states.size(); state++) {
      if (states.get(state).isAccept()) {
        graph.accept(state);
      }
      for (Transition transition : states.get(state).getSortedTransitions(false)) {
        int target =
            numbers.computeIfAbsent(
                transition.getDest(),
                found -> {
                  states.add(found);
                  return graph.addState();
                });
        graph.addEdge(state, cuts[transition.getMin()], cuts[transition.getMax() + 1] - 1, target);
      }
    }
    return graph.build(true);
  }
}
