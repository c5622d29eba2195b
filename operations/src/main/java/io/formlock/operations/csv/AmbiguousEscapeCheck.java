package io.formlock.operations.csv;

import io.formlock.InvalidValueException;
import java.util.regex.Pattern;

/**
 * Stops at what CSV and a database's text format would read differently, in a file whose {@link
 * Escapes} were not given. Where the two agree, it does not matter which the file is.
 */
final class AmbiguousEscapeCheck {
  static final String WAY_OUT =
      "give --escapes postgresql for COPY's text format, --escapes mariadb for INTO OUTFILE, or"
          + " --escapes none for CSV";

  /** The escapes that either database writes, and the line that ends COPY's data. */
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\bfnrtv0\"\n]|\\z)|^\\\\[N.]\\z");

  /** What makes a spreadsheet put quotes around a cell. */
  private static final Pattern WORTH_QUOTING = Pattern.compile("[,;\"\t\r\n]");

  private final CsvLayout layout;

  /** Whether nothing shows that quotes are syntax. The databases' text formats have none. */
  private final boolean quotesMayBeData;

  AmbiguousEscapeCheck(CsvLayout layout) {
    this.layout = layout;
    quotesMayBeData = layout.dialect().delimiter() == '\t' && !layout.quoted();
  }

  /** Checks the cells that are copied, which could hide or shift a chosen one. */
  void checkRow(CsvRow row) {
    if (row.isEndOfCopy()) {
      throw doubt(row + " is the line that ends COPY's data");
    }
    for (int cell = 0; quotesMayBeData && cell < row.width(); cell++) {
      if (row.isQuoted(cell)) {
        String value = row.value(cell);
        if (!row.wellFormed() || value.indexOf('\t') >= 0) {
          throw doubt(row + ": a quote may enclose a cell or be part of a value");
        }
      } else if (row.end(cell) > row.start(cell) && row.text().charAt(row.end(cell) - 1) == '\\') {
        throw doubt(row + ": a backslash may escape the tab or line break after it");
      }
    }
  }

  /** Checks a chosen cell. */
  void checkCell(String value, boolean quoted) {
    if (value.indexOf('\\') >= 0 && ESCAPE.matcher(value).find()) {
      throw doubt("a backslash may start an escape or be part of the value");
    }
    boolean bySpreadsheet = quoted && layout.headerRow() > 0 && WORTH_QUOTING.matcher(value).find();
    if (quotesMayBeData && quoted && !bySpreadsheet && !value.isEmpty()) {
      throw doubt("the quotes may enclose the cell or be part of the value");
    }
  }

  /** Checks what replaces a chosen cell. */
  void checkResult(String cell, boolean quoted, String result) {
    boolean gainsBackslash = result.indexOf('\\') >= 0 && cell.indexOf('\\') < 0;
    if (quotesMayBeData && !quoted && (gainsBackslash || layout.dialect().needsQuotes(result))) {
      throw doubt("the result has a character that CSV and databases write differently");
    }
  }

  private static InvalidValueException doubt(String cause) {
    return new InvalidValueException(cause + "; " + WAY_OUT);
  }
}
