package io.formlock.operations.csv;

/** Reads a file as a database's text format, to see whether its rows would have one width. */
final class TextFormatShape {
  private final char delimiter;
  private int width;
  private int cells = 1;
  private boolean withinRow;
  private boolean ragged;

  TextFormatShape(CsvLayout layout) {
    delimiter = layout.names().size() == 1 ? '\t' : layout.dialect().delimiter();
    width = layout.headerRow() > 0 ? layout.names().size() : 0;
  }

  /** Takes the text of the next row, as CSV has it. */
  void add(String text) {
    if (ragged || (!withinRow && text.isBlank())) {
      return;
    }
    boolean escaped = false;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\r' && text.startsWith("\n", at + 1)) {
        continue;
      }
      withinRow = true;
      if (!escaped && c == delimiter) {
        cells++;
      } else if (!escaped && c == '\n') {
        endRow();
      }
      escaped = !escaped && c == '\\';
    }
    // The last row may have no line break, and MariaDB leaves a carriage return unescaped.
    if (!escaped && !text.endsWith("\n") && !text.endsWith("\r")) {
      endRow();
    }
  }

  private void endRow() {
    width = width == 0 ? cells : width;
    ragged |= cells != width;
    cells = 1;
    withinRow = false;
  }

  /** Whether no database wrote the lines so far, which are the whole file if {@code ended}. */
  boolean isRagged(boolean ended) {
    return ragged || (ended && withinRow);
  }
}
