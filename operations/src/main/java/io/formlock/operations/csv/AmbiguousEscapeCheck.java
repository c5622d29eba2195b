package io.formlock.operations.csv;

import io.formlock.InvalidValueException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Stops a file whose {@link Escapes} were not given, if it could be CSV or a database's text format
 * and the two would give different output. Any row may rule out the text format, so most doubts are
 * kept until the file ends.
 */
final class AmbiguousEscapeCheck {
  private static final String WAY_OUT =
      "give --escapes postgresql for COPY's text format, --escapes mariadb for INTO OUTFILE, or"
          + " --escapes none for CSV";

  /** The escapes that either database writes. */
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\bfnrtv0\"\n]|\\z)");

  /** What neither writes, such as a backslash before the first letter of most folder names. */
  private static final Pattern NO_ESCAPE =
      Pattern.compile("(?<!\\\\)\\\\([\\p{L}&&[^bfnrtvxNZ]]|N\\p{Ll})");

  private final CsvLayout layout;
  private final char delimiter;
  private final int lastChosen;
  private final Map<Integer, QuotingHabit> chosen = new LinkedHashMap<>();
  private final TextFormatShape asText;

  /** Commas and semicolons between cells are CSV's custom, so quotes among them are expected. */
  private final boolean customary;

  private final AtomicLong awkwardResultRow = new AtomicLong(Long.MAX_VALUE);
  private @Nullable String backslashDoubt;
  private @Nullable String quoteDoubt;
  private boolean raggedAsCsv;
  private boolean backslashEndsCell;
  private boolean backslashEscapesNothing;

  /** Whether a cell is written as CSV libraries do not write one. */
  private boolean rawCell;

  private long quotedCells;
  private boolean stopped;

  /** The columns must be in the file's order. */
  AmbiguousEscapeCheck(CsvLayout layout, List<CsvColumn> columns) {
    this.layout = layout;
    delimiter = layout.dialect().delimiter();
    lastChosen = columns.get(columns.size() - 1).index;
    columns.forEach(column -> chosen.put(column.index, new QuotingHabit()));
    asText = new TextFormatShape(layout);
    customary = layout.names().size() > 1 && (delimiter == ',' || delimiter == ';');
  }

  /** Takes each row below the header, in order. */
  void checkRow(CsvRow row) {
    if (row.isEndOfCopy()) {
      throw doubt(row + " is the line that ends COPY's data");
    }
    asText.add(row.text());
    raggedAsCsv |= row.width() != layout.names().size() && !row.text().isBlank();
    if (row.text().indexOf('\\') >= 0) {
      checkBackslashes(row);
    }
    if (!quotesAreSyntax(false)) {
      noteQuotes(row);
    }
  }

  /** Takes what replaces a chosen cell, from any thread. */
  void noteResult(CsvRow row, int cell, String result) {
    if (!customary
        && (layout.names().size() > 1 || delimiter == '\t')
        && !row.isQuoted(cell)
        && (layout.dialect().needsQuotes(result)
            || (result.indexOf('\\') >= 0 && row.value(cell).indexOf('\\') < 0))) {
      awkwardResultRow.accumulateAndGet(row.number(), Math::min);
    }
  }

  /** Stops at a doubt that no row has settled. */
  void checkFile() {
    String cause = openDoubt(true);
    if (cause != null) {
      throw doubt(cause);
    }
  }

  /** Adds an open doubt to a fault, which may come of reading the file in the wrong way. */
  InvalidValueException explain(InvalidValueException fault) {
    String cause = openDoubt(false);
    return cause == null || stopped ? fault : doubt(fault.getMessage() + "; also, " + cause);
  }

  private void checkBackslashes(CsvRow row) {
    backslashEscapesNothing = backslashEscapesNothing || NO_ESCAPE.matcher(row.text()).find();
    for (int cell = 0; cell < row.width(); cell++) {
      String value = row.value(cell);
      if (chosen.containsKey(cell) && (value.equals("\\N") || value.equals("\\."))) {
        throw doubt(place(row.number(), cell) + ": the cell may be an escape, such as NULL's");
      }
      rawCell |= !customary && value.equals("\\N");
      boolean endsCell = !row.isQuoted(cell) && endsInLoneBackslash(value);
      backslashEndsCell |= endsCell;
      if (backslashDoubt != null) {
        continue;
      }
      if (endsCell && (cell <= lastChosen || cell == row.width() - 1)) {
        backslashDoubt = row + ": a backslash may escape the delimiter or line break after it";
      } else if (chosen.containsKey(cell) && ESCAPE.matcher(value).find()) {
        backslashDoubt =
            place(row.number(), cell) + ": a backslash may start an escape or be part of the value";
      }
    }
  }

  private static boolean endsInLoneBackslash(String value) {
    int start = value.length();
    while (start > 0 && value.charAt(start - 1) == '\\') {
      start--;
    }
    return (value.length() - start) % 2 == 1;
  }

  private void noteQuotes(CsvRow row) {
    boolean hasQuote = row.text().indexOf('"') >= 0;
    for (int cell = 0; hasQuote && quoteDoubt == null && cell < row.width(); cell++) {
      String value = row.value(cell);
      if (row.isQuoted(cell)) {
        quotedCells++;
        if (mayHideCells(row, value)) {
          quoteDoubt = row + ": a quote may enclose a cell or be part of a value";
        }
      } else if (value.indexOf('"') >= 0) {
        rawCell = true;
        if (chosen.containsKey(cell)) {
          quoteDoubt = place(row.number(), cell) + ": CSV would have quotes around this cell";
        }
      }
    }
    if (hasQuote || !customary) {
      chosen.forEach((cell, habit) -> habit.add(row.number(), row.value(cell), row.isQuoted(cell)));
    }
  }

  /** Whether a quoted cell could be several, of which one starts with a quote and one ends so. */
  private boolean mayHideCells(CsvRow row, String value) {
    if (!row.wellFormed()) {
      return true;
    }
    if (layout.names().size() == 1 || value.indexOf(delimiter) < 0) {
      return false;
    }
    if (!customary) {
      return true;
    }
    // An address has commas and lines too, but its lines do not have values in the same places.
    List<String[]> lines =
        row.text().lines().limit(2).map(line -> line.split(String.valueOf(delimiter), -1)).toList();
    return lines.size() == 2
        && IntStream.range(0, Math.min(lines.get(0).length, lines.get(1).length))
            .anyMatch(
                cell -> {
                  CellKind kind = CellKind.of(lines.get(0)[cell]);
                  return kind.isValue() && kind == CellKind.of(lines.get(1)[cell]);
                });
  }

  private boolean onlyCsvFits(boolean ended) {
    return asText.isRagged(ended) && !raggedAsCsv;
  }

  private boolean quotesAreSyntax(boolean ended) {
    return layout.quoted() || onlyCsvFits(ended) || (customary && asText.isRagged(ended));
  }

  private @Nullable String openDoubt(boolean ended) {
    // INTO OUTFILE can write both quotes and escapes, so quotes prove nothing about backslashes.
    boolean fitsHeader = customary && layout.headerRow() > 0 && !raggedAsCsv;
    if (backslashEscapesNothing || (backslashEndsCell && (fitsHeader || onlyCsvFits(ended)))) {
      return null;
    }
    if (backslashDoubt != null) {
      return backslashDoubt;
    }
    if (quotesAreSyntax(ended)) {
      return null;
    }
    if (quoteDoubt != null) {
      return quoteDoubt;
    }
    for (Map.Entry<Integer, QuotingHabit> column : chosen.entrySet()) {
      long row = customary && !rawCell ? 0 : column.getValue().firstUnexplained(quotingRules());
      if (row > 0) {
        return place(row, column.getKey())
            + ": the quotes may enclose the cell or be part of the value";
      }
    }
    long row = awkwardResultRow.get();
    return row == Long.MAX_VALUE
        ? null
        : "row " + row + ": the result has a character that CSV and databases write differently";
  }

  /** The rules by which a program could have quoted this file. */
  private int quotingRules() {
    if (rawCell) {
      return 0;
    }
    if (delimiter
        == '\t') { // The databases' own default: only a spreadsheet's quotes are likelier.
      return layout.headerRow() > 0 ? QuotingHabit.NEEDED : 0;
    }
    return QuotingHabit.NEEDED | (quotedCells > 1 ? QuotingHabit.ANY_TEXT | QuotingHabit.SPACE : 0);
  }

  private static String place(long row, int cell) {
    return "row " + row + ", column " + (cell + 1);
  }

  private InvalidValueException doubt(String cause) {
    stopped = true;
    return new InvalidValueException(cause + "; " + WAY_OUT);
  }
}
