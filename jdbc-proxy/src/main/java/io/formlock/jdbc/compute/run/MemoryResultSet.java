package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.eval.ColumnInfo;
import io.formlock.jdbc.eval.DriverValue;
import io.formlock.jdbc.value.Cell;
import io.formlock.jdbc.value.ConvertingResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Rows that the JVM computed, as a read-only result set. */
@SuppressWarnings("NullAway") // The generated superclass does not mark JDBC's getters as nullable.
final class MemoryResultSet extends ConvertingResultSet {
  private final Statement statement;
  private final @Nullable Calendar zone;
  private final MemoryMetaData columns;
  private final int type;
  private final Map<String, Integer> byLabel = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final MemoryPool.OpenResult memory;
  private List<@Nullable Object[]> rows;
  private int position;
  private int fetchSize;
  private boolean wasNull;
  private boolean closed;

  /** A value in a row is a {@link Cell} already, or one that its column presents. */
  MemoryResultSet(
      Host host,
      List<ResultColumn> columns,
      List<@Nullable Object[]> rows,
      MemoryPool.OpenResult memory)
      throws SQLException {
    Statement statement = host.statement();
    this.zone = host.timestampZone();
    this.statement = statement;
    this.columns = new MemoryMetaData(columns);
    this.rows = rows;
    this.memory = memory;
    this.type =
        statement.getResultSetType() == TYPE_FORWARD_ONLY
            ? TYPE_FORWARD_ONLY
            : TYPE_SCROLL_INSENSITIVE;
    this.fetchSize = statement.getFetchSize();
    for (int i = 0; i < columns.size(); i++) {
      byLabel.putIfAbsent(columns.get(i).info().label(), i + 1);
    }
    // The drivers of H2 and MariaDB also find a column by its name and by its table's.
    for (int i = 0; i < columns.size(); i++) {
      ColumnInfo info = columns.get(i).info();
      byLabel.putIfAbsent(info.name(), i + 1);
      byLabel.putIfAbsent(info.table().name() + "." + info.name(), i + 1);
    }
  }

  private @Nullable Object value(int column) throws SQLException {
    checkOpen();
    columns.column(column);
    if (getRow() == 0) {
      throw Errors.misuse("the result set is not on a row", "24000");
    }
    Object value = rows.get(position - 1)[column - 1];
    wasNull = value == null;
    return value;
  }

  @Override
  protected Cell cell(int column) throws SQLException {
    Object value = value(column);
    return (value instanceof Cell cell ? cell : columns.column(column).cell(value)).at(zone);
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> wanted) throws SQLException {
    if (value(column) instanceof DriverValue foreign && foreign.natural() != null) {
      Object natural = foreign.natural();
      if (natural instanceof OffsetDateTime time) {
        natural =
            wanted == Instant.class
                ? time.toInstant()
                : wanted == ZonedDateTime.class ? time.toZonedDateTime() : time;
        natural = wanted == Timestamp.class ? Timestamp.from(time.toInstant()) : natural;
      }
      if (wanted != Object.class && wanted.isInstance(natural)) {
        return wanted.cast(natural);
      }
    }
    return cell(column).getObject(wanted);
  }

  @Override
  public int getInt(int column) throws SQLException {
    return value(column) instanceof DriverValue foreign && foreign.natural() instanceof Integer year
        ? year
        : cell(column).getInt();
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getObject(column, Timestamp.class);
  }

  /** A time that has a zone of its own is not moved by the calendar's. */
  @Override
  public @Nullable Timestamp getTimestamp(int column, Calendar zone) throws SQLException {
    boolean zoned =
        value(column) instanceof DriverValue foreign && foreign.natural() instanceof OffsetDateTime;
    return zoned ? getTimestamp(column) : cell(column).getTimestamp(zone);
  }

  @Override
  public boolean wasNull() throws SQLException {
    checkOpen();
    return wasNull;
  }

  @Override
  public int findColumn(String label) throws SQLException {
    checkOpen();
    Integer index = byLabel.get(label);
    if (index == null) {
      throw Errors.misuse("this result has no column " + label, "42S22");
    }
    return index;
  }

  private void checkOpen() throws SQLException {
    if (closed) {
      throw Errors.misuse("the result set is closed", "24000");
    }
  }

  private boolean moveTo(long row) throws SQLException {
    checkOpen();
    position = (int) Math.max(0, Math.min(row, rows.size() + 1L));
    return getRow() != 0;
  }

  private boolean scrollTo(long row) throws SQLException {
    if (type == TYPE_FORWARD_ONLY) {
      throw Errors.misuse("this result set moves only forward. Ask for a scrollable one.", "24000");
    }
    return moveTo(row);
  }

  @Override
  public boolean next() throws SQLException {
    boolean onRow = moveTo(position + 1L);
    if (!onRow && type == TYPE_FORWARD_ONLY) {
      // No row can be read again, so others need not wait for the result to be closed.
      rows = Collections.nCopies(rows.size(), new Object[0]);
      memory.close();
    }
    return onRow;
  }

  @Override
  public boolean previous() throws SQLException {
    return scrollTo(position - 1L);
  }

  @Override
  public boolean first() throws SQLException {
    return scrollTo(1);
  }

  @Override
  public boolean last() throws SQLException {
    return scrollTo(rows.size());
  }

  @Override
  public void beforeFirst() throws SQLException {
    scrollTo(0);
  }

  @Override
  public void afterLast() throws SQLException {
    scrollTo(Long.MAX_VALUE);
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    return scrollTo(row >= 0 ? row : rows.size() + 1L + row);
  }

  @Override
  public boolean relative(int count) throws SQLException {
    return scrollTo((long) position + count);
  }

  @Override
  public int getRow() throws SQLException {
    checkOpen();
    return position <= rows.size() ? position : 0;
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    return getRow() == 0 && position == 0 && !rows.isEmpty();
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    return getRow() == 0 && position > 0 && !rows.isEmpty();
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() throws SQLException {
    return getRow() == rows.size() && !rows.isEmpty();
  }

  @Override
  public void close() {
    closed = true;
    rows = List.of();
    memory.close();
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public ResultSetMetaData getMetaData() {
    return columns;
  }

  @Override
  public Statement getStatement() {
    return statement;
  }

  @Override
  public int getType() {
    return type;
  }

  @Override
  public int getConcurrency() {
    return CONCUR_READ_ONLY;
  }

  @Override
  public int getHoldability() {
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  @Override
  public void setFetchSize(int size) {
    fetchSize = size;
  }

  @Override
  public int getFetchDirection() {
    return FETCH_FORWARD;
  }

  @Override
  public void setFetchDirection(int hint) throws SQLException {
    checkOpen();
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
  }

  @Override
  public String getCursorName() throws SQLException {
    throw Errors.refused(
        "a computed result has no cursor in the database", "Update its rows by key.");
  }

  @Override
  public <T> T unwrap(Class<T> wanted) throws SQLException {
    return unwrap(this, wanted);
  }

  static <T> T unwrap(Object wrapper, Class<T> wanted) throws SQLException {
    if (!wanted.isInstance(wrapper)) {
      throw Errors.refused(
          "a computed result is not the database driver's own", "Read it through java.sql.");
    }
    return wanted.cast(wrapper);
  }

  @Override
  public boolean isWrapperFor(Class<?> wanted) {
    return wanted.isInstance(this);
  }
}
