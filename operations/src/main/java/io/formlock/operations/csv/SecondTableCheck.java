package io.formlock.operations.csv;

import io.formlock.InvalidValueException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stops where another table starts, with its own header and a chosen column in another place. */
final class SecondTableCheck {
  private final CsvLayout layout;
  private final List<CsvColumn> columns;

  /** A blank row is a weak sign, which {@code --header-row} overrules. */
  private final boolean blankEndsTable;

  private @Nullable CsvRow previous;

  SecondTableCheck(CsvLayout layout, List<CsvColumn> columns, CsvOptions options) {
    this.layout = layout;
    this.columns = columns;
    blankEndsTable = options.headerRow() == 0;
  }

  void checkRow(CsvRow row) {
    if (layout.headerRow() == 0 || row.isBlankFrom(0)) {
      return;
    }
    CsvRow above = previous;
    previous = row;
    if (above != null
        && breaksFrom(above, row)
        && columns.stream().anyMatch(column -> layout.isMentionedElsewhere(row, column.name))
        && !CsvLayout.named(row).names().equals(layout.names())) {
      throw new InvalidValueException(
          row + " is a second header, with a chosen column in another place; split the file there");
    }
  }

  /** Whether a row has only words, and follows a blank row or has one of them under a value. */
  private boolean breaksFrom(CsvRow above, CsvRow row) {
    if (hasDigitOrAtSign(row)) {
      return false;
    }
    return (blankEndsTable && row.number() > above.number() + 1)
        || (hasDigitOrAtSign(above)
            && IntStream.range(0, row.width())
                .anyMatch(cell -> above.kind(cell).isValue() && row.kind(cell) == CellKind.WORDS));
  }

  private static boolean hasDigitOrAtSign(CsvRow row) {
    String text = row.text();
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) == '@' || Character.isDigit(text.charAt(at))) {
        return true;
      }
    }
    return false;
  }
}
