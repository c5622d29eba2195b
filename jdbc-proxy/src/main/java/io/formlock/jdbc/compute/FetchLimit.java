package io.formlock.jdbc.compute;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.jdbc.lex.Dialect;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Runs a scan's query so that the database's own driver holds few bytes of it at a time. */
final class FetchLimit {
  private static final long MEGABYTE = 1 << 20;

  /** The fetch size for an H2 server, if rows can be wide. An embedded H2 has no fetches. */
  private static final int FEW_ROWS = 64;

  /** Whether a read had wide rows when it last ran. */
  private static final Cache<Integer, Boolean> WAS_WIDE =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(10_000).build();

  private final Execution execution;
  private final RowWidth width;
  private final long bytes;

  /** The bytes that each row of a full fetch may have. */
  private final int narrow;

  private final boolean canBeWide;
  private final int read;
  private final PostgresFetch form;
  private boolean wide;

  FetchLimit(Execution execution, RowWidth width) {
    this.execution = execution;
    this.width = width;
    this.bytes =
        Math.max(MEGABYTE, Math.min(execution.host.memory().capacity() / 64, 16 * MEGABYTE));
    this.narrow = (int) (2 * bytes / Fetch.FETCH_SIZE);
    this.canBeWide = width.canExceed(declaredLimit(), true);
    boolean measured = canBeWide && execution.env.dialect() == Dialect.POSTGRESQL;
    this.read = measured ? 31 * execution.shape() + width.fingerprint() : 0;
    this.form = measured ? form() : PostgresFetch.PLAIN;
  }

  /** Columns are seldom full, so they may be declared wider than a row may be. */
  private long declaredLimit() {
    return 4L * narrow;
  }

  /** Measuring rows costs the server time, so protected values are trusted to stay short. */
  private PostgresFetch form() {
    Boolean wasWide = WAS_WIDE.getIfPresent(read);
    if (execution.budget.metWideRows || Boolean.TRUE.equals(wasWide)) {
      return PostgresFetch.PADDED;
    }
    return wasWide == null || width.canExceed(declaredLimit(), false)
        ? PostgresFetch.GUARDED
        : PostgresFetch.PLAIN;
  }

  /** The bytes of heap at which a batch of rows is full. */
  long bytes() {
    return bytes;
  }

  Host.Opened open(Piece piece, int maxRows) throws SQLException {
    Host host = execution.host;
    int timeout = execution.budget.timeoutOfPiece();
    return switch (execution.env.dialect()) {
      case POSTGRESQL ->
          host.open(form.wrap(piece, width, narrow, widest()), Fetch.FETCH_SIZE, maxRows, timeout);
      // The server sends rows unasked, so taking them singly costs no round trip. MySQL
      // Connector/J streams only when it is asked in this way.
      case MYSQL ->
          host.open(
              piece,
              execution.env.isMysqlDriver() ? Integer.MIN_VALUE : canBeWide ? 1 : Fetch.FETCH_SIZE,
              maxRows,
              timeout);
      case H2 ->
          canBeWide
              ? EmbeddedH2.open(
                  host.real(), width, 4 * bytes, () -> host.open(piece, FEW_ROWS, maxRows, timeout))
              : host.open(piece, Fetch.FETCH_SIZE, maxRows, timeout);
    };
  }

  /** A row is copied several times on its way, and all the copies must fit. */
  private long widest() {
    return Math.max(execution.host.memory().capacity() / 2, execution.budget.limit()) / 4;
  }

  /** Whether the current row is one of the query's own. */
  boolean isRow(ResultSet rows) throws SQLException {
    int mark = form == PostgresFetch.PLAIN ? PostgresFetch.ROW : rows.getInt(width.columns() + 1);
    if (mark == PostgresFetch.ROW) {
      return true;
    }
    wide = true;
    if (mark == PostgresFetch.PADDING) {
      execution.budget.readPadding(1);
      return false;
    } else if (form == PostgresFetch.GUARDED) {
      execution.budget.metWideRows = true;
      throw new Fetch.Overflow();
    }
    throw execution.budget.exceeded(
        "read a row of more than " + widest() + " bytes", Budget.MAX_MEMORY);
  }

  /** Notes the heap that a row's values take. */
  void saw(long size) {
    wide |= form == PostgresFetch.PLAIN && size > 2 * declaredLimit();
  }

  /** Keeps what this read has shown for the next like it. */
  void remember(boolean sawAll) {
    if (read != 0 && (wide || sawAll)) {
      WAS_WIDE.put(read, wide);
    }
  }
}
