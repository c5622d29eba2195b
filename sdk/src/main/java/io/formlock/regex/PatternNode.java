package io.formlock.regex;

import java.util.List;
import java.util.function.Predicate;

/** A parsed pattern. Groups and flags have been resolved, and leave no node. */
sealed interface PatternNode {
  /** Whether a node can match the empty string, from least to most. */
  enum Emptiness {
    NEVER,
    /** Only where an anchor or a look-around holds. */
    SOMETIMES,
    ALWAYS
  }

  Emptiness emptiness();

  default List<PatternNode> children() {
    return List.of();
  }

  /** Whether this node or one below it passes the test. */
  default boolean contains(Predicate<PatternNode> test) {
    for (PatternNode child : children()) {
      if (child.contains(test)) {
        return true;
      }
    }
    return test.test(this);
  }

  /** One symbol out of a set. */
  record Symbol(CodePointSet set) implements PatternNode {
    @Override
    public Emptiness emptiness() {
      return Emptiness.NEVER;
    }
  }

  /** A condition on the neighbouring symbols, as a mask of {@link AnchorContext} pairs. */
  record Anchor(int mask) implements PatternNode {
    @Override
    public Emptiness emptiness() {
      return Emptiness.SOMETIMES;
    }
  }

  /** A condition that the body matches, or does not, just ahead or just behind. */
  record Look(PatternNode body, boolean behind, boolean negated) implements PatternNode {
    @Override
    public Emptiness emptiness() {
      return Emptiness.SOMETIMES;
    }

    @Override
    public List<PatternNode> children() {
      return List.of(body);
    }
  }

  /** Each child in turn; with none, the empty string. */
  record Sequence(List<PatternNode> children) implements PatternNode {
    @Override
    public Emptiness emptiness() {
      Emptiness least = Emptiness.ALWAYS;
      for (PatternNode child : children) {
        Emptiness next = child.emptiness();
        least = next.compareTo(least) < 0 ? next : least;
      }
      return least;
    }
  }

  /** Any one of the children. */
  record Choice(List<PatternNode> children) implements PatternNode {
    @Override
    public Emptiness emptiness() {
      Emptiness most = Emptiness.NEVER;
      for (PatternNode child : children) {
        Emptiness next = child.emptiness();
        most = next.compareTo(most) > 0 ? next : most;
      }
      return most;
    }
  }

  /** The body, {@code min} to {@code max} times; {@code index} locates the quantifier. */
  record Repeat(PatternNode body, int min, int max, int index) implements PatternNode {
    static final int UNBOUNDED = Integer.MAX_VALUE;

    /** How often the body is written out; if there is no bound, the last copy loops. */
    int copies() {
      return max == UNBOUNDED ? Math.max(min, 1) : max;
    }

    @Override
    public Emptiness emptiness() {
      return min == 0 ? Emptiness.ALWAYS : body.emptiness();
    }

    @Override
    public List<PatternNode> children() {
      return List.of(body);
    }
  }
}
