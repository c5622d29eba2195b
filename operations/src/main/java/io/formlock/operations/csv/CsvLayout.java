package io.formlock.operations.csv;

import io.formlock.InvalidValueException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Where a file's header is, and where in it the wanted columns are.
 *
 * @param dialect what separates cells
 * @param headerRow the header's row number, or 0 if there is none
 * @param names each column's name, folded
 * @param quoted whether the header has a cell in quotes
 */
record CsvLayout(CsvDialect dialect, long headerRow, List<String> names, boolean quoted) {
  /** A header with a space after every delimiter shows that those spaces are not data. */
  static CsvLayout named(CsvRow row) {
    CsvDialect dialect = row.dialect();
    boolean spaced =
        row.width() > 1
            && dialect.escapes() == Escapes.NONE
            && IntStream.range(1, row.width())
                .allMatch(cell -> row.text().startsWith(" ", row.start(cell)));
    return new CsvLayout(
        new CsvDialect(dialect.delimiter(), spaced, dialect.escapes()),
        row.number(),
        IntStream.range(0, row.width()).mapToObj(cell -> fold(row.value(cell))).toList(),
        IntStream.range(0, row.width()).anyMatch(row::isQuoted));
  }

  static CsvLayout numbered(CsvRow first) {
    List<String> names = IntStream.rangeClosed(1, first.width()).mapToObj(String::valueOf).toList();
    return new CsvLayout(first.dialect(), 0, names, false);
  }

  /** The place of a column that is not {@link #missing}. */
  int indexOf(String column) {
    return names.indexOf(fold(column));
  }

  void checkUnique(String column) {
    if (indexOf(column) != names.lastIndexOf(fold(column))) {
      throw new InvalidValueException(
          "row %s names two columns '%s'; rename one".formatted(headerRow, column));
    }
  }

  /** Whether a later row is a header too, as in files that were joined, and moves this column. */
  boolean isMovedBy(CsvRow row, String column, String cell) {
    if (headerRow == 0 || cell.isEmpty() || !mayBeName(cell) || !names.contains(fold(cell))) {
      return false;
    }
    int index = named(row).indexOf(column);
    return index >= 0 && index != indexOf(column);
  }

  /** Whether another column of a row has a label such as {@code Full name} for this one. */
  boolean isMentionedElsewhere(CsvRow row, String column) {
    Pattern label = Pattern.compile("(\\p{L}+_)?" + Pattern.quote(fold(column)));
    return IntStream.range(0, row.width())
        .filter(cell -> cell != indexOf(column))
        .anyMatch(cell -> label.matcher(fold(row.value(cell))).matches());
  }

  /** Whether a column has no name. Those before the first name are an index, as pandas writes. */
  boolean isUnnamed(int cell) {
    return cell < names.size()
        && names.get(cell).isEmpty()
        && names.stream().limit(cell).anyMatch(name -> !name.isEmpty());
  }

  /** Saves folding every cell. */
  private boolean mayBeName(String cell) {
    String core = cell.strip();
    for (String name : names) {
      if (name.length() == core.length() && name.regionMatches(true, 0, core, 0, 1)) {
        return true;
      }
    }
    return false;
  }

  /** How many cells a row needs in order to reach the last named column. */
  int namedWidth() {
    int width = names.size();
    while (width > 0 && names.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  long namedCount() {
    return names.stream().filter(name -> !name.isEmpty()).count();
  }

  List<String> missing(List<String> wanted) {
    return wanted.stream().filter(column -> !names.contains(fold(column))).toList();
  }

  /** Makes {@code Member No}, {@code member-no} and {@code MEMBER_NO} one name. */
  private static String fold(String name) {
    String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).replace("\"", "").strip();
    return plain.toLowerCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
  }
}
