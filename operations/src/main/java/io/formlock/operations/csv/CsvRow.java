package io.formlock.operations.csv;

import java.util.stream.IntStream;

/**
 * One row exactly as the file has it, with the places of its cells.
 *
 * @param number its number from 1, as a spreadsheet counts rows
 * @param text all of it, line end included
 * @param ends where each cell ends in {@code text}
 * @param dialect how it was read
 * @param wellFormed false if something other than spaces follows a cell's closing quote
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a list would box every offset.
record CsvRow(long number, String text, int[] ends, CsvDialect dialect, boolean wellFormed) {
  int width() {
    return ends.length;
  }

  int start(int cell) {
    int start = cell == 0 ? 0 : ends[cell - 1] + 1;
    while (dialect.spaced() && cell > 0 && start < ends[cell] && text.charAt(start) == ' ') {
      start++;
    }
    return start;
  }

  boolean isQuoted(int cell) {
    return cell < ends.length
        && dialect.escapes() == Escapes.NONE
        && start(cell) < ends[cell]
        && text.charAt(start(cell)) == '"';
  }

  /** Where a cell's value ends: after its closing quote, if it has one. */
  int end(int cell) {
    return isQuoted(cell) ? text.lastIndexOf('"', ends[cell] - 1) + 1 : ends[cell];
  }

  /** A cell without its quotes, but with any escapes. One that the row leaves out is empty. */
  String value(int cell) {
    if (cell >= ends.length) {
      return "";
    }
    return isQuoted(cell)
        ? text.substring(start(cell) + 1, end(cell) - 1).replace("\"\"", "\"")
        : text.substring(start(cell), ends[cell]);
  }

  /** Whether this cell and all after it hold nothing but spaces. */
  boolean isBlankFrom(int first) {
    for (int cell = first; cell < ends.length; cell++) {
      if (!value(cell).isBlank()) {
        return false;
      }
    }
    return true;
  }

  CellKind kind(int cell) {
    return CellKind.of(value(cell));
  }

  long filledCount() {
    return IntStream.range(0, ends.length).filter(cell -> !value(cell).isBlank()).count();
  }

  /** Whether this is the line with which PostgreSQL's COPY may end its data. */
  boolean isEndOfCopy() {
    return ends.length == 1 && ends[0] == 2 && text.startsWith("\\.");
  }

  @Override
  public String toString() {
    return "row " + number;
  }
}
