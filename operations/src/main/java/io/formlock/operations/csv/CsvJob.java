package io.formlock.operations.csv;

import io.formlock.FieldCipher;
import io.formlock.FormlockException;
import io.formlock.InvalidValueException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Encrypts or decrypts some columns of a CSV file in constant memory, giving the same ciphertext as
 * the driver. Every other byte is copied as it is. Immutable.
 */
public final class CsvJob {
  private static final int HEAD_CHARS = 1 << 18;

  private final Direction direction;
  private final Map<String, FieldCipher> ciphers;
  private final CsvOptions options;

  /**
   * What a job did.
   *
   * @param rows the rows below the header that are not blank
   * @param values the cells that were encrypted or decrypted
   */
  public record Summary(long rows, long values) {}

  /** A job for the given columns, by their names in the header. */
  public CsvJob(Direction direction, Map<String, FieldCipher> ciphers, CsvOptions options) {
    if (ciphers.isEmpty() || ciphers.keySet().stream().anyMatch(String::isBlank)) {
      throw new FormlockException("name at least one column, and none by an empty name");
    }
    if (direction == Direction.ENCRYPT && options.formulas() == CsvOptions.Formulas.ESCAPE) {
      throw new FormlockException(
          "--formulas escape is for decryption: an apostrophe would change a ciphertext");
    }
    this.direction = direction;
    this.ciphers = new LinkedHashMap<>(ciphers);
    this.options = options;
  }

  /**
   * Converts a file, closing neither stream. After a failure the output is partial, so write it to
   * a place where nobody sees it yet.
   *
   * @throws InvalidValueException with the row and column of a bad cell
   */
  public Summary run(InputStream input, OutputStream output) throws IOException {
    Reader in = new InputStreamReader(input, options.charset().newDecoder());
    Writer out = new OutputStreamWriter(output, options.charset().newEncoder());
    try (OrderedWriter body = new OrderedWriter(out)) {
      String head = head(in);
      if (head.startsWith("\uFEFF")) {
        out.write('\uFEFF');
        head = head.substring(1);
      }
      CsvLayout layout = new HeaderSearch(ciphers, direction, options).find(head);
      CsvReader rows = new CsvReader(head, in, layout.dialect());
      Summary summary = new CsvPass(layout, columns(layout), options, body).copy(rows);
      out.flush();
      return summary;
    } catch (CharacterCodingException e) {
      throw new InvalidValueException(
          "the file is not %s text; name its encoding, as in --encoding windows-1252 or --encoding UTF-16LE"
              .formatted(options.charset()));
    }
  }

  private static String head(Reader in) throws IOException {
    char[] head = new char[HEAD_CHARS];
    int length = 0;
    for (int read;
        length < head.length && (read = in.read(head, length, head.length - length)) > 0; ) {
      length += read;
    }
    return new String(head, 0, length);
  }

  private List<CsvColumn> columns(CsvLayout layout) {
    List<CsvColumn> columns = new ArrayList<>();
    ciphers.forEach(
        (name, cipher) -> {
          layout.checkUnique(name);
          int index = layout.indexOf(name);
          if (columns.stream().anyMatch(column -> column.index == index)) {
            throw new FormlockException("column '" + name + "' is named twice");
          }
          columns.add(new CsvColumn(layout, name, cipher, direction, options));
        });
    columns.sort(Comparator.comparingInt(column -> column.index));
    return columns;
  }
}
