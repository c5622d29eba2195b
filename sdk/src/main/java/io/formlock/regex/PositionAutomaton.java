package io.formlock.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Glushkov's construction: one state for each symbol of the pattern once its counts are written
 * out, numbered from the left. NFA ranks depend on every detail, so it is frozen; see
 * docs/ciphertext-regex.md.
 */
final class PositionAutomaton {
  private static final int MAX_POSITIONS = 30_000;
  private static final int MAX_EDGES = 300_000;
  private static final int STEPS_PER_NODE = 50;
  private static final int STEPS_PER_LINK = 30;
  private static final int[] NONE = {};
  private static final Fragment EMPTY_STRING = new Fragment(AnchorContext.ALWAYS, NONE, NONE);
  private static final Fragment NOTHING = new Fragment(AnchorContext.NEVER, NONE, NONE);

  private record Position(CodePointSet set, AnchorContext kind, SortedSet<Integer> follow) {}

  /**
   * A part of the pattern: when it matches the empty string, and where it can begin and end. Each
   * entry is a position in the high half, and in the low half the mask of the anchors passed on the
   * way in or out.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once made.
  private record Fragment(int empty, int[] first, int[] last) {}

  private final String pattern;
  private final CompileBudget budget;
  private final boolean splitByKind;
  private final List<Position> positions = new ArrayList<>();
  private int edges;

  /** Where the outermost count being written out stands, for the error if it grows too large. */
  private int blame = -1;

  private PositionAutomaton(String pattern, CompileBudget budget, boolean splitByKind) {
    this.pattern = pattern;
    this.budget = budget;
    this.splitByKind = splitByKind;
  }

  /** The automaton of a parsed pattern that has no look-around. */
  static FlatAutomaton build(String pattern, PatternNode root, CompileBudget budget) {
    return new PositionAutomaton(pattern, budget, root.contains(PositionAutomaton::isWordAnchor))
        .graph(root);
  }

  private static boolean isWordAnchor(PatternNode node) {
    return node instanceof PatternNode.Anchor anchor
        && anchor.mask() != AnchorContext.START
        && anchor.mask() != AnchorContext.END;
  }

  private FlatAutomaton graph(PatternNode root) {
    Fragment start = position(CodePointSet.EMPTY, AnchorContext.EDGE);
    Fragment whole = concatenate(start, fragment(root));
    FlatAutomaton.Builder graph = new FlatAutomaton.Builder();
    for (Position position : positions) {
      int state = graph.addState();
      for (int target : position.follow()) {
        CodePointSet set = positions.get(target).set();
        for (int i = 0; i < set.rangeCount(); i++) {
          graph.addEdge(state, set.first(i), set.last(i), target);
        }
      }
    }
    for (int entry : whole.last()) {
      if (AnchorContext.holds(entry, positions.get(entry >>> 16).kind(), AnchorContext.EDGE)) {
        graph.accept(entry >>> 16);
      }
    }
    return graph.build(false);
  }

  private Fragment fragment(PatternNode node) {
    budget.spend(STEPS_PER_NODE);
    if (node instanceof PatternNode.Symbol symbol) {
      return symbol(symbol.set());
    } else if (node instanceof PatternNode.Anchor anchor) {
      return new Fragment(anchor.mask(), NONE, NONE);
    } else if (node instanceof PatternNode.Repeat repeat) {
      int outer = blame;
      blame = outer < 0 ? repeat.index() : outer;
      Fragment repeated = repeat(repeat);
      blame = outer;
      return repeated;
    }
    boolean choice = node instanceof PatternNode.Choice;
    Fragment result = choice ? NOTHING : EMPTY_STRING;
    for (PatternNode child : node.children()) {
      result = choice ? either(result, fragment(child)) : concatenate(result, fragment(child));
    }
    return result;
  }

  private Fragment symbol(CodePointSet set) {
    if (!splitByKind) {
      // Without word anchors, all that matters of a neighbour is that it is not the edge.
      return position(set, AnchorContext.WORD);
    }
    Fragment result = NOTHING;
    for (AnchorContext kind : AnchorContext.values()) {
      CodePointSet part = kind.within(set);
      budget.spend(set.rangeCount());
      result = part.isEmpty() ? result : either(result, position(part, kind));
    }
    return result;
  }

  private Fragment position(CodePointSet set, AnchorContext kind) {
    if (positions.size() > MAX_POSITIONS) {
      throw tooLarge(MAX_POSITIONS + " characters");
    }
    int[] entry = {positions.size() << 16 | AnchorContext.ALWAYS};
    positions.add(new Position(set, kind, new TreeSet<>()));
    return new Fragment(AnchorContext.NEVER, entry, entry);
  }

  /** Reads x{2,4} as xx(x(x)?)? and x{2,} as xx+, which add no ambiguity of their own. */
  private Fragment repeat(PatternNode.Repeat repeat) {
    Fragment[] copies = new Fragment[repeat.copies()];
    for (int i = 0; i < copies.length; i++) {
      copies[i] = fragment(repeat.body());
    }
    if (repeat.max() == PatternNode.Repeat.UNBOUNDED) {
      link(copies[copies.length - 1], copies[copies.length - 1]);
    }
    Fragment tail = EMPTY_STRING;
    for (int i = copies.length - 1; i >= 0; i--) {
      tail = concatenate(copies[i], tail);
      tail =
          i < repeat.min() ? tail : new Fragment(AnchorContext.ALWAYS, tail.first(), tail.last());
    }
    return tail;
  }

  private Fragment either(Fragment a, Fragment b) {
    return new Fragment(
        a.empty() | b.empty(),
        join(a.first(), b.first(), AnchorContext.ALWAYS),
        join(a.last(), b.last(), AnchorContext.ALWAYS));
  }

  private Fragment concatenate(Fragment a, Fragment b) {
    link(a, b);
    return new Fragment(
        a.empty() & b.empty(),
        join(a.first(), b.first(), a.empty()),
        join(b.last(), a.last(), b.empty()));
  }

  /** The direct entries, then those that are reached through the anchors of the mask. */
  private int[] join(int[] direct, int[] indirect, int mask) {
    if (mask == AnchorContext.NEVER) {
      return direct;
    }
    budget.spend(direct.length / 4 + indirect.length);
    int[] joined = Arrays.copyOf(direct, direct.length + indirect.length);
    for (int i = 0; i < indirect.length; i++) {
      joined[direct.length + i] = indirect[i] & (mask | ~AnchorContext.ALWAYS);
    }
    return joined;
  }

  private void link(Fragment from, Fragment to) {
    budget.spend((long) from.last().length * (1 + STEPS_PER_LINK * to.first().length));
    for (int exit : from.last()) {
      Position source = positions.get(exit >>> 16);
      for (int entry : to.first()) {
        Position target = positions.get(entry >>> 16);
        if (AnchorContext.holds(exit & entry, source.kind(), target.kind())
            && source.follow().add(entry >>> 16)) {
          edges += Math.max(1, target.set().rangeCount());
          if (edges > MAX_EDGES) {
            throw tooLarge(MAX_EDGES + " transitions");
          }
        }
      }
    }
  }

  private RegexException tooLarge(String limit) {
    return new RegexException(
        pattern,
        blame,
        "written out in full, the pattern has more than "
            + limit
            + "; write + with a max-length in place of a long count");
  }
}
