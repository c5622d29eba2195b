package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.error.NotComputable;
import io.formlock.jdbc.eval.HeapSize;
import io.formlock.jdbc.eval.Meter;
import io.formlock.jdbc.metrics.Counter;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows, memory and time that one execution may use. */
final class Budget implements Meter, AutoCloseable {
  static final String MAX_ROWS = "formlock.computed.maxRows";
  static final String MAX_MEMORY = "formlock.computed.maxMemory";

  private static final long MEGABYTE = 1 << 20;
  private static final long DEFAULT_ROWS = 100_000_000;
  private static final Pattern AMOUNT = Pattern.compile("(?i)(\\d{1,18})\\s*(?:([kmg])i?b?)?");

  /** Steps of work between two looks at the clock. */
  private static final int STRIDE = 1024;

  private final Host host;
  private final ComputeRules rules;
  private final MemoryPool.Account account;
  private final String column;
  private final long mostRows;
  private final long mostBytes;
  private final long started = System.nanoTime();
  private final int timeout;
  private long rows;
  private long padding;
  private long bytes;

  /** Rows on their way from the database, which count in the pool but not against the setting. */
  private long buffered;

  private long made;
  private long taken;
  private MemoryPool.@Nullable OpenResult result;

  /** Whether a read has met a wide row, so that the next try must expect them. */
  boolean metWideRows;

  /** Whether a read has asked for a snapshot, which the next try must give it. */
  boolean needsSnapshot;

  /** The positions of scans that have proved too large to hold, which the next try must stream. */
  final Set<Integer> largeScans = new HashSet<>();

  private int steps;
  private boolean exceeded;

  Budget(Host host, ComputeRules rules, String column) throws SQLException {
    this.rules = rules;
    this.host = host;
    this.column = column;
    this.mostRows = setting(host, MAX_ROWS, 1000, DEFAULT_ROWS);
    this.mostBytes = setting(host, MAX_MEMORY, 1024, host.memory().capacity() / 2);
    this.timeout = host.statement().getQueryTimeout();
    this.account = host.memory().open(mostBytes);
  }

  private static long setting(Host host, String name, int thousand, long otherwise)
      throws SQLException {
    String text = host.option(name);
    if (text == null) {
      return otherwise;
    }
    Matcher amount = AMOUNT.matcher(text.strip().replace("_", ""));
    if (!amount.matches()) {
      throw Errors.misuse(name + " must be a whole number, which may end in k, m or g", "22023");
    }
    int power =
        amount.group(2) == null ? 0 : "kmg".indexOf(amount.group(2).toLowerCase(Locale.ROOT)) + 1;
    return (long) (Long.parseLong(amount.group(1)) * Math.pow(thousand, power));
  }

  boolean isExceeded() {
    return exceeded;
  }

  /** Counts rows that came from the database. */
  void read(int count) throws SQLException {
    Counter.COMPUTED_ROWS.add(count);
    rows += count;
    if (rows > mostRows) {
      throw exceeded("read more than " + mostRows + " rows", MAX_ROWS);
    }
    check();
  }

  /** Counts rows that came from the database only to fill a fetch. */
  void readPadding(int count) {
    padding += count;
  }

  long rowsFetched() {
    return rows + padding;
  }

  /** Takes back the count of rows, because the statement starts again. */
  void unread() {
    rows = 0;
    padding = 0;
  }

  /** Waits if other statements have the memory. */
  @Override
  public long hold(long size) throws SQLException {
    bytes += size;
    if (bytes > mostBytes) {
      throw exceeded("hold more than " + mostBytes + " bytes", MAX_MEMORY);
    }
    if (bytes + buffered > taken) {
      takeMore();
    }
    return size;
  }

  @Override
  public void release(long size) {
    bytes -= size;
  }

  /** Counts more, or less, of rows that are on their way from the database. */
  void buffer(long change) throws SQLException {
    buffered += change;
    if (change > 0 && bytes + buffered > taken) {
      takeMore();
    }
  }

  private void takeMore() throws SQLException {
    long more = Math.max(MemoryPool.CHUNK, bytes + buffered - taken);
    try {
      if (!account.take(more, this::checkWait)) {
        throw crowded();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SQLException("Formlock: the statement was interrupted", stoppedState(), e);
    }
    taken += more;
  }

  private void checkWait(long nanos) throws SQLException {
    check();
    if (Duration.ofNanos(nanos).compareTo(rules.longestPause()) > 0) {
      throw crowded();
    }
  }

  private SQLException crowded() {
    exceeded = true;
    return new NotComputable(
        column
            + " is encrypted, and computing this statement needs more memory than other computed"
            + " statements and their open results have left",
        "Close result sets sooner, read them by pages, or raise the heap or " + MAX_MEMORY + ".");
  }

  /** The bytes of heap at which a batch of rows is full. */
  long batchBytes() {
    return Math.max(MEGABYTE, Math.min(host.memory().capacity() / 64, 16 * MEGABYTE));
  }

  /** The bytes of the widest row. It is copied several times on its way, and all must fit. */
  long widestRow() {
    return Math.max(host.memory().capacity() / 2, mostBytes) / 4;
  }

  /** The most that it may hold. */
  long limit() {
    return mostBytes;
  }

  /** Goes on counting what a result holds after the statement has ended. */
  MemoryPool.OpenResult keep(Object rowsOfResult, long size) {
    bytes -= size;
    taken -= size;
    result = account.keep(rowsOfResult, size);
    return result;
  }

  /** Gives back all that an earlier try held, its result too, and counts rows afresh. */
  void releaseAll() {
    if (result != null) {
      result.close();
    }
    unread();
    close();
  }

  /** Gives back all but the result's memory. */
  @Override
  public void close() {
    bytes = 0;
    buffered = 0;
    taken = 0;
    account.clear();
  }

  SQLException exceeded(String what, String setting) {
    exceeded = true;
    return new NotComputable(
        column + " is encrypted, and computing this statement would " + what,
        "Narrow it by a column that the database can search, or raise " + setting + ".");
  }

  /** An estimate of the heap that a value, a row or a key takes. */
  static long size(@Nullable Object value) {
    return HeapSize.of(value);
  }

  @Override
  public void make(long size) throws SQLException {
    made += size;
    if (made > MemoryPool.CHUNK) {
      release(hold(made));
    }
  }

  @Override
  public void step() throws SQLException {
    made = 0;
    if (++steps % STRIDE == 0) {
      check();
    }
  }

  /** Stops the execution if it has been cancelled or has run out of time. */
  void check() throws SQLException {
    account.touch();
    if (host.cancelled()) {
      throw new SQLException("Formlock: the statement was cancelled", stoppedState());
    } else if (timeout > 0 && secondsLeft() == 0) {
      throw new SQLTimeoutException("Formlock: the statement ran out of time", stoppedState());
    }
  }

  private String stoppedState() {
    return rules.stoppedState();
  }

  /** 0 for none. A timeout that is the whole connection's must stay as it was set. */
  int timeoutOfPiece() {
    return rules.has(Quirk.ONE_TIMEOUT_FOR_CONNECTION)
        ? timeout
        : Math.min(timeout, Math.max(1, secondsLeft()));
  }

  private int secondsLeft() {
    return (int) Math.max(0, timeout - TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started));
  }
}
