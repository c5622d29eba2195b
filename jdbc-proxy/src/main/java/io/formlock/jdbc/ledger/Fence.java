package io.formlock.jdbc.ledger;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.RelationName;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * Makes sure that no application is still using a column after its entry has been marked as
 * migrating: {@link #awaitClients} once the mark is committed, then {@link #lock}.
 */
public final class Fence {
  /** How long after a mark can be seen a client may still send a statement that ignores it. */
  public static final Duration LEASES = Lease.TERM.plus(Lease.GRACE);

  private static final Duration POLL = Duration.ofMillis(50);

  /** The error codes of MariaDB and H2. */
  private static final Set<Integer> LOCK_TIMEOUTS = Set.of(1205, 50200);

  private static final String POSTGRESQL_SNAPSHOTS =
      """
      SELECT l.virtualxid FROM pg_catalog.pg_locks l JOIN pg_catalog.pg_stat_activity a USING (pid)
      WHERE l.locktype = 'virtualxid' AND l.virtualxid = l.virtualtransaction
        AND a.datname = current_database() AND a.usesysid IS NOT NULL
        AND a.backend_xmin IS NOT NULL AND pid <> pg_backend_pid()
      """;

  private final Inspector inspector;
  private final Sql sql;
  private final Duration patience;

  /** A fence that gives up on a transaction that stays open for longer than some time. */
  public Fence(Inspector inspector, Duration patience) {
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
    awaitLeases(System.nanoTime());
  }

  /** The second half of {@link #awaitClients}, given the {@code nanoTime} when the first ended. */
  public void awaitLeases(long since) throws SQLException {
    Duration left = LEASES.minusNanos(System.nanoTime() - since);
    sleep(left.isNegative() ? Duration.ZERO : left);
  }

  /** The first half of {@link #awaitClients}. */
  public void awaitSnapshots(Collection<LedgerTable> ledgers) throws SQLException {
    switch (inspector.product()) {
      case POSTGRESQL -> {
        Set<String> older = new HashSet<>(sql.strings(POSTGRESQL_SNAPSHOTS));
        await(
            "a transaction that began earlier is still open",
            () -> {
              older.retainAll(sql.strings(POSTGRESQL_SNAPSHOTS));
              return older.isEmpty();
            });
      }
      case MYSQL -> {
        for (LedgerTable ledger : ledgers) {
          await("a transaction that began earlier is still open", () -> rebuild(ledger));
        }
      }
      case H2 -> {} // Its clients can see that the ledger has changed, whatever their snapshot.
    }
  }

  /**
   * A rebuild waits for the transactions that have read the ledger, and afterwards InnoDB refuses
   * it to any older snapshot. Readers queue behind it, so each try is short.
   */
  @SuppressWarnings("try")
  private boolean rebuild(LedgerTable ledger) throws SQLException {
    String usual = sql.strings("SELECT @@lock_wait_timeout").get(0);
    sql.run("SET lock_wait_timeout = 1");
    try (Undo timeout = () -> sql.run("SET lock_wait_timeout = " + usual)) {
      return unlessLocked("ALTER TABLE " + ledger.quoted() + " FORCE");
    }
  }

  /** Waits for a table's uncommitted writes, and keeps out others until this transaction ends. */
  public void lock(RelationName table) throws SQLException {
    String quoted = inspector.session().quote(table);
    switch (inspector.product()) {
      case POSTGRESQL -> {
        sql.run("SET LOCAL lock_timeout = " + patience.toMillis());
        sql.run("LOCK TABLE " + quoted + " IN EXCLUSIVE MODE");
      }
      case MYSQL -> sql.any("SELECT COUNT(*) FROM " + quoted + " FOR UPDATE");
      case H2 ->
          await(
              "a transaction that has written to " + table + " is still open",
              () -> lockH2(quoted));
    }
  }

  /** H2 has no LOCK TABLE, but this takes the same lock, changes nothing and does not commit. */
  private boolean lockH2(String table) throws SQLException {
    return unlessLocked("ALTER TABLE " + table + " SET REFERENTIAL_INTEGRITY TRUE NOCHECK");
  }

  private boolean unlessLocked(String statement) throws SQLException {
    try {
      sql.run(statement);
      return true;
    } catch (SQLException e) {
      if (LOCK_TIMEOUTS.contains(e.getErrorCode())) {
        return false;
      }
      throw e;
    }
  }

  /** Tries something until it succeeds, and says what stood in the way if it never does. */
  public void await(String obstacle, Work<Boolean> attempt) throws SQLException {
    long start = System.nanoTime();
    while (!attempt.run()) {
      if (System.nanoTime() - start > patience.toNanos()) {
        throw Errors.retry(
            "%s after %s s. Try again when it has ended."
                .formatted(obstacle, patience.toSeconds()));
      }
      sleep(POLL);
    }
  }

  private static void sleep(Duration time) throws SQLException {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Errors.retry("interrupted while waiting for other clients.");
    }
  }
}
