package io.formlock.regex;

import java.util.SortedMap;

/**
 * A deterministic automaton whose states are worked out on demand. Its letters are atoms: runs of
 * code points that it cannot tell apart.
 *
 * @param <S> a state, compared by {@code equals}
 */
interface LazyDfa<S> {
  /** Atom a runs from {@code cuts()[a]} up to {@code cuts()[a + 1]}. */
  int[] cuts();

  S start();

  boolean accepts(S state);

  /** For each atom that leads anywhere from the state, where it leads. */
  SortedMap<Integer, S> moves(S state);
}
