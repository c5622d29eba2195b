package io.formlock.operations.csv;

/**
 * What stands between two cells.
 *
 * @param delimiter the separating character
 * @param spaced whether spaces after it belong to the layout, as in {@code a, b, c}
 * @param escapes how a cell holds the delimiter or a line break
 */
record CsvDialect(char delimiter, boolean spaced, Escapes escapes) {
  /** A value as a cell, in quotes if the cell that it replaces had them. */
  String cell(String value, boolean wasQuoted) {
    if (escapes != Escapes.NONE) {
      return escapes.write(value, delimiter);
    }
    return wasQuoted || needsQuotes(value) ? '"' + value.replace("\"", "\"\"") + '"' : value;
  }

  /** Whether a value would be read back as something else without quotes around it. */
  boolean needsQuotes(String value) {
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c == delimiter || c == '"' || c == '\n' || c == '\r') {
        return true;
      }
    }
    return spaced && value.startsWith(" ");
  }
}
