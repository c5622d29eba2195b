package io.formlock.jdbc.compute;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.jdbc.sql.lex.Product;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Runs a scan's query so that the database's own driver holds few bytes of it at a time. */
final class FetchLimit {
  private static final long MEGABYTE = 1 << 20;

  /** The fetch size for an H2 server, if rows can be wide. An embedded H2 has no fetches. */
  private static final int FEW_ROWS = 64;

  /** With this many rows, one more round trip costs less than the dearer guard would. */
  private static final int MANY_ROWS = 8 * Fetch.FETCH_SIZE;

  private enum Seen {
    FEW_NARROW_ROWS,
    MANY_NARROW_ROWS,
    WIDE_ROWS
  }

  /** What each read gave when it last ran. */
  private static final Cache<Integer, Seen> HISTORY =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(10_000).build();

  private final Execution execution;
  private final RowWidth width;
  private final long bytes;

  /** The bytes that each row of a full fetch may have. */
  private final int narrow;

  private final boolean canBeWide;
  private final int read;
  private final PostgresFetch form;
  private final @Nullable Seen last;
  private @Nullable ResultSetMetaData described;
  private boolean wide;
  private long count;

  FetchLimit(Execution execution, RowWidth width) {
    this.execution = execution;
    this.width = width;
    this.bytes =
        Math.max(MEGABYTE, Math.min(execution.host.memory().capacity() / 64, 16 * MEGABYTE));
    this.narrow = (int) (2 * bytes / Fetch.FETCH_SIZE);
    this.canBeWide = width.canExceed(declaredLimit(), true);
    boolean measured = canBeWide && execution.env.product() == Product.POSTGRESQL;
    this.read = measured ? 31 * execution.shape() + width.fingerprint() : 0;
    this.last = measured ? HISTORY.getIfPresent(read) : null;
    this.form = measured ? form() : PostgresFetch.PLAIN;
  }

  /** Columns are seldom full, so they may be declared wider than a row may be. */
  private long declaredLimit() {
    return 4L * narrow;
  }

  /** Measuring rows costs the server time, so protected values are trusted to stay short. */
  private PostgresFetch form() {
    if (execution.budget.metWideRows || last == Seen.WIDE_ROWS) {
      return PostgresFetch.PADDED;
    }
    return last == null || width.canExceed(declaredLimit(), false)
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
    return switch (execution.env.product()) {
      case POSTGRESQL -> host.open(wrapped(piece, maxRows), Fetch.FETCH_SIZE, maxRows, timeout);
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

  private Piece wrapped(Piece piece, int maxRows) throws SQLException {
    if (form != PostgresFetch.GUARDED || last != Seen.MANY_NARROW_ROWS || maxRows > 0) {
      return form.wrap(piece, width, narrow, widest());
    }
    ResultSet none =
        execution
            .host
            .open(PostgresFetch.withoutRows(piece, width), 0, 0, execution.budget.timeoutOfPiece())
            .rows();
    Statement statement = none.getStatement();
    try (statement) {
      ResultSetMetaData columns = none.getMetaData();
      described = columns;
      return PostgresFetch.guardedByCase(piece, width, narrow, columns);
    }
  }

  /** The columns of the open query, as they would be described if it had been sent as it is. */
  ResultSetMetaData columns(ResultSet rows) throws SQLException {
    return described == null ? rows.getMetaData() : described;
  }

  /** A row is copied several times on its way, and all the copies must fit. */
  private long widest() {
    return Math.max(execution.host.memory().capacity() / 2, execution.budget.limit()) / 4;
  }

  /** Whether the current row is one of the query's own. */
  boolean isRow(ResultSet rows) throws SQLException {
    int mark = form == PostgresFetch.PLAIN ? PostgresFetch.ROW : rows.getInt(width.columns() + 1);
    if (mark == PostgresFetch.ROW) {
      count++;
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
      HISTORY.put(
          read,
          wide ? Seen.WIDE_ROWS : count < MANY_ROWS ? Seen.FEW_NARROW_ROWS : Seen.MANY_NARROW_ROWS);
    }
  }
}
