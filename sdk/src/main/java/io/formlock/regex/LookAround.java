package io.formlock.regex;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link ThompsonProgram} on all its paths at once. A path that passes a look-ahead carries
 * it along as a pending condition, which later symbols settle. Each look-behind's body runs beside
 * the pattern, started afresh at every symbol, so whether it has just matched is always known.
 */
final class LookAround implements LazyDfa<LookAround.State> {
  private static final int END_OF_VALUE = -1;
  private static final int STEPS_PER_PATH = 150;
  private static final Path SUCCEEDED = new Path(ThompsonProgram.MATCHED, Set.of());

  /** The paths of the pattern and of the look-behinds, and what the last symbol was. */
  record State(Set<Path> paths, Set<Path> behind, AnchorContext before) {}

  /** A place in the program, reached on conditions that are given by their numbers. */
  record Path(int at, Set<Integer> conditions) {}

  /** That one of these paths will succeed or, if negated, that none will. */
  private record Condition(Set<Path> paths, boolean negated) {}

  private final ThompsonProgram program;
  private final CompileBudget budget;
  private final CodePointSet symbols;
  private final int[] cuts;
  private final List<Condition> conditions = new ArrayList<>();
  private final Map<Condition, Integer> numbers = new HashMap<>();

  LookAround(PatternNode root, Symbols symbols, CompileBudget budget) {
    program = new ThompsonProgram(root, budget);
    this.budget = budget;
    this.symbols = symbols.all();
    Set<CodePointSet> sets = new HashSet<>();
    for (AnchorContext kind : AnchorContext.values()) {
      sets.add(kind.within(symbols.all()));
    }
    for (ThompsonProgram.Instruction instruction : program.instructions) {
      if (instruction instanceof ThompsonProgram.Read read) {
        budget.spend(read.set().rangeCount());
        sets.add(read.set());
      }
    }
    cuts = sets.stream().flatMapToInt(CodePointSet::bounds).distinct().sorted().toArray();
  }

  @Override
  public int[] cuts() {
    return cuts;
  }

  @Override
  public State start() {
    return new State(Set.of(new Path(program.start, Set.of())), Set.of(), AnchorContext.EDGE);
  }

  @Override
  public boolean accepts(State state) {
    return new Step(state.before(), END_OF_VALUE).from(state).paths().contains(SUCCEEDED);
  }

  @Override
  public SortedMap<Integer, State> moves(State state) {
    SortedMap<Integer, State> moves = new TreeMap<>();
    for (int atom = 0; atom + 1 < cuts.length; atom++) {
      if (symbols.contains(cuts[atom])) {
        State next = new Step(state.before(), cuts[atom]).from(state);
        if (!next.paths().isEmpty()) {
          moves.put(atom, next);
        }
      }
    }
    return moves;
  }

  private int number(Condition condition) {
    return numbers.computeIfAbsent(
        condition,
        unused -> {
          conditions.add(condition);
          return conditions.size() - 1;
        });
  }

  /** The reading of one symbol, or of the value's end, which settles every condition. */
  private final class Step {
    private final AnchorContext before;
    private final AnchorContext after;
    private final int symbol;
    private final BitSet matchedBehind = new BitSet();
    private final Map<Integer, Set<Path>> advanced = new HashMap<>();

    Step(AnchorContext before, int symbol) {
      this.before = before;
      this.after = symbol == END_OF_VALUE ? AnchorContext.EDGE : AnchorContext.of(symbol);
      this.symbol = symbol;
    }

    State from(State state) {
      Set<Path> behind = new HashSet<>(state.behind());
      program.behindStarts.forEach(start -> behind.add(new Path(start, Set.of())));
      Set<Path> nextBehind = advance(behind);
      return new State(advance(state.paths()), nextBehind, after);
    }

    private Set<Path> advance(Set<Path> paths) {
      Deque<Path> pending = new ArrayDeque<>();
      for (Path path : paths) {
        Set<Integer> open = Set.of();
        for (int condition : path.conditions()) {
          open = open == null ? null : with(open, condition);
        }
        push(pending, path.at(), open);
      }
      Set<Path> seen = new HashSet<>();
      Set<Path> result = new HashSet<>();
      while (!pending.isEmpty()) {
        Path path = pending.pop();
        budget.spend(STEPS_PER_PATH * (1L + path.conditions().size()));
        if (seen.add(path)) {
          execute(path, pending, result);
        }
      }
      return result;
    }

    private void execute(Path path, Deque<Path> pending, Set<Path> result) {
      ThompsonProgram.Instruction instruction = program.instructions.get(path.at());
      Set<Integer> open = path.conditions();
      if (instruction instanceof ThompsonProgram.Read read) {
        if (read.set().contains(symbol)) {
          result.add(new Path(read.next(), open));
        }
      } else if (instruction instanceof ThompsonProgram.Fork fork) {
        fork.branches().forEach(branch -> push(pending, branch, open));
      } else if (instruction instanceof ThompsonProgram.Check check) {
        push(pending, check.next(), AnchorContext.holds(check.mask(), before, after) ? open : null);
      } else if (instruction instanceof ThompsonProgram.Ahead ahead) {
        Set<Path> body = Set.of(new Path(ahead.body(), Set.of()));
        push(pending, ahead.next(), with(open, number(new Condition(body, ahead.negated()))));
      } else if (instruction instanceof ThompsonProgram.Behind behind) {
        push(
            pending,
            behind.next(),
            matchedBehind.get(behind.end()) != behind.negated() ? open : null);
      } else if (instruction instanceof ThompsonProgram.BehindEnd) {
        matchedBehind.set(path.at());
      } else {
        result.add(path);
      }
    }

    /** The open conditions and what this step leaves of one more, or null if that one fails. */
    private @Nullable Set<Integer> with(Set<Integer> open, int number) {
      Condition condition = conditions.get(number);
      Set<Path> paths = advanced.get(number);
      if (paths == null) {
        paths = advance(condition.paths());
        advanced.put(number, paths);
      }
      if (paths.isEmpty() || paths.contains(SUCCEEDED)) {
        return paths.isEmpty() == condition.negated() ? open : null;
      }
      budget.spend(STEPS_PER_PATH * (1L + open.size() + paths.size()));
      Set<Integer> more = new HashSet<>(open);
      more.add(number(new Condition(paths, condition.negated())));
      return more;
    }

    private void push(Deque<Path> pending, int at, @Nullable Set<Integer> open) {
      if (open != null) {
        pending.push(new Path(at, open));
      }
    }
  }
}
