package io.formlock.operations.csv;

import io.formlock.InvalidValueException;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Splits RFC 4180 text, or a database's text with escapes, into rows. CSV libraries return values
 * and discard the quoting and line ends around them, which is just what must be kept for other
 * cells to stay unchanged.
 */
final class CsvReader {
  private static final int MAX_ROW = 1 << 23;
  private static final int END = -1;

  private final Reader in;
  private final char delimiter;
  private final CsvDialect dialect;
  private final boolean backslashes;

  /** MariaDB writes a carriage return in a value as it is. */
  private final boolean returnEndsRow;

  private char[] buffer;
  private int[] ends = new int[32];
  private int rowStart;
  private int position;
  private int limit;
  private long rows;

  /** Reads {@code head}, which was taken from {@code in} already, and then the rest. */
  CsvReader(String head, Reader in, CsvDialect dialect) {
    this.in = in;
    delimiter = dialect.delimiter();
    this.dialect = dialect;
    backslashes = dialect.escapes() != Escapes.NONE;
    returnEndsRow = dialect.escapes() != Escapes.MARIADB;
    buffer = Arrays.copyOf(head.toCharArray(), Math.max(head.length(), 1 << 16));
    limit = head.length();
  }

  /** The next row, or null after the last. */
  @Nullable CsvRow next() throws IOException {
    rowStart = position;
    if (peek() == END) {
      return null;
    }
    int cells = 0;
    boolean wellFormed = true;
    int after;
    do {
      if (dialect.spaced() && cells > 0) {
        skipSpaces();
      }
      boolean quoted = !backslashes && peek() == '"';
      if (quoted) {
        skipQuoted();
        skipSpaces();
      }
      int closed = position - rowStart;
      after = skipToCellEnd();
      wellFormed &= !quoted || closed == position - rowStart;
      if (cells == ends.length) {
        ends = Arrays.copyOf(ends, 2 * cells);
      }
      ends[cells++] = position - rowStart;
      if (after != END) {
        position++;
      }
    } while (after == delimiter);
    if (after == '\r' && peek() == '\n') {
      position++;
    }
    String text = new String(buffer, rowStart, position - rowStart);
    return new CsvRow(++rows, text, Arrays.copyOf(ends, cells), dialect, wellFormed);
  }

  private void skipSpaces() throws IOException {
    while (peek() == ' ' && delimiter != ' ') {
      position++;
    }
  }

  private void skipQuoted() throws IOException {
    do { // A doubled quote is one quoted stretch that follows another.
      position++;
      for (int c = peek(); c != '"'; c = peek()) {
        if (c == END) {
          throw new InvalidValueException(
              "row "
                  + (rows + 1)
                  + ": a quote is never closed; for a database's text format, give --escapes");
        }
        position++;
      }
      position++;
    } while (peek() == '"');
  }

  private int skipToCellEnd() throws IOException {
    int c = peek();
    while (c != delimiter && c != '\n' && (c != '\r' || !returnEndsRow) && c != END) {
      position++;
      if (c == '\\' && backslashes && peek() != END) {
        position++;
      }
      c = peek();
    }
    return c;
  }

  private int peek() throws IOException {
    return position < limit || fill() ? buffer[position] : END;
  }

  /** Reads more, keeping the current row in the buffer. */
  private boolean fill() throws IOException {
    int kept = limit - rowStart;
    if (kept >= MAX_ROW) {
      throw new InvalidValueException(
          "row "
              + (rows + 1)
              + " is over the limit of 8,388,608 characters; is a quote left open?");
    }
    if (rowStart > 0) {
      System.arraycopy(buffer, rowStart, buffer, 0, kept);
    }
    if (kept == buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.min(MAX_ROW, 2 * buffer.length));
    }
    rowStart = 0;
    position = kept;
    limit = kept + Math.max(0, in.read(buffer, kept, buffer.length - kept));
    return position < limit;
  }
}
