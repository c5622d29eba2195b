package io.formlock.regex;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Ranks a language's members within a range of lengths, the shorter ones first. */
final class LengthRange implements Ranking {
  private static final long SAMPLING_STEPS = 15_000_000;
  private static final int ENOUGH_HITS = 64;
  private static final int STEPS_PER_SYMBOL = 100;

  private final FlatAutomaton graph;
  private final Ranker ranker;
  private final Symbols symbols;
  private final boolean unambiguous;
  private final int[] lengths;

  /** The first rank of each of {@link #lengths}, and then the size. */
  private final BigInteger[] offsets;

  LengthRange(
      FlatAutomaton graph, Ranker ranker, Symbols symbols, boolean unambiguous, int[] lengths) {
    this.graph = graph;
    this.ranker = ranker;
    this.symbols = symbols;
    this.unambiguous = unambiguous;
    this.lengths = lengths.clone();
    offsets = new BigInteger[lengths.length + 1];
    offsets[0] = BigInteger.ZERO;
    for (int i = 0; i < lengths.length; i++) {
      offsets[i + 1] = offsets[i].add(ranker.count(lengths[i]));
    }
  }

  @Override
  public BigInteger size() {
    return offsets[lengths.length];
  }

  @Override
  public @Nullable BigInteger rank(String value) {
    int[] word = indexOf(symbols.length(value)) < 0 ? null : symbols.read(value);
    return word == null ? null : rank(word, graph.leastPath(word));
  }

  private @Nullable BigInteger rank(int[] word, int @Nullable [] path) {
    return path == null ? null : offsets[indexOf(word.length)].add(ranker.rank(word, path));
  }

  private int indexOf(int length) {
    return Arrays.binarySearch(lengths, length);
  }

  @Override
  public @Nullable String unrank(BigInteger rank) {
    if (rank.compareTo(size()) >= 0) {
      return null;
    }
    String value = symbols.spell(word(rank));
    return unambiguous || rank.equals(rank(value)) ? value : null;
  }

  /** The word that the path of this rank spells, whether or not it is that word's least path. */
  int[] word(BigInteger rank) {
    int found = lengths.length == 1 ? 0 : Arrays.binarySearch(offsets, rank);
    int index = found >= 0 ? found : ~found - 1;
    return ranker.unrank(rank.subtract(offsets[index]), lengths[index]);
  }

  @Override
  public boolean byNfa() {
    return !graph.deterministic;
  }

  @Override
  public double density() {
    if (unambiguous) {
      return 1;
    }
    Random random = new Random(0);
    int hits = 0;
    int tries = 0;
    for (long steps = 0; steps < SAMPLING_STEPS && hits < ENOUGH_HITS; tries++) {
      BigInteger rank = randomRank(random);
      int[] word = word(rank);
      PathSearch search = new PathSearch(graph);
      hits += rank.equals(rank(word, search.leastPath(word))) ? 1 : 0;
      steps += search.steps() + (long) word.length * (STEPS_PER_SYMBOL + rank.bitLength() / 8);
    }
    // One miss is assumed, because a sample cannot prove that there are none.
    return hits / (tries + 1.0);
  }
}
