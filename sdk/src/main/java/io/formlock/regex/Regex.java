package io.formlock.regex;

import java.util.OptionalInt;

/** A pattern's automaton, before any lengths are chosen. Immutable and thread-safe. */
public final class Regex {
  /** The most symbols that any value may have. */
  public static final int MAX_LENGTH = 4096;

  /** The most symbols in a value if neither the pattern nor the caller sets a bound. */
  public static final int DEFAULT_MAX_LENGTH = 255;

  private static final String NO_LOOK_AROUND = "a look-around cannot be ranked by NFA";

  private final String pattern;
  private final Symbols symbols;
  private final int longest;
  final FlatAutomaton graph;
  final boolean unambiguous;

  private Regex(String pattern, Symbols symbols, FlatAutomaton graph) {
    this.pattern = pattern;
    this.symbols = symbols;
    this.graph = graph;
    longest = graph.longestPath();
    unambiguous = AmbiguityDetector.isRuledOut(graph);
  }

  /**
   * Compiles a pattern in the syntax of {@code java.util.regex}: to a DFA if that has at most 4,096
   * states, and otherwise to an NFA.
   *
   * @throws RegexException if it is malformed, unsupported or too large
   */
  public static Regex compile(String pattern, Symbols symbols) {
    PatternNode root = PatternParser.parse(pattern, symbols);
    CompileBudget budget = new CompileBudget(pattern);
    if (root.contains(PatternNode.Look.class::isInstance)) {
      FlatAutomaton dfa = Determinizer.determinize(new LookAround(root, symbols, budget), budget);
      if (dfa == null) {
        throw budget.refusal(
            "its DFA has more than "
                + Determinizer.MAX_STATES
                + " states, and "
                + NO_LOOK_AROUND
                + "; if the look-ahead limits the length, set max-length instead");
      }
      return new Regex(pattern, symbols, dfa);
    }
    FlatAutomaton nfa = PositionAutomaton.build(pattern, root, budget);
    FlatAutomaton dfa = Determinizer.determinize(new SubsetConstruction(nfa, budget), budget);
    return new Regex(pattern, symbols, dfa == null ? nfa : dfa);
  }

  /** Compiles a pattern to an NFA even if its DFA is small, which gives other ranks. */
  public static Regex compileToNfa(String pattern, Symbols symbols) {
    PatternNode root = PatternParser.parse(pattern, symbols);
    if (root.contains(PatternNode.Look.class::isInstance)) {
      throw new RegexException(pattern, NO_LOOK_AROUND);
    }
    return new Regex(
        pattern, symbols, PositionAutomaton.build(pattern, root, new CompileBudget(pattern)));
  }

  /** The pattern as it was given. */
  public String pattern() {
    return pattern;
  }

  /** Whether the pattern describes text or bytes. */
  public Symbols symbols() {
    return symbols;
  }

  /** Whether the automaton is an NFA. */
  public boolean byNfa() {
    return !graph.deterministic;
  }

  /** The length of the longest match, unless there is no end to them. */
  public OptionalInt longestMatch() {
    return longest < 0 ? OptionalInt.empty() : OptionalInt.of(longest);
  }

  /** The greatest length that a value has if the caller sets none. */
  public int defaultMaxLength() {
    return longestMatch().orElse(DEFAULT_MAX_LENGTH);
  }

  /** The matches up to {@link #defaultMaxLength}. */
  public Language language() {
    return language(1, defaultMaxLength());
  }

  /**
   * The matches within a range of lengths. The empty string is never among them.
   *
   * @throws RegexException if there are fewer than two, or counting them would cost too much
   */
  public Language language(int minLength, int maxLength) {
    int bound = Math.min(maxLength, longestMatch().orElse(maxLength));
    if (bound > MAX_LENGTH) {
      throw new RegexException(
          pattern, "a value may be " + MAX_LENGTH + " long at most; set max-length");
    }
    return new Language(this, Math.max(1, minLength), Math.max(0, bound));
  }

  /** The length of the shortest match, counting the empty string; 0 if nothing matches. */
  public int shortestMatch() {
    return graph.depth[Math.max(0, graph.accepting.nextSetBit(0))];
  }

  /** The automaton, cut off after the states nearest its start. */
  public Diagram diagram(int maxStates) {
    return Diagram.of(graph, maxStates);
  }

  @Override
  public String toString() {
    return pattern;
  }
}
