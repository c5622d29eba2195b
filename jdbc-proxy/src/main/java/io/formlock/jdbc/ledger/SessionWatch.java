package io.formlock.jdbc.ledger;

import io.formlock.jdbc.dialect.ClientDriver;
import io.formlock.jdbc.dialect.DriverReport;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.error.Errors;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a connection's session must be read again.
 *
 * <p>It has <em>changed</em> if the application said so or the real driver's report differs, which
 * costs nothing to find out. It is <em>in doubt</em> if code that Formlock does not see has had the
 * connection: a wrapper, whoever lent it, a routine or a trigger. Doubt costs a query, so it is
 * settled only for a statement that another session could give another meaning.
 */
final class SessionWatch {
  private static final int MOST_READINGS = 3;

  private final SideQueries side;
  private final Ticker ticker;
  private final ClientDriver driver;
  private final boolean wrapped;

  /** Whether others can send statements on the connection at any time. */
  private final boolean shared;

  private Session session;
  private DriverReport report;
  private long readAt;
  private boolean stale;
  private boolean everChanged;
  private boolean ranCode;
  private boolean ranSettingCode;

  // The end of a transaction undoes settings and runs deferred triggers.
  private boolean changedInTransaction;
  private boolean ranCodeInTransaction;

  SessionWatch(SideQueries side, Ticker ticker, boolean lent) throws SQLException {
    this.ticker = ticker;
    this.side = side;
    this.driver = side.inspector.driver();
    this.wrapped = driver.isWrapped();
    this.shared = lent || wrapped;
    this.report = driver.report();
    this.session = read();
  }

  /** The session as it was last read. */
  Session session() {
    return session;
  }

  DriverReport report() {
    return report;
  }

  boolean everChanged() {
    return everChanged;
  }

  boolean hasChanged() throws SQLException {
    return stale || !report.agreesWith(driver.report());
  }

  /** Whether the driver has gone to another server, or connected anew, since the last reading. */
  boolean hasMoved() throws SQLException {
    return !report.isOnSameLink(driver.report());
  }

  /**
   * Whether the session must be read, if it has not been since some time, before a plan runs or,
   * for null, a refusal stands.
   */
  boolean isInDoubt(@Nullable PlanDependencies plan, Lease lease, long since) throws SQLException {
    if (!(shared || ranCode) || readAt - since > 0) {
      return false;
    } else if (plan == null || plan.answers.isEmpty()) {
      return plan == null; // A query could change what one that names no relation means.
    }
    return ranSettingCode
        || report.settings().isEmpty()
        || !plan.absent.isEmpty() // It may be a temporary view.
        || ticker.nanos() - readAt > Lease.TERM.toNanos()
        || ((wrapped || !driver.reportsSearchPath(shared)) && dependsOnSearchPath(plan, lease));
  }

  static boolean dependsOnSearchPath(PlanDependencies plan, Lease lease) throws SQLException {
    return !plan.answers.isEmpty() && !lease.ask(plan.ambiguousNames()).isEmpty();
  }

  /** Does nothing in a failed transaction, where no statement can run. */
  void reread() throws SQLException {
    if (!side.hasFailed()) {
      Session before = session;
      DriverReport link = report;
      session = read();
      boolean changed = !session.equals(before) || !report.agreesWith(link);
      everChanged |= changed;
      changedInTransaction = (changedInTransaction || changed) && side.mayUndoSettings();
      stale = false;
      ranCode = false;
      ranSettingCode = false;
    }
  }

  /** A wrapper may choose its server only when it is given a statement, so this may take two. */
  private Session read() throws SQLException {
    for (int i = 0; i < MOST_READINGS; i++) {
      long startedAt = ticker.nanos();
      DriverReport before = driver.report();
      Session read = side.readSession();
      DriverReport after = driver.report();
      if (after.isOnSameLink(before)) {
        report = after;
        readAt = startedAt;
        return read;
      }
    }
    throw moved();
  }

  static SQLException moved() {
    return Errors.retry(
        "the connection went to another server while this statement was being prepared. Run it"
            + " again; if this recurs, put Formlock beneath whatever chooses the server.");
  }

  void changed() {
    stale = true;
    everChanged = true;
    changedInTransaction = true;
  }

  /** Before a statement runs. */
  void willRun(PlanDependencies plan) {
    ranCode |= plan.mayRunCode;
    ranCodeInTransaction |= plan.mayRunCode;
    ranSettingCode |= plan.runsSettingCode;
  }

  /** At a commit, or a rollback of all or part of a transaction. */
  void transactionEnding() {
    stale |= changedInTransaction;
    ranCode |= ranCodeInTransaction;
  }

  void transactionEnded() {
    transactionEnding();
    ranCodeInTransaction = false;
  }
}
