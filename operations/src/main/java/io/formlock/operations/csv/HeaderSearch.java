package io.formlock.operations.csv;

import io.formlock.FieldCipher;
import io.formlock.InvalidValueException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the row that names every chosen column, and with it the delimiter. The wrong row would
 * leave a column in the clear, so where two could be the header this stops.
 */
final class HeaderSearch {
  private static final int MAX_TITLE_ROWS = 100;

  private final Map<String, FieldCipher> ciphers;
  private final List<String> wanted;
  private final Direction direction;
  private final CsvOptions options;

  /** One way to read the start of the file. */
  private record Reading(CsvLayout layout, List<CsvRow> rows) {
    long row() {
      return layout.headerRow();
    }

    char delimiter() {
      return layout.dialect().delimiter();
    }

    Stream<CsvRow> rowsBetween(long after, long before) {
      return rows.stream().filter(row -> row.number() > after && row.number() < before);
    }
  }

  HeaderSearch(Map<String, FieldCipher> ciphers, Direction direction, CsvOptions options) {
    this.ciphers = ciphers;
    this.wanted = List.copyOf(ciphers.keySet());
    this.direction = direction;
    this.options = options;
  }

  /** The layout of the file that starts with this text. */
  CsvLayout find(String head) throws IOException {
    List<Reading> readings = readings(head);
    // A row of several names is preferred, since a title may be just one column's name.
    // Of one row's readings the widest is, since tabs beside a lone name pass for padding.
    Reading best =
        readings.stream()
            .min(
                Comparator.comparingInt((Reading each) -> each.layout().missing(wanted).size())
                    .thenComparing(each -> each.layout().namedCount() < 2)
                    .thenComparingLong(Reading::row)
                    .thenComparingInt(each -> -each.layout().names().size()))
            .orElseThrow(this::noRow);
    if (!options.header()) {
      checkDelimiter(best);
    }
    checkNoneMissing(best.layout());
    if (options.header() && options.headerRow() == 0) {
      RivalHeaderCheck below = new RivalHeaderCheck(best.layout(), wanted, best.rows());
      long rival =
          readings.stream()
              .filter(other -> other.layout().missing(wanted).isEmpty() && isRival(other, best))
              .filter(other -> other.delimiter() != best.delimiter() || !below.isData(other.row()))
              .mapToLong(Reading::row)
              .findFirst()
              .orElseGet(below::firstRival);
      if (rival > 0) {
        throw new InvalidValueException(
            "rows %s and %s could each be the header; say which is with --header-row, or split a file of two tables"
                .formatted(Math.min(best.row(), rival), Math.max(best.row(), rival)));
      }
      if (direction == Direction.ENCRYPT) {
        checkNoDataAbove(best);
      }
    }
    return best.layout();
  }

  private List<Reading> readings(String head) throws IOException {
    Escapes escapes = options.escapes() == null ? Escapes.NONE : options.escapes();
    int last = options.headerRow() > 0 ? options.headerRow() : MAX_TITLE_ROWS;
    List<Reading> readings = new ArrayList<>();
    for (char delimiter : delimiters(escapes)) {
      List<CsvRow> rows = firstRows(head, new CsvDialect(delimiter, false, escapes), 2L * last);
      rows.stream()
          .filter(row -> row.number() >= options.headerRow() && row.number() <= last)
          .filter(row -> !row.isBlankFrom(0))
          .limit(options.header() ? last : 1)
          .map(row -> options.header() ? CsvLayout.named(row) : CsvLayout.numbered(row))
          .forEach(layout -> readings.add(new Reading(layout, rows)));
    }
    return readings;
  }

  private List<Character> delimiters(Escapes escapes) {
    Character given = options.delimiter();
    if (given != null) {
      return List.of(given);
    }
    List<Character> usual =
        escapes == Escapes.NONE ? List.of(',', ';', '\t', '|') : List.of('\t', ',', ';', '|');
    return options.header() ? usual : usual.subList(0, 1);
  }

