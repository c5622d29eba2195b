package io.formlock.regex;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A DFA or NFA in flat arrays, with ranges of symbols on its edges. State 0 is the start, states
 * are numbered breadth first, and each lies on a path to an accepting one. The order of a state's
 * edges is the order in which paths are ranked.
 */
final class FlatAutomaton {
  static final int NO_EDGE = -1;

  /** Up to this many edges are scanned, which is quicker than a search. */
  private static final int FEW_EDGES = 8;

  final boolean deterministic;

  /** State s has the edges from {@code firstEdge[s]} up to {@code firstEdge[s + 1]}. */
  final int[] firstEdge;

  final int[] low;
  final int[] high;
  final int[] target;
  final BitSet accepting = new BitSet();

  /** For each edge, its state's first later edge that leads elsewhere, or the end of its edges. */
  final int[] runEnd;

  /** For each edge, how many symbols it and those before its {@link #runEnd} read. */
  final int[] runWidth;

  /** The length of the shortest path to each state, which never falls as the number rises. */
  final int[] depth;

  /** All of a state's edges to one target: {@code \p{Lu}} has hundreds, and they count alike. */
  record Step(int target, int symbols) {}

  /** By state. */
  final Step[][] steps;

  private FlatAutomaton(boolean deterministic, int states, int edges) {
    this.deterministic = deterministic;
    firstEdge = new int[states + 1];
    depth = new int[states];
    steps = new Step[states][];
    low = new int[edges];
    high = new int[edges];
    target = new int[edges];
    runEnd = new int[edges];
    runWidth = new int[edges];
  }

  private void findRuns(int state) {
    int end = firstEdge[state + 1];
    for (int edge = end - 1; edge >= firstEdge[state]; edge--) {
      boolean goesOn = edge + 1 < end && target[edge + 1] == target[edge];
      runEnd[edge] = goesOn ? runEnd[edge + 1] : edge + 1;
      runWidth[edge] = width(edge) + (goesOn ? runWidth[edge + 1] : 0);
    }
  }

  private void findSteps(int state) {
    Map<Integer, Integer> symbols = new LinkedHashMap<>();
    for (int run = firstEdge[state]; run < firstEdge[state + 1]; run = runEnd[run]) {
      symbols.merge(target[run], runWidth[run], Integer::sum);
    }
    steps[state] =
        symbols.entrySet().stream()
            .map(entry -> new Step(entry.getKey(), entry.getValue()))
            .toArray(Step[]::new);
  }

  int states() {
    return depth.length;
  }

  int edges() {
    return target.length;
  }

  CodePointSet symbols(int edge) {
    return CodePointSet.range(low[edge], high[edge]);
  }

  int width(int edge) {
    return high[edge] - low[edge] + 1;
  }

  boolean reads(int edge, int symbol) {
    return low[edge] <= symbol && symbol <= high[edge];
  }

  /** The edge by which a DFA leaves a state on a symbol, or {@link #NO_EDGE}. */
  int edge(int state, int symbol) {
    int edge = firstEdge[state];
    int end = firstEdge[state + 1];
    if (end - edge > FEW_EDGES) {
      int found = Arrays.binarySearch(high, edge, end, symbol);
      edge = found >= 0 ? found : ~found;
    }
    while (edge < end && high[edge] < symbol) {
      edge++;
    }
    return edge < end && symbol >= low[edge] ? edge : NO_EDGE;
  }

  /** Whether all of a state's edges lead to one state. It must have some. */
  boolean hasOneRun(int state) {
    return runEnd[firstEdge[state]] == firstEdge[state + 1];
  }

  /** How many symbols of a run come before one that an edge of it reads. */
  int offsetInRun(int run, int edge, int symbol) {
    return runWidth[run] - runWidth[edge] + symbol - low[edge];
  }

  /** The inverse of {@link #offsetInRun}. */
  int symbolInRun(int run, int offset) {
    int left = runWidth[run] - offset;
    int edge = run;
    for (int edges = runEnd[run] - run; edges > 1; edges -= edges / 2) {
      // Without a branch, which a ciphertext's symbols would make unpredictable.
      edge += ((left - runWidth[edge + edges / 2] - 1) >> 31) & (edges / 2);
    }
    return low[edge] + runWidth[edge] - left;
  }

