package io.formlock.regex;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The matches of a pattern within a range of lengths, counted so that they can be ranked. It has at
 * least two members. Immutable and thread-safe.
 */
public final class Language {
  /** Samples come from this many of the shortest lengths, to stay readable. */
  private static final int SAMPLED_LENGTHS = 20;

  private static final int QUOTED_PATTERN_LENGTH = 160;
  private static final int BYTES_PER_STATE = 8;
  private static final int BYTES_PER_EDGE = 20;

  private final Regex regex;
  private final FlatAutomaton graph;
  private final PathCounts counts;
  private final Ranker ranker;
  private final int[] lengths;

  Language(Regex regex, int minLength, int maxLength) {
    this.regex = regex;
    graph = regex.graph;
    counts = new PathCounts(graph, graph.accepting, maxLength, new CompileBudget(regex.pattern()));
    ranker = new Ranker(graph, counts, 0);
    lengths =
        IntStream.rangeClosed(minLength, maxLength).filter(n -> counts.small(n)[0] != 0).toArray();
    if (lengths.length == 0 || (lengths.length == 1 && !hasChoice(lengths[0]))) {
      boolean cut = minLength > 1 || regex.longestMatch().orElse(Integer.MAX_VALUE) > maxLength;
      throw new RegexException(
          pattern(),
          (lengths.length == 0 ? "it matches no value" : "it matches only one value")
              + (cut ? " of length " + minLength + " to " + maxLength : "")
              + ", and encryption needs at least two that are not empty");
    }
  }

  /** The text that matches a pattern, up to the default length. */
  public static Language of(String pattern) {
    return Regex.compile(pattern, Symbols.TEXT).language();
  }

  /** Whether two words have this length. Counting will not do: an NFA's paths may spell one. */
  private boolean hasChoice(int length) {
    BitSet states = new BitSet();
    states.set(0);
    for (int rest = length - 1; rest >= 0; rest--) {
      BitSet next = new BitSet();
      int symbol = -1;
      for (int state = states.nextSetBit(0); state >= 0; state = states.nextSetBit(state + 1)) {
        for (int edge = graph.firstEdge[state]; edge < graph.firstEdge[state + 1]; edge++) {
          if (counts.small(rest)[graph.target[edge]] != 0) {
            if (graph.width(edge) > 1 || (symbol >= 0 && symbol != graph.low[edge])) {
              return true;
            }
            symbol = graph.low[edge];
            next.set(graph.target[edge]);
          }
        }
      }
      states = next;
    }
    return false;
  }

  /** The compiled pattern. */
  public Regex regex() {
    return regex;
  }

  /** The pattern as it was given. */
  public String pattern() {
    return regex.pattern();
  }

  /** Whether the members are text or bytes. */
  public Symbols symbols() {
    return regex.symbols();
  }

  /** The lengths that have members, in ascending order. */
  public List<Integer> lengths() {
    return Arrays.stream(lengths).boxed().toList();
  }

  /** The length of the shortest members. */
  public int minLength() {
    return lengths[0];
  }

  /** The length of the longest members. */
  public int maxLength() {
    return lengths[lengths.length - 1];
  }

  /** How many ranks a length has: one for each member or, on an NFA, for each path. */
  public BigInteger count(int length) {
    return length < minLength() || length > maxLength() ? BigInteger.ZERO : ranker.count(length);
  }

  /** Whether a value is a member. */
  public boolean contains(String value) {
    return member(value) != null;
  }

  /** A member's symbols, or null for any other value. */
  int @Nullable [] member(String value) {
    int length = symbols().length(value);
    int[] word = length < minLength() || length > maxLength() ? null : symbols().read(value);
    return word != null && graph.leastPath(word) != null ? word : null;
  }

  /** Why a value is no member, in words that do not quote it; empty if it is one. */
  public Optional<String> problem(String value) {
    if (contains(value)) {
      return Optional.empty();
    }
    String unit = symbols() == Symbols.TEXT ? " characters" : " bytes";
    int length = symbols().length(value);
    if (length > maxLength()) {
      return Optional.of("it is longer than " + maxLength() + unit);
    } else if (length < minLength()) {
      return Optional.of("it is shorter than " + minLength() + unit);
    } else if (symbols().read(value) == null) {
      return Optional.of("it is not bytes in lower-case hexadecimal");
    }
    return Optional.of(
        "it does not match " + RegexException.excerpt(pattern(), QUOTED_PATTERN_LENGTH));
  }

  /** Ranks all members: the shorter first, then in the order of their symbols or paths. */
  public Ranking ranking() {
    return ranking(minLength(), maxLength());
  }

  /** Ranks the members whose length lies in a range. */
  public Ranking ranking(int minLength, int maxLength) {
    return range(minLength, maxLength);
  }

  private LengthRange range(int minLength, int maxLength) {
    int[] within = Arrays.stream(lengths).filter(n -> n >= minLength && n <= maxLength).toArray();
    return new LengthRange(graph, ranker, symbols(), regex.unambiguous, within);
  }

  /**
   * Groups the members by their length and their first and last symbols.
   *
   * @throws RegexException if the language is ranked by NFA or has very large tables
   */
  public KeptEnds keeping(int first, int last) {
    return new KeptEnds(this, graph, first, last);
  }

  /** A random member, of one of the shorter lengths. */
  public String sample(Random random) {
    int length = lengths[random.nextInt(Math.min(lengths.length, SAMPLED_LENGTHS))];
    LengthRange range = range(length, length);
    return symbols().spell(range.word(range.randomRank(random)));
  }

  /** Every symbol that a member holds; if lengths were cut off, perhaps more. */
  public CodePointSet alphabet() {
    return CodePointSet.union(
        IntStream.range(0, graph.edges()).mapToObj(graph::symbols).distinct().toList());
  }

  /** Whether a member can end in this symbol; if lengths were cut off, it errs towards yes. */
  public boolean canEndIn(int symbol) {
    return IntStream.range(0, graph.edges())
        .anyMatch(edge -> graph.reads(edge, symbol) && graph.accepting.get(graph.target[edge]));
  }

  /** The memory that the automaton and its table of counts hold. */
  public long tableBytes() {
    return counts.bytes()
        + (long) BYTES_PER_STATE * graph.states()
        + (long) BYTES_PER_EDGE * graph.edges();
  }

  @Override
  public String toString() {
    return pattern();
  }
}
