package io.formlock.regex;

import java.math.BigInteger;

/**
 * Numbers the paths of one length in the order of their edges, and within an edge by symbol. On a
 * DFA that is the lexicographic order of the words.
 *
 * <p>Big arithmetic is used only until the paths that remain can be counted in a {@code long}, and
 * sparingly. A <em>run</em> of edges to one state, such as the ranges of {@code \w}, counts as one
 * wide edge; and a stretch of states that have only one run is read as the digits of one number.
 */
final class Ranker {
  private final FlatAutomaton graph;
  private final PathCounts counts;
  private final int start;

  Ranker(FlatAutomaton graph, PathCounts counts, int start) {
    this.graph = graph;
    this.counts = counts;
    this.start = start;
  }

  BigInteger count(int length) {
    return isLarge(start, length)
        ? counts.count(start, length).toBigInteger()
        : BigInteger.valueOf(counts.small(length)[start]);
  }

  BigInteger rank(int[] word, int[] path) {
    if (!isLarge(start, word.length)) {
      return BigInteger.valueOf(rankTail(word, path, 0, start));
    }
    MutableNatural rank = MutableNatural.of(0);
    int state = start;
    int i = 0;
    while (isLarge(state, word.length - i)) {
      int run = graph.firstEdge[state];
      for (; graph.runEnd[run] <= path[i]; run = graph.runEnd[run]) {
        rank.addProduct(counts.count(graph.target[run], word.length - i - 1), graph.runWidth[run]);
      }
      long digits = 0;
      for (int end = i + stretch(run, word.length - i); i < end; i++) {
        digits = digits * graph.runWidth[run] + graph.offsetInRun(run, path[i], word[i]);
        state = graph.target[run];
        run = graph.firstEdge[state];
      }
      rank.addProduct(counts.count(state, word.length - i), digits);
    }
    rank.addProduct(MutableNatural.of(rankTail(word, path, i, state)), 1);
    return rank.toBigInteger();
  }

  private long rankTail(int[] word, int[] path, int from, int fromState) {
    long rank = 0;
    int state = fromState;
    for (int i = from; i < word.length; i++) {
      long[] rest = counts.small(word.length - i - 1);
      int run = graph.firstEdge[state];
      for (; graph.runEnd[run] <= path[i]; run = graph.runEnd[run]) {
        rank += graph.runWidth[run] * rest[graph.target[run]];
      }
      state = graph.target[run];
      rank += graph.offsetInRun(run, path[i], word[i]) * rest[state];
    }
    return rank;
  }

  int[] unrank(BigInteger rank, int length) {
    int[] word = new int[length];
    if (!isLarge(start, length)) {
      return unrankTail(rank.longValueExact(), word, 0, start);
    }
    MutableNatural left = MutableNatural.of(rank);
    int state = start;
    int i = 0;
    while (isLarge(state, length - i)) {
      int symbols = graph.hasOneRun(state) ? stretch(graph.firstEdge[state], length - i) : 1;
      state =
          symbols > 1
              ? unrankStretch(left, word, i, i + symbols, state)
              : unrankSymbol(left, word, i, state);
      i += symbols;
    }
    return unrankTail(left.longValue(), word, i, state);
  }

  /** Takes one symbol out of what is left of a rank, and returns the state after it. */
  private int unrankSymbol(MutableNatural left, int[] word, int at, int state) {
    for (int run = graph.firstEdge[state]; ; run = graph.runEnd[run]) {
      MutableNatural rest = counts.count(graph.target[run], word.length - at - 1);
      long offset = left.subtractMultiples(rest, graph.runWidth[run]);
      if (offset < graph.runWidth[run]) {
        word[at] = graph.symbolInRun(run, (int) offset);
        return graph.target[run];
      }
    }
  }

  /** The same for a stretch, whose places hold their runs until the digits are known. */
  private int unrankStretch(MutableNatural left, int[] word, int from, int to, int fromState) {
    int state = fromState;
    for (int i = from; i < to; i++) {
      word[i] = graph.firstEdge[state];
      state = graph.target[word[i]];
    }
    long digits =
        left.subtractMultiples(counts.count(state, word.length - to), MutableNatural.MAX_FACTOR);
    for (int i = to - 1; i >= from; i--) {
      int radix = graph.runWidth[word[i]];
      word[i] = graph.symbolInRun(word[i], (int) (digits % radix));
      digits /= radix;
    }
    return state;
  }

  private int[] unrankTail(long rank, int[] word, int from, int fromState) {
    long left = rank;
    int state = fromState;
    for (int i = from; i < word.length; i++) {
      long[] rest = counts.small(word.length - i - 1);
      int run = graph.firstEdge[state];
      while (left >= graph.runWidth[run] * rest[graph.target[run]]) {
        left -= graph.runWidth[run] * rest[graph.target[run]];
        run = graph.runEnd[run];
      }
      state = graph.target[run];
      long offset = graph.runWidth[run] == 1 ? 0 : left / rest[state];
      left -= offset * rest[state];
      word[i] = graph.symbolInRun(run, (int) offset);
    }
    return word;
  }

  /** How many symbols, from this run on, make a number that can be a factor. At least one. */
  private int stretch(int run, int limit) {
    int symbols = 1;
    double combinations = graph.runWidth[run];
    for (int state = graph.target[run]; symbols < limit && graph.hasOneRun(state); symbols++) {
      int next = graph.firstEdge[state];
      combinations *= graph.runWidth[next];
      if (combinations > MutableNatural.MAX_FACTOR) {
        break;
      }
      state = graph.target[next];
    }
    return symbols;
  }

  private boolean isLarge(int state, int length) {
    return counts.small(length)[state] == PathCounts.LARGE;
  }
}