  /** The edges of the least accepting path that spells the word, or null if there is none. */
  int @Nullable [] leastPath(int[] word) {
    if (!deterministic) {
      return new PathSearch(this).leastPath(word);
    }
    int[] path = new int[word.length];
    int state = 0;
    for (int i = 0; i < word.length; i++) {
      path[i] = edge(state, word[i]);
      if (path[i] == NO_EDGE) {
        return null;
      }
      state = target[path[i]];
    }
    return accepting.get(state) ? path : null;
  }

  /** The length of the longest path, or -1 if a cycle makes paths of any length. */
  int longestPath() {
    int[] waiting = new int[states()];
    Arrays.stream(target).forEach(state -> waiting[state]++);
    int[] longest = new int[states()];
    Deque<Integer> ready = new ArrayDeque<>(waiting[0] == 0 ? List.of(0) : List.of());
    int sorted = 0;
    for (; !ready.isEmpty(); sorted++) {
      int state = ready.remove();
      for (int edge = firstEdge[state]; edge < firstEdge[state + 1]; edge++) {
        longest[target[edge]] = Math.max(longest[target[edge]], longest[state] + 1);
        if (--waiting[target[edge]] == 0) {
          ready.add(target[edge]);
        }
      }
    }
    return sorted < states() ? -1 : Arrays.stream(longest).max().orElse(0);
  }

  /** Collects states and edges, then drops those that no accepting path uses. */
  static final class Builder {
    private record Edge(int low, int high, int target) {}

    private final List<List<Edge>> edges = new ArrayList<>();
    private final BitSet accepting = new BitSet();

    int addState() {
      edges.add(new ArrayList<>());
      return edges.size() - 1;
    }

    void addEdge(int state, int low, int high, int target) {
      edges.get(state).add(new Edge(low, high, target));
    }

    void accept(int state) {
      accepting.set(state);
    }

    FlatAutomaton build(boolean deterministic) {
      BitSet live = liveStates();
      edges.forEach(list -> list.removeIf(edge -> !live.get(edge.target())));
      int[] number = new int[edges.size()];
      Arrays.fill(number, 1, number.length, -1);
      List<Integer> order = new ArrayList<>(List.of(0));
      int edgeCount = 0;
      for (int i = 0; i < order.size(); i++) {
        for (Edge edge : edges.get(order.get(i))) {
          edgeCount++;
          if (number[edge.target()] < 0) {
            number[edge.target()] = order.size();
            order.add(edge.target());
          }
        }
      }
      FlatAutomaton graph = new FlatAutomaton(deterministic, order.size(), edgeCount);
      int next = 0;
      for (int state = 0; state < order.size(); state++) {
        graph.accepting.set(state, accepting.get(order.get(state)));
        for (Edge edge : edges.get(order.get(state))) {
          int target = number[edge.target()];
          if (target != 0 && graph.depth[target] == 0) {
            graph.depth[target] = graph.depth[state] + 1;
          }
          graph.low[next] = edge.low();
          graph.high[next] = edge.high();
          graph.target[next++] = target;
        }
        graph.firstEdge[state + 1] = next;
        graph.findRuns(state);
        graph.findSteps(state);
      }
      return graph;
    }

    private BitSet liveStates() {
      List<List<Integer>> sources = new ArrayList<>();
      edges.forEach(unused -> sources.add(new ArrayList<>()));
      for (int state = 0; state < edges.size(); state++) {
        for (Edge edge : edges.get(state)) {
          sources.get(edge.target()).add(state);
        }
      }
      BitSet live = (BitSet) accepting.clone();
      Deque<Integer> pending = new ArrayDeque<>(accepting.stream().boxed().toList());
      while (!pending.isEmpty()) {
        for (int source : sources.get(pending.remove())) {
          if (!live.get(source)) {
            live.set(source);
            pending.add(source);
          }
        }
      }
      return live;
    }
  }
}
