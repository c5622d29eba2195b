package io.formlock.jdbc.ledger;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.LedgerSql;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.RelationName;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;

/**
 * Makes sure that no application is still using a column after its entry has been marked as
 * migrating: {@link #awaitClients} once the mark is committed, then {@link #lock}.
 */
public final class Fence {
  /** How long after a mark can be seen a client may still send a statement that ignores it. */
  public static final Duration LEASES = Lease.TERM.plus(Lease.GRACE);

  private static final Duration POLL = Duration.ofMillis(50);

  private final Inspector inspector;
  private final Sql sql;
  private final Duration patience;
  private final Ticker ticker;

  /** A fence that gives up on a transaction that stays open for longer than some time. */
  public Fence(Inspector inspector, Duration patience) {
    this(inspector, patience, Ticker.SYSTEM);
  }

  Fence(Inspector inspector, Duration patience, Ticker ticker) {
    this.ticker = ticker;
    this.inspector = inspector;
    this.sql = inspector.sql();
    this.patience = patience;
  }

  /**
   * Returns once every client must have seen the marks in these ledgers: no snapshot can hide them,
   * and no lease is left from before. The connection must be in auto-commit mode.
   */
  public void awaitClients(Collection<LedgerTable> ledgers) throws SQLException {
    awaitSnapshots(ledgers);
    awaitLeases(ticker.nanos());
  }

  /** The second half of {@link #awaitClients}, given the {@code nanoTime} when the first ended. */
  public void awaitLeases(long since) throws SQLException {
    Duration left = LEASES.minusNanos(ticker.nanos() - since);
    sleep(left.isNegative() ? Duration.ZERO : left);
  }

  /** The first half of {@link #awaitClients}. */
  public void awaitSnapshots(Collection<LedgerTable> ledgers) throws SQLException {
    List<String> tables = ledgers.stream().map(LedgerTable::quoted).toList();
    String obstacle = "a transaction that began earlier is still open";
    ledgerSql().awaitSnapshots(sql, tables, attempt -> await(obstacle, attempt));
  }

  /** Waits for a table's uncommitted writes, and keeps out others until this transaction ends. */
  public void lock(RelationName table) throws SQLException {
    String quoted = inspector.session().quote(table);
    String obstacle = "a transaction that has written to " + table + " is still open";
    ledgerSql().lock(sql, quoted, patience, attempt -> await(obstacle, attempt));
  }

  private LedgerSql ledgerSql() throws SQLException {
    return inspector.session().dialect().ledgerSql();
  }

  /** Tries something until it succeeds, and says what stood in the way if it never does. */
  public void await(String obstacle, Work<Boolean> attempt) throws SQLException {
    long start = ticker.nanos();
    while (!attempt.run()) {
      if (ticker.nanos() - start > patience.toNanos()) {
        throw Errors.retry(
            "%s after %s s. Try again when it has ended."
                .formatted(obstacle, patience.toSeconds()));
      }
      sleep(POLL);
    }
  }

  private void sleep(Duration time) throws SQLException {
    try {
      ticker.sleep(time);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Errors.retry("interrupted while waiting for other clients.");
    }
  }
}
