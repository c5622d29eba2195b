package io.formlock.jdbc.dialect.postgres;

import com.github.benmanes.caffeine.cache.Cache;
import io.formlock.jdbc.dialect.BoundedRead;
import io.formlock.jdbc.dialect.RowWidth;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Chooses a {@link PostgresFetch} by what the same read gave when it last ran. */
final class PostgresRead implements BoundedRead {
  /** With this many rows, one more round trip costs less than the dearer guard would. */
  private static final int MANY_ROWS = 8 * FETCH_SIZE;

  enum Seen {
    FEW_NARROW_ROWS,
    MANY_NARROW_ROWS,
    WIDE_ROWS
  }

  private final Limits limits;
  private final Cache<Integer, Seen> history;
  private final int key;
  private final @Nullable Seen last;
  private final PostgresFetch form;
  private @Nullable ResultSetMetaData described;
  private boolean wide;
  private long count;

  PostgresRead(Limits limits, Cache<Integer, Seen> history) {
    this.limits = limits;
    this.history = history;
    this.key = 31 * limits.shape() + limits.width().fingerprint();
    this.last = history.getIfPresent(key);
    this.form = form();
  }

  /** Measuring rows costs the server time, so protected values are trusted to stay short. */
  private PostgresFetch form() {
    if (limits.expectsWideRows() || last == Seen.WIDE_ROWS) {
      return PostgresFetch.PADDED;
    }
    return last == null || limits.width().canExceed(limits.declared(), false)
        ? PostgresFetch.GUARDED
        : PostgresFetch.PLAIN;
  }

  @Override
  public ResultSet open(Query query, int maxRows) throws SQLException {
    RowWidth width = limits.width();
    if (form == PostgresFetch.PLAIN) {
      return query.send(FETCH_SIZE, maxRows);
    } else if (form == PostgresFetch.PADDED || last != Seen.MANY_NARROW_ROWS || maxRows > 0) {
      return query.sendWrapped(
          form.wrap(width, limits.narrow(), limits.widest()), FETCH_SIZE, maxRows);
    }
    ResultSet none = query.sendWrapped(PostgresFetch.withoutRows(width), 0, 0);
    UnaryOperator<String> guard;
    try (Statement statement = none.getStatement()) {
      described = none.getMetaData();
      guard = PostgresFetch.guardedByCase(width, limits.narrow(), described);
    }
    return query.sendWrapped(guard, FETCH_SIZE, maxRows);
  }

  @Override
  public ResultSetMetaData columns(ResultSet rows) throws SQLException {
    return described == null ? rows.getMetaData() : described;
  }

  @Override
  public Row current(ResultSet rows) throws SQLException {
    int mark =
        form == PostgresFetch.PLAIN ? PostgresFetch.ROW : rows.getInt(limits.width().columns() + 1);
    if (mark == PostgresFetch.ROW) {
      count++;
      return Row.OWN;
    }
    wide = true;
    if (mark == PostgresFetch.PADDING) {
      return Row.PADDING;
    }
    return form == PostgresFetch.GUARDED ? Row.WITHHELD : Row.TOO_WIDE;
  }

  @Override
  public void saw(long size) {
    wide |= form == PostgresFetch.PLAIN && size > 2 * limits.declared();
  }

  @Override
  public void ended(boolean sawAll) {
    if (wide || sawAll) {
      history.put(
          key,
          wide ? Seen.WIDE_ROWS : count < MANY_ROWS ? Seen.FEW_NARROW_ROWS : Seen.MANY_NARROW_ROWS);
    }
  }
}
