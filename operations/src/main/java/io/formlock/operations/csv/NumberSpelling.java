package io.formlock.operations.csv;

import io.formlock.InvalidValueException;
import io.formlock.format.Format;
import java.util.regex.Pattern;

/** Converts between a file's spelling of a number and the field's own. */
final class NumberSpelling {
  private static final Pattern POINT_OR_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");
  private static final Pattern GROUPED =
      Pattern.compile("[+-]?[1-9]\\d{0,2}(_\\d{3})++([.,]\\d*)?");
  private static final Pattern GROUP_START = Pattern.compile("(?<=\\d)(?=(\\d{3})++$)");

  private final Format format;
  private final char point;
  private final char separator;
  private final boolean thousands;
  private final boolean pointInDoubt;

  NumberSpelling(Format format, Direction direction, CsvDialect dialect, CsvOptions options) {
    this.format = format;
    point = options.decimalComma() ? ',' : '.';
    separator = options.decimalComma() ? '.' : ',';
    thousands = options.thousands();
    // Semicolons are the custom where a point groups thousands. Ciphertext has the field's
    // spelling.
    pointInDoubt =
        !options.decimalPoint()
            && !options.decimalComma()
            && dialect.escapes() == Escapes.NONE
            && (hasFewDecimals(format)
                || (dialect.delimiter() == ';' && direction == Direction.ENCRYPT));
  }

  /** Whether 52.000 would not be the field's own way to spell any number. */
  static boolean hasFewDecimals(Format format) {
    return format.traits().plain().scale() < 3;
  }

  static boolean mayHaveThousands(String number) {
    return POINT_OR_THOUSANDS.matcher(number).matches();
  }

  String read(String cell) {
    if (pointInDoubt && mayHaveThousands(cell)) {
      throw new InvalidValueException(
          "the number is ambiguous: its point may mark decimals or thousands; give --decimal-point,"
              + " or --decimal-comma --thousands");
    }
    String number = cell.indexOf(separator) < 0 ? cell : withoutSeparators(cell);
    return format.canonical(number.replace(point, '.'));
  }

  private String withoutSeparators(String cell) {
    if (!thousands) {
      throw new InvalidValueException(
          point == ','
              ? "the number has a point, but --decimal-comma was given; if it marks thousands, give --thousands"
              : "the number has a comma, which may mark decimals or thousands; give --decimal-comma or --thousands");
    }
    if (cell.contains("_") || !GROUPED.matcher(cell.replace(separator, '_')).matches()) {
      throw new InvalidValueException(
          "the number's '%s' does not part its digits in threes, as --thousands says"
              .formatted(separator));
    }
    return cell.replace(String.valueOf(separator), "");
  }

  String write(String value) {
    if (!thousands) {
      return value.replace('.', point);
    }
    int end = value.contains(".") ? value.indexOf('.') : value.length();
    return GROUP_START.matcher(value.substring(0, end)).replaceAll(String.valueOf(separator))
        + value.substring(end).replace('.', point);
  }
}
