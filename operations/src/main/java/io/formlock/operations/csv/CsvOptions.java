package io.formlock.operations.csv;

import io.formlock.FormlockException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * What cannot be told from a CSV file itself.
 *
 * @param charset its encoding, which the output has too
 * @param delimiter what separates cells; null for whichever of {@code , ; | tab} the header has
 * @param header whether a row names the columns; if not, they are called 1, 2 and so on
 * @param shortRows whether a row may leave out its last cells
 * @param datePattern how date and timestamp cells are spelled, as a {@code java.time} pattern
 * @param decimalComma whether decimal cells have a comma for their point
 * @param formulas what to do with a result that a spreadsheet would run
 * @param headerRow the header's row number from 1, or 0 to find it
 * @param decimalPoint whether a point marks decimals even in a number such as 52.000
 * @param thousands whether numbers have the other of point and comma between their thousands
 * @param escapes how a cell holds a delimiter; null to stop wherever that makes a difference
 */
public record CsvOptions(
    Charset charset,
    @Nullable Character delimiter,
    boolean header,
    boolean shortRows,
    @Nullable String datePattern,
    boolean decimalComma,
    Formulas formulas,
    int headerRow,
    boolean decimalPoint,
    boolean thousands,
    @Nullable Escapes escapes) {

  /** Refuses options that contradict each other. */
  public CsvOptions {
    if (headerRow < 0 || (headerRow > 0 && !header)) {
      throw new FormlockException("--header-row counts from 1, and cannot go with --no-header");
    }
    if (decimalPoint && decimalComma) {
      throw new FormlockException("give either --decimal-point or --decimal-comma");
    }
  }

  /** Options that leave the header's row, ambiguous numbers and escapes unsaid. */
  public CsvOptions(
      Charset charset,
      @Nullable Character delimiter,
      boolean header,
      boolean shortRows,
      @Nullable String datePattern,
      boolean decimalComma,
      Formulas formulas) {
    this(
        charset,
        delimiter,
        header,
        shortRows,
        datePattern,
        decimalComma,
        formulas,
        0,
        false,
        false,
        null);
  }

  /** UTF-8 with a header, refusing whatever is ambiguous. */
  public static final CsvOptions DEFAULT =
      new CsvOptions(StandardCharsets.UTF_8, null, true, false, null, false, Formulas.REFUSE);

  /** What to do with a result that a spreadsheet would take for a formula. */
  public enum Formulas {
    /** Stop, since the right choice depends on what will read the file. */
    REFUSE,
    /** Put an apostrophe in front, which keeps it text. For decryption only. */
    ESCAPE,
    /** Write it as it is, for a database or another program. */
    KEEP
  }
}