  private static List<CsvRow> firstRows(String head, CsvDialect dialect, long count)
      throws IOException {
    CsvReader reader = new CsvReader(head, Reader.nullReader(), dialect);
    List<CsvRow> rows = new ArrayList<>();
    try {
      for (CsvRow row; rows.size() < count && (row = reader.next()) != null; ) {
        rows.add(row);
      }
      return rows;
    } catch (InvalidValueException openQuote) {
      return rows; // The head may end within a cell, or this may be the wrong delimiter.
    }
  }

  private InvalidValueException noRow() {
    return new InvalidValueException(
        options.headerRow() > 0
            ? "row %s, which --header-row names, is blank or missing".formatted(options.headerRow())
            : "the file has no complete row");
  }

  /** Under the wrong delimiter, several columns would be enciphered as one. */
  private void checkDelimiter(Reading reading) {
    CsvLayout layout = reading.layout();
    if (options.delimiter() == null && layout.dialect().escapes() == Escapes.NONE) {
      CsvRow first = reading.rows().stream().filter(r -> !r.isBlankFrom(0)).findFirst().get();
      for (int cell = 0; cell < first.width(); cell++) {
        String others = first.width() == 1 ? "\t;|" : "\t";
        if (!first.isQuoted(cell)
            && first.value(cell).chars().anyMatch(c -> others.indexOf(c) >= 0)) {
          throw new InvalidValueException(
              "%s may have another delimiter than a comma; without a header, give --delimiter"
                      .formatted(first)
                  + " or, for a database's text format, --escapes");
        }
      }
    }
  }

  private void checkNoneMissing(CsvLayout layout) {
    List<String> missing = layout.missing(wanted);
    if (missing.isEmpty()) {
      return;
    }
    // The row's own cells are not listed: if the header is missing, they are plaintext.
    String where =
        options.headerRow() > 0
            ? "row " + options.headerRow()
            : "a header within the first 100 rows";
    throw new InvalidValueException(
        "no column named '%s' was found%s"
            .formatted(
                String.join("' or '", missing),
                options.header()
                    ? " in " + where + "; see --column, --delimiter, --encoding and --no-header"
                    : "; without a header, the columns are 1 to " + layout.names().size()));
  }

  private boolean isRival(Reading other, Reading best) {
    if (other.row() == best.row()) {
      return false;
    }
    if (other.row() < best.row()) { // It has one name, so it is a title unless values follow it.
      return direction == Direction.ENCRYPT
          && other.rowsBetween(other.row(), best.row()).anyMatch(row -> !row.isBlankFrom(0));
    }
    // A row that has a column's name as data, such as "email", has no such values beneath it.
    return !other.layout().names().equals(best.layout().names())
        && columns(other).stream()
            .anyMatch(
                column -> other.rowsBetween(other.row(), Long.MAX_VALUE).anyMatch(column::takes));
  }

  /** Rows above the header are copied in the clear, and sorting can move a header down. */
  private void checkNoDataAbove(Reading reading) {
    long names = reading.layout().namedCount();
    List<CsvColumn> columns = columns(reading);
    for (CsvRow row : reading.rowsBetween(0, reading.row()).toList()) {
      boolean full = names > 1 && row.filledCount() >= names;
      if (columns.stream().anyMatch(each -> each.takes(row) && (full || !each.takesWords()))) {
        throw new InvalidValueException(
            "%s looks like data, but is above the header and would stay in the clear; if it is a title, give --header-row %s"
                .formatted(row, reading.row()));
      }
    }
  }

  private List<CsvColumn> columns(Reading reading) {
    CsvLayout layout = reading.layout();
    return ciphers.entrySet().stream()
        .map(each -> new CsvColumn(layout, each.getKey(), each.getValue(), direction, options))
        .toList();
  }
}
