package io.formlock.cli;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Aligned columns under a heading. Control characters in a cell cannot reach the terminal. */
final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();
  private final int[] widths;

  TextTable(String... headings) {
    widths = new int[headings.length];
    row((Object[]) headings);
  }

  /** Adds a row with one cell for each heading. */
  void row(Object... cells) {
    List<String> row = Stream.of(cells).map(cell -> printable(String.valueOf(cell))).toList();
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], width(row.get(i)));
    }
    rows.add(row);
  }

  /** Text from a database or a file, made safe to show. */
  static String printable(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }

  @Override
  public String toString() {
    return rows.stream().map(this::line).collect(joining(System.lineSeparator()));
  }

  private String line(List<String> row) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      line.append(row.get(i)).append(" ".repeat(widths[i] - width(row.get(i)) + 2));
    }
    return line.toString().stripTrailing();
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}
