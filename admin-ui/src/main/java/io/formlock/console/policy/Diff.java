package io.formlock.console.policy;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;

/** The lines that differ between two texts, each run with a few lines around it. */
public record Diff(List<Line> lines, int added, int removed) {
  private static final int CONTEXT = 3;

  /**
   * One line.
   *
   * @param kind {@code same}, {@code added}, {@code removed}, or {@code gap} for lines left out
   */
  public record Line(String kind, String text) {}

  /** The difference between two texts. */
  public static Diff of(String before, String after) {
    List<String> old = before.isEmpty() ? List.of() : lines(before);
    List<String> unified =
        UnifiedDiffUtils.generateUnifiedDiff(
            "", "", old, DiffUtils.diff(old, lines(after)), CONTEXT);
    List<Line> lines = unified.stream().skip(3).map(Diff::line).toList(); // After the headers.
    return new Diff(lines, count(lines, "added"), count(lines, "removed"));
  }

  /** Splits so that joining with line feeds gives the text back, carriage returns included. */
  static List<String> lines(String text) {
    return List.of(text.split("\n", -1));
  }

  private static Line line(String unified) {
    String text = unified.substring(1).stripTrailing();
    return switch (unified.charAt(0)) {
      case '+' -> new Line("added", text);
      case '-' -> new Line("removed", text);
      case '@' -> new Line("gap", "⋯");
      default -> new Line("same", text);
    };
  }

  private static int count(List<Line> lines, String kind) {
    return (int) lines.stream().filter(line -> line.kind().equals(kind)).count();
  }
}
