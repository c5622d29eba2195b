package io.formlock.operations.csv;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Tells whether a row below the header could be the real one. The row that was taken for the header
 * is then a title or a row of group labels, and the chosen values may be in other columns.
 */
final class RivalHeaderCheck {
  private final CsvLayout layout;
  private final List<String> wanted;
  private final List<CsvRow> body;

  /** Takes the file's first rows, as the layout's delimiter splits them. */
  RivalHeaderCheck(CsvLayout layout, List<String> wanted, List<CsvRow> rows) {
    this.layout = layout;
    this.wanted = wanted;
    body =
        rows.stream()
            .filter(row -> row.number() > layout.headerRow() && !row.isBlankFrom(0))
            .toList();
  }

  /** The number of the first row that reads as a header under other names, or 0. */
  long firstRival() {
    return IntStream.range(0, body.size() - 1)
        .filter(this::isRival)
        .mapToLong(at -> body.get(at).number())
        .findFirst()
        .orElse(0);
  }

  /** Whether a row is data although it holds a column's name, as {@code 1,Ada,name} is. */
  boolean isData(long number) {
    return IntStream.range(0, body.size())
        .filter(at -> body.get(at).number() == number)
        .filter(at -> !followsBlank(at) && !opensColumn(at) && valuesUnderLabel(at) == 0)
        .anyMatch(this::hasValueLikeNeighbour);
  }

  private boolean isRival(int at) {
    CsvRow row = body.get(at);
    if (row.filledCount() < 2
        || hasValueLikeNeighbour(at)
        || anyCell(at, cell -> row.kind(cell) == CellKind.EMAIL)
        || CsvLayout.named(row).names().equals(layout.names())) {
      return false;
    }
    if (anyCell(at, cell -> namesUnnamedColumn(at, cell))) {
      return true;
    }
    // Data shows any one of these signs now and then, so it takes two.
    boolean mentions = wanted.stream().anyMatch(column -> layout.isMentionedElsewhere(row, column));
    long values = valuesUnderLabel(at);
    int signs = (mentions ? 1 : 0) + (values > 0 ? 1 : 0);
    signs += (followsBlank(at) ? 1 : 0) + (opensColumn(at) ? 1 : 0);
    return signs > 1 || (at == 0 && (mentions || values > 1));
  }

  private boolean hasValueLikeNeighbour(int at) {
    return anyCell(
        at,
        cell -> {
          CellKind kind = body.get(at).kind(cell);
          return kind.isValue()
              && ((at > 0 && body.get(at - 1).kind(cell) == kind)
                  || (at + 1 < body.size() && body.get(at + 1).kind(cell) == kind));
        });
  }

  /** A row that is set off by a blank row, in a file that does not set off every row. */
  private boolean followsBlank(int at) {
    long number = body.get(at).number();
    long previous = at == 0 ? layout.headerRow() : body.get(at - 1).number();
    long next = at + 1 < body.size() ? body.get(at + 1).number() : number + 1;
    return number - previous > next - number;
  }

  private boolean opensColumn(int at) {
    return anyCell(at, cell -> opensColumn(at, cell));
  }

  /** Whether the row is the first to fill a column that the header leaves unnamed. */
  private boolean opensColumn(int at, int cell) {
    return layout.isUnnamed(cell)
        && !body.get(at).value(cell).isBlank()
        && body.subList(0, at).stream().allMatch(row -> row.value(cell).isBlank());
  }

  /** Unlike a stray note, such a cell has a column under it, or a chosen name merged over it. */
  private boolean namesUnnamedColumn(int at, int cell) {
    if (!opensColumn(at, cell) || body.get(at).kind(cell) != CellKind.WORDS) {
      return false;
    }
    List<CsvRow> below = body.subList(at + 1, body.size());
    long filled = below.stream().filter(row -> !row.value(cell).isBlank()).count();
    boolean merged = at == 0 && wanted.stream().anyMatch(each -> layout.indexOf(each) == cell - 1);
    return merged ? filled > 0 : 2 * filled > below.size();
  }

  private long valuesUnderLabel(int at) {
    return IntStream.range(0, body.get(at).width())
        .mapToLong(cell -> valuesUnderLabel(at, cell))
        .max()
        .orElse(0);
  }

  /** How many values stand under a word, if the word is the only one in its column. */
  private long valuesUnderLabel(int at, int cell) {
    CsvRow label = body.get(at);
    if (label.kind(cell) != CellKind.WORDS
        || label.value(cell).chars().anyMatch(Character::isDigit)
        || (at > 0 && body.get(at - 1).kind(cell).isValue())) {
      return 0;
    }
    long values = 0;
    for (CsvRow row : body.subList(at + 1, body.size())) {
      CellKind kind = row.kind(cell);
      if (kind == CellKind.WORDS || kind == CellKind.CODE) {
        return 0;
      }
      values += kind.isValue() ? 1 : 0;
    }
    return values;
  }

  private boolean anyCell(int at, IntPredicate test) {
    return IntStream.range(0, body.get(at).width()).anyMatch(test);
  }
}
