package io.formlock.regex;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** A pattern with look-arounds as Thompson's automaton: instructions that name their successors. */
final class ThompsonProgram {
  /** The instruction that ends the pattern and each look-ahead's body. */
  static final int MATCHED = 0;

  private static final int STEPS_PER_NODE = 2000;

  sealed interface Instruction {}

  record Matched() implements Instruction {}

  record Read(CodePointSet set, int next) implements Instruction {}

  record Fork(List<Integer> branches) implements Instruction {}

  record Check(int mask, int next) implements Instruction {}

  record Ahead(int body, boolean negated, int next) implements Instruction {}

  /** Holds where a match of its body has just arrived at the instruction {@code end}. */
  record Behind(int end, boolean negated, int next) implements Instruction {}

  record BehindEnd() implements Instruction {}

  final List<Instruction> instructions = new ArrayList<>(List.of(new Matched()));

  /** Where each look-behind's body starts. */
  final List<Integer> behindStarts = new ArrayList<>();

  final int start;

  /** The copies of a look-around that a count makes share one body, and so one run of it. */
  private final IdentityHashMap<PatternNode.Look, Integer> bodies = new IdentityHashMap<>();

  private final CompileBudget budget;

  ThompsonProgram(PatternNode root, CompileBudget budget) {
    this.budget = budget;
    start = emit(root, add(new Check(AnchorContext.END, MATCHED)));
  }

  /** Adds the instructions that match a node and go on to {@code next}; returns the first. */
  private int emit(PatternNode node, int next) {
    budget.spend(STEPS_PER_NODE);
    if (node instanceof PatternNode.Symbol symbol) {
      return add(new Read(symbol.set(), next));
    } else if (node instanceof PatternNode.Anchor anchor) {
      return add(new Check(anchor.mask(), next));
    } else if (node instanceof PatternNode.Look look) {
      int body = body(look);
      return add(
          look.behind()
              ? new Behind(body, look.negated(), next)
              : new Ahead(body, look.negated(), next));
    } else if (node instanceof PatternNode.Repeat repeat) {
      return repeat(repeat, next);
    } else if (node instanceof PatternNode.Choice) {
      List<Integer> branches = new ArrayList<>();
      for (PatternNode child : node.children()) {
        branches.add(emit(child, next));
      }
      return add(new Fork(branches));
    }
    int first = next;
    for (int i = node.children().size() - 1; i >= 0; i--) {
      first = emit(node.children().get(i), first);
    }
    return first;
  }

  /** The first instruction of a look-ahead's body, or the last of a look-behind's. */
  private int body(PatternNode.Look look) {
    Integer known = bodies.get(look);
    if (known != null) {
      return known;
    }
    int body = look.behind() ? add(new BehindEnd()) : emit(look.body(), MATCHED);
    if (look.behind()) {
      behindStarts.add(emit(look.body(), body));
    }
    bodies.put(look, body);
    return body;
  }

  private int repeat(PatternNode.Repeat repeat, int next) {
    List<Integer> afterLastCopy = new ArrayList<>(List.of(next));
    int first = add(new Fork(afterLastCopy));
    for (int copy = repeat.copies() - 1; copy >= 0; copy--) {
      first = emit(repeat.body(), first);
      if (repeat.max() == PatternNode.Repeat.UNBOUNDED && copy == repeat.copies() - 1) {
        afterLastCopy.add(first);
      }
      first = copy < repeat.min() ? first : add(new Fork(List.of(first, next)));
    }
    return first;
  }

  private int add(Instruction instruction) {
    instructions.add(instruction);
    return instructions.size() - 1;
  }
}
