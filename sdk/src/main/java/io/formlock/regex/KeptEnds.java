package io.formlock.regex;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Splits a language into classes of members that share their length and both their ends. */
public final class KeptEnds {
  private static final long MAX_TABLE_BYTES = 4L << 20;
  private static final long CACHE_BYTES = 16L << 20;
  private static final int MAX_CACHED_TABLES = 1024;

  private final Language language;
  private final FlatAutomaton graph;
  private final int first;
  private final int last;
  private final long capacity;

  /** Counts of paths to the states from which a suffix is accepted. Most suffixes share one. */
  private final Map<BitSet, PathCounts> tables = new ConcurrentHashMap<>();

  KeptEnds(Language language, FlatAutomaton graph, int first, int last) {
    if (!graph.deterministic || language.tableBytes() > MAX_TABLE_BYTES) {
      throw new RegexException(language.pattern(), "it is too large or complex for keep");
    }
    this.language = language;
    this.graph = graph;
    this.first = first;
    this.last = last;
    capacity = Math.min(MAX_CACHED_TABLES, CACHE_BYTES / language.tableBytes());
  }

  /**
   * The class of a value, or null if it is no member. One too short to spare its ends keeps none.
   */
  public @Nullable Middles classOf(String value) {
    int[] word = language.member(value);
    if (word == null) {
      return null;
    }
    boolean keeps = word.length > first + last;
    int start = keeps ? first : 0;
    int end = keeps ? word.length - last : word.length;
    BitSet goals = new BitSet();
    for (int state = 0; state < graph.states(); state++) {
      int reached = follow(state, word, end, word.length);
      goals.set(state, reached >= 0 && graph.accepting.get(reached));
    }
    return new Middles(
        word, start, end, new Ranker(graph, table(goals), follow(0, word, 0, start)));
  }

  private int follow(int start, int[] word, int from, int to) {
    int state = start;
    for (int i = from; i < to && state >= 0; i++) {
      int edge = graph.edge(state, word[i]);
      state = edge == FlatAutomaton.NO_EDGE ? -1 : graph.target[edge];
    }
    return state;
  }

  private PathCounts table(BitSet goals) {
    PathCounts table = tables.get(goals);
    if (table == null) {
      table =
          new PathCounts(graph, goals, language.maxLength(), new CompileBudget(language.pattern()));
      if (tables.size() >= capacity) {
        tables.clear();
      }
      tables.put(goals, table);
    }
    return table;
  }

  /** The members of one class, ranked in lexicographic order. */
  public final class Middles implements Ranking {
    private final int[] model;
    private final Ranker ranker;
    private final int start;
    private final int end;

    private Middles(int[] model, int start, int end, Ranker ranker) {
      this.model = model;
      this.ranker = ranker;
      this.start = start;
      this.end = end;
    }

    /** The symbols that every member begins with. */
    public String prefix() {
      return language.symbols().spell(Arrays.copyOf(model, start));
    }

    /** The symbols that every member ends with. */
    public String suffix() {
      return language.symbols().spell(Arrays.copyOfRange(model, end, model.length));
    }

    @Override
    public BigInteger size() {
      return ranker.count(end - start);
    }

    @Override
    public @Nullable BigInteger rank(String value) {
      int[] word = language.symbols().read(value);
      if (word == null
          || word.length != model.length
          || !Arrays.equals(word, 0, start, model, 0, start)
          || !Arrays.equals(word, end, word.length, model, end, word.length)) {
        return null;
      }
      int[] path = graph.leastPath(word);
      return path == null
          ? null
          : ranker.rank(Arrays.copyOfRange(word, start, end), Arrays.copyOfRange(path, start, end));
    }

    @Override
    public @Nullable String unrank(BigInteger rank) {
      if (rank.compareTo(size()) >= 0) {
        return null;
      }
      int[] word = model.clone();
      System.arraycopy(ranker.unrank(rank, end - start), 0, word, start, end - start);
      return language.symbols().spell(word);
    }
  }
}
