package io.formlock.console.studio;

import static java.util.Objects.requireNonNull;

import io.formlock.regex.Diagram;
import io.formlock.regex.Regex;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An automaton laid out from left to right, in a column for each distance from the start. */
record AutomatonDrawing(
    Diagram diagram, int width, int height, List<Node> nodes, List<Arrow> arrows) {
  private static final int MOST_STATES = 40;
  private static final int RADIUS = 13;
  private static final int COLUMN = 68;
  private static final int ROW = 76;
  private static final int MARGIN = 36;
  private static final int TOP = 60;
  private static final int LONGEST_LABEL = 9;

  /** A state at its place. */
  public record Node(int id, int x, int y, boolean accepting) {}

  /** An edge as an SVG path, with its label in short and in full. */
  public record Arrow(String path, String label, String title, long x, long y) {}

  static AutomatonDrawing of(Regex regex) {
    Diagram diagram = regex.diagram(MOST_STATES);
    Map<Integer, Integer> rows = new HashMap<>();
    Map<Integer, Node> nodes = new LinkedHashMap<>();
    for (Diagram.State state : diagram.states()) {
      int row = rows.merge(state.depth(), 1, Integer::sum) - 1;
      nodes.put(
          state.id(),
          new Node(
              state.id(), MARGIN + state.depth() * COLUMN, TOP + row * ROW, state.accepting()));
    }
    List<Arrow> arrows =
        diagram.edges().stream()
            .map(
                edge ->
                    arrow(
                        requireNonNull(nodes.get(edge.from())),
                        requireNonNull(nodes.get(edge.to())),
                        edge.label()))
            .toList();
    return new AutomatonDrawing(
        diagram,
        2 * MARGIN + (rows.size() - 1) * COLUMN,
        TOP + (Collections.max(rows.values()) - 1) * ROW + TOP,
        List.copyOf(nodes.values()),
        arrows);
  }

  /**
   * An edge to the next column is straight. Any other bends to its left, around what is between.
   */
  private static Arrow arrow(Node from, Node to, String title) {
    String label =
        title.codePointCount(0, title.length()) <= LONGEST_LABEL
            ? title
            : title.substring(0, title.offsetByCodePoints(0, LONGEST_LABEL - 1)) + "…";
    if (from.equals(to)) {
      String loop = "M" + (from.x() - 7) + " " + (from.y() - 11) + "c-14 -30 28 -30 15 -2";
      return new Arrow(loop, label, title, from.x(), from.y() - 40);
    }
    double dx = to.x() - from.x();
    double dy = to.y() - from.y();
    double length = Math.hypot(dx, dy);
    double bend = dx == COLUMN ? 0 : Math.min(84, 24 + length / 4);
    double middleX = from.x() + dx / 2;
    double middleY = from.y() + dy / 2;
    double pullX = dy / length * bend;
    double pullY = -dx / length * bend;
    double viaX = middleX + pullX;
    double viaY = middleY + pullY;
    String path =
        "M%s Q%s %s %s"
            .formatted(
                rim(from, viaX, viaY), Math.round(viaX), Math.round(viaY), rim(to, viaX, viaY));
    long labelY = Math.round(middleY + pullY / 2 + (pullY > 0 ? 12 : -7));
    return new Arrow(path, label, title, Math.round(middleX + pullX / 2), labelY);
  }

  /** The point just outside a state's circle that faces another point. */
  private static String rim(Node node, double x, double y) {
    double share = (RADIUS + 1) / Math.hypot(x - node.x(), y - node.y());
    return Math.round(node.x() + (x - node.x()) * share)
        + " "
        + Math.round(node.y() + (y - node.y()) * share);
  }
}
