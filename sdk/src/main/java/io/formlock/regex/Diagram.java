package io.formlock.regex;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An automaton as plain data, for drawing. State 0 is the start.
 *
 * @param deterministic whether it is a DFA
 * @param totalStates how many states it has, which may be more than are listed
 * @param states the states nearest the start
 * @param edges the edges between the listed states, one for each pair
 */
public record Diagram(
    boolean deterministic, int totalStates, List<State> states, List<Edge> edges) {
  /** A state; {@code depth} is its distance from the start, which makes a good column number. */
  public record State(int id, int depth, boolean accepting) {}

  /** An edge, labelled with a character or class in pattern syntax. */
  public record Edge(int from, int to, String label) {}

  static Diagram of(FlatAutomaton graph, int maxStates) {
    int shown = Math.min(maxStates, graph.states());
    List<Edge> edges = new ArrayList<>();
    for (int state = 0; state < shown; state++) {
      Map<Integer, List<CodePointSet>> byTarget = new LinkedHashMap<>();
      for (int edge = graph.firstEdge[state]; edge < graph.firstEdge[state + 1]; edge++) {
        if (graph.target[edge] < shown) {
          byTarget
              .computeIfAbsent(graph.target[edge], unused -> new ArrayList<>())
              .add(graph.symbols(edge));
        }
      }
      int from = state;
      byTarget.forEach(
          (to, sets) -> edges.add(new Edge(from, to, CodePointSet.union(sets).toString())));
    }
    return new Diagram(
        graph.deterministic,
        graph.states(),
        IntStream.range(0, shown)
            .mapToObj(id -> new State(id, graph.depth[id], graph.accepting.get(id)))
            .toList(),
        List.copyOf(edges));
  }
}
