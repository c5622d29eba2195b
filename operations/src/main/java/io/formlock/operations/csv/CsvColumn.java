package io.formlock.operations.csv;

import io.formlock.FieldCipher;
import io.formlock.InvalidValueException;
import io.formlock.format.Format;
import io.formlock.format.ValueType;
import io.formlock.operations.csv.CsvOptions.Formulas;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One protected column of a file: turns a batch of its cells into their replacements. Immutable.
 */
final class CsvColumn {
  /** A signed number or a phone number has no letters, so it can name no function or cell. */
  private static final Pattern FORMULA = Pattern.compile("(?s)\\s*+(?:[=@].|[+-].*\\p{L}).*");

  final int index;
  private final CsvLayout layout;
  final String name;
  private final FieldCipher cipher;
  private final Format format;
  private final Direction direction;
  private final ValueType inputType;
  private final ValueType outputType;
  private final CellSpelling spelling;
  private final Formulas formulas;
  private final @Nullable Charset narrowCharset;

  CsvColumn(
      CsvLayout layout, String name, FieldCipher cipher, Direction direction, CsvOptions options) {
    this.layout = layout;
    this.index = layout.indexOf(name);
    this.name = name;
    this.cipher = cipher;
    this.direction = direction;
    format = cipher.format();
    inputType = direction.inputType(format);
    outputType = direction.reverse().inputType(format);
    spelling = new CellSpelling(format, direction, layout.dialect(), options);
    boolean forDatabase = layout.dialect().escapes() != Escapes.NONE;
    formulas =
        forDatabase && options.formulas() == Formulas.REFUSE ? Formulas.KEEP : options.formulas();
    narrowCharset = options.charset().contains(StandardCharsets.UTF_8) ? null : options.charset();
  }

  /** Each row's new cell, unquoted; null where the cell stays as it is. */
  @Nullable String[] convert(List<CsvRow> rows) {
    String[] cells = new String[rows.size()];
    String[] cores = new String[rows.size()];
    String[] values = new String[rows.size()];
    @Nullable String[] replacements = new String[rows.size()];
    IntFunction<String> place = at -> rows.get(at) + ", column " + (index + 1) + " (" + name + ")";
    forEachRow(
        rows.size(),
        place,
        at -> {
          cells[at] = value(rows.get(at));
          cores[at] = withoutPadding(cells[at]);
          values[at] = cipher.passes(cores[at]) ? "" : spelling.read(cores[at], inputType);
        });
    List<String> results = direction.applyAll(cipher, Arrays.asList(values), place);
    forEachRow(
        rows.size(),
        place,
        at -> {
          if (!values[at].isEmpty()) {
            replacements[at] = replacement(cells[at], cores[at], results.get(at));
          }
        });
    return replacements;
  }

  private String value(CsvRow row) {
    String cell = row.value(index);
    if (layout.isMovedBy(row, name, cell)) {
      throw new InvalidValueException(
          "this row is a second header, with the column in another place; split the file there");
    }
    Escapes escapes = layout.dialect().escapes();
    if (escapes == Escapes.MARIADB
        && ((cell.endsWith("\r") && index == row.width() - 1)
            || (cell.startsWith("\"") && layout.dialect().delimiter() != '\t'))) {
      throw new InvalidValueException(
          "a quote or carriage return may be part of the value or of the layout; export the file"
              + " with no FIELDS or LINES clause");
    }
    return escapes == Escapes.NONE ? cell : escapes.read(cell);
  }

  /** Whether a row has a value of the field in this column. */
  boolean takes(CsvRow row) {
    String cell = row.value(index).strip();
    try {
      return !cell.isEmpty() && direction.takes(format, spelling.read(cell, inputType));
    } catch (InvalidValueException e) {
      return false;
    }
  }

  /** Whether the field takes any words, so that a title passes for a value. */
  boolean takesWords() {
    return direction.takes(format, "Title");
  }

  private static void forEachRow(int count, IntFunction<String> place, IntConsumer step) {
    for (int at = 0; at < count; at++) {
      try {
        step.accept(at);
      } catch (InvalidValueException e) {
        throw new InvalidValueException(place.apply(at) + ": " + e.getMessage());
      }
    }
  }

  /** Spaces around a cell are part of its value if the format takes them, as for the driver. */
  private String withoutPadding(String cell) {
    if (cipher.passes(cell)) {
      return cell;
    }
    int from = 0;
    int to = cell.length();
    while (from < to && isPadding(cell.charAt(from))) {
      from++;
    }
    while (to > from && isPadding(cell.charAt(to - 1))) {
      to--;
    }
    return to - from == cell.length() || direction.takes(format, cell)
        ? cell
        : cell.substring(from, to);
  }

  private static boolean isPadding(char c) {
    return c == ' ' || c == '\t' || c == '\u00a0';
  }

  private String replacement(String cell, String core, String result) {
    String written = spelling.write(result, outputType);
    if (core.length() < cell.length()) {
      int lead = cell.indexOf(core);
      String padded = cell.substring(0, lead) + written + cell.substring(lead + core.length());
      // The padding stays, unless it would be read back as part of the value.
      boolean readsBack =
          written.equals(written.strip()) && !direction.reverse().takes(format, padded);
      written = readsBack ? padded : written;
    }
    if (narrowCharset != null && !narrowCharset.newEncoder().canEncode(written)) {
      throw new InvalidValueException(
          "the result has a character that %s lacks; save the file as UTF-8"
              .formatted(narrowCharset));
    }
    return formulas == Formulas.KEEP || !isFormula(written) ? written : defuse(cell, written);
  }

  private String defuse(String cell, String formula) {
    if (formulas == Formulas.ESCAPE) {
      return "'" + formula;
    }
    if (direction == Direction.ENCRYPT && isFormula(cell)) {
      return formula; // The file already had one here, and its letters are now scrambled.
    }
    throw new InvalidValueException(
        "a spreadsheet would take the result for a formula; give --formulas keep if the file is for a program"
            + (direction == Direction.DECRYPT
                ? ", or --formulas escape if it is for a spreadsheet"
                : ""));
  }

  private static boolean isFormula(String cell) {
    char first = cell.charAt(0);
    return !Character.isLetterOrDigit(first) && FORMULA.matcher(cell).matches();
  }
}
