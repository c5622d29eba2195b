package io.formlock.regex;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds a word's least path through an NFA in one pass. Paths are extended in their own order, so
 * the first to reach a state is the least that does, and the others can be dropped.
 */
final class PathSearch {
  private final FlatAutomaton graph;

  /** The tree of surviving paths: each node's last edge and its parent. Node 0 is the root. */
  private int[] edgeOf = new int[64];

  private int[] parentOf = new int[64];
  private int nodes = 1;
  private long steps;

  PathSearch(FlatAutomaton graph) {
    this.graph = graph;
  }

  int @Nullable [] leastPath(int[] word) {
    int[] reachedAfter = new int[graph.states()];
    int levelStart = 0;
    for (int i = 0; i < word.length; i++) {
      int levelEnd = nodes;
      for (int node = levelStart; node < levelEnd; node++) {
        int state = stateOf(node);
        steps += 1 + graph.firstEdge[state + 1] - graph.firstEdge[state];
        for (int edge = graph.firstEdge[state]; edge < graph.firstEdge[state + 1]; edge++) {
          if (graph.reads(edge, word[i]) && reachedAfter[graph.target[edge]] <= i) {
            reachedAfter[graph.target[edge]] = i + 1;
            addNode(edge, node);
          }
        }
      }
      levelStart = levelEnd;
    }
    for (int node = levelStart; node < nodes; node++) {
      if (graph.accepting.get(stateOf(node))) {
        return pathTo(node, word.length);
      }
    }
    return null;
  }

  /** How many edges the search has tried, as a measure of its work. */
  long steps() {
    return steps;
  }

  private int stateOf(int node) {
    return node == 0 ? 0 : graph.target[edgeOf[node]];
  }

  private void addNode(int edge, int parent) {
    if (nodes == edgeOf.length) {
      edgeOf = Arrays.copyOf(edgeOf, 2 * nodes);
      parentOf = Arrays.copyOf(parentOf, 2 * nodes);
    }
    edgeOf[nodes] = edge;
    parentOf[nodes++] = parent;
  }

  private int[] pathTo(int leaf, int length) {
    int[] path = new int[length];
    for (int i = length - 1, node = leaf; i >= 0; i--, node = parentOf[node]) {
      path[i] = edgeOf[node];
    }
    return path;
  }
}
