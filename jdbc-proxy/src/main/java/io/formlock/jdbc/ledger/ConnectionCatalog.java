package io.formlock.jdbc.ledger;

import io.formlock.Formlock;
import io.formlock.jdbc.catalog.Catalog;
import io.formlock.jdbc.catalog.Definition;
import io.formlock.jdbc.catalog.Identifier;
import io.formlock.jdbc.catalog.Inspector;
import io.formlock.jdbc.catalog.Listing;
import io.formlock.jdbc.catalog.Planned;
import io.formlock.jdbc.catalog.ProtectedColumn;
import io.formlock.jdbc.catalog.Relation;
import io.formlock.jdbc.catalog.Session;
import io.formlock.jdbc.catalog.Transaction;
import io.formlock.jdbc.catalog.Work;
import io.formlock.jdbc.collation.Collations;
import io.formlock.jdbc.error.Errors;
import io.formlock.policy.Policy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Calendar;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The catalog and the ledger as one connection sees them. Not for two threads at once.
 *
 * <p>Each execution goes {@link #isCurrent} (or {@link #plan}), {@link #admit}, the statement
 * itself, {@link #confirm}. While the lease lasts, none of the three makes a query. The other
 * public methods tell this catalog what the application has done to the connection.
 */
public final class ConnectionCatalog implements Catalog {
  private static final long TERM_NANOS = Lease.TERM.toNanos();
  private static final long TOLERANCE_NANOS = Lease.TERM.plus(Lease.GRACE).toNanos();

  /** Plans made under equal scopes are interchangeable. */
  private record Scope(Session session, Formlock formlock, boolean partialSchema) {}

  private final Connection connection;
  private final Visits visits;
  private final Probe probe;
  private final Lease lease;
  private final Collations collations;
  private final Enrolment enrolment;
  private final boolean partialSchema;
  private Formlock formlock;
  private Formlock onDisk;
  private @Nullable Coverage coverage;
  private Scope scope;
  private boolean sessionStale;

  /** Whether the settings have changed in a way that the end of the transaction may undo. */
  private boolean sessionTouched;

  /** Going back only once stops two tables that want different policies from taking turns. */
  private boolean wentBack;

  private long policyReadAt = Lease.LONG_AGO;
  private @Nullable Ledger policyReadFor;

  /** The plan last made or checked, and when the oldest of its answers was given. */
  private @Nullable Grounds last;

  private long lastAskedAt;

  private ConnectionCatalog(Connection connection, Formlock given, boolean partialSchema)
      throws SQLException {
    this.connection = connection;
    this.partialSchema = partialSchema;
    this.probe = new Probe(Inspector.of(connection));
    this.visits = Visits.of(probe.inspector);
    this.formlock = visits.inPlaceOf(given);
    this.onDisk = formlock;

    Session session = visits.recentSession();
    if (session == null) {
      session = probe.read(probe.inspector::rereadSession);
      visits.remember(session);
    }
    probe.inspector.assume(session);
    this.lease = new Lease(probe, session, visits.connectedAt);
    this.collations = new Collations(connection, session.dialect());
    this.enrolment = new Enrolment(probe, lease);
    this.scope = new Scope(session, formlock, partialSchema);
  }

  /** The catalog of a connection of the database's own driver, or of a pool around that driver. */
  public static ConnectionCatalog of(Connection connection, Formlock formlock) throws SQLException {
    return of(connection, formlock, false);
  }

  /**
   * The same, with a choice.
   *
   * @param partialSchema whether to allow writes while the policy's tables and columns are not all
   *     there, as a schema migration may need
   */
  public static ConnectionCatalog of(
      Connection connection, Formlock formlock, boolean partialSchema) throws SQLException {
    return new ConnectionCatalog(connection, formlock, partialSchema);
  }

  /** With the SQL text, the key under which any connection may find a plan made by this one. */
  public Object scope() throws SQLException {
    session();
    return scope;
  }

  @Override
  public Session session() throws SQLException {
    if (sessionStale && probe.transaction() != Transaction.FAILED) {
      Session session = probe.read(probe.inspector::rereadSession);
      sessionStale = false;
      sessionTouched &= !probe.isIdle();
      lease.use(session);
      scope = new Scope(session, formlock, partialSchema);
    }
    return scope.session();
  }

  /** See {@link Inspector#timestampZone}. */
  public @Nullable Calendar timestampZone() throws SQLException {
    return probe.inspector.timestampZone();
  }

  @Override
  public Collations collations() {
    return collations;
  }

  @Override
  public Policy policy() {
    return formlock.policy();
  }

  private Coverage coverage() throws SQLException {
    session();
    if (coverage == null) {
      coverage = new Coverage(lease, formlock);
    }
    return coverage;
  }

  private Strays strays() throws SQLException {
    return new Strays(probe, lease, coverage());
  }

  private Names names() throws SQLException {
    return new Names(lease, coverage(), strays());
  }

  @Override
  public boolean mayReach(Collection<Identifier> words, Collection<Identifier> tables)
      throws SQLException {
    return names().mayReach(words, tables, partialSchema);
  }

  @Override
  public boolean routineMayReach(List<Identifier> name) throws SQLException {
    return names().routineMayReach(name);
  }

  @Override
  public List<Definition> routineBodies(List<Identifier> name) throws SQLException {
    return names().routines(name).stream().map(Listing::definition).toList();
  }

  @Override
  public Optional<Relation> relation(List<Identifier> name) throws SQLException {
    return names().relation(name);
  }

  @Override
  public Map<String, ProtectedColumn> protectedColumns(Relation table) throws SQLException {
    if (table.isView()) {
      return Map.of();
    }
    int disagreements = coverage().disagreements(table);
    if (disagreements > 0) {
      lease.notes().unsettled = true;
      considerEditedPolicy(table, disagreements);
    }
    return coverage().protectedColumns(table);
  }

  @Override
  public Map<String, ProtectedColumn> columnsToGuard(Relation table) throws SQLException {
    Map<String, ProtectedColumn> columns = new LinkedHashMap<>(protectedColumns(table));
    if (table.kind() == Relation.Kind.TABLE) {
      for (Strays.Stray stray : strays().in(table.name())) {
        columns.putIfAbsent(stray.column().column().name(), stray.column());
        lease.notes().unsettled = true;
      }
    }
    return columns;
  }

  /**
   * An edit is taken up only once the ledger agrees with it better, so an application runs on
   * between the edit and the migration, and after a migration that fails. A connection that began
   * under such an edit, or under a file that was cut short, goes back to what the ledger names.
   */
  private void considerEditedPolicy(Relation table, int disagreements) throws SQLException {
    Ledger ledger = coverage().ledger(table.name());
    Formlock latest = onDisk(!ledger.equals(policyReadFor));
    policyReadFor = ledger;
    if (!latest.equals(formlock)) {
      adoptIfBetter(latest, table, disagreements);
    } else if (!wentBack) {
      for (Formlock earlier : latest.earlier()) {
        if (adoptIfBetter(earlier, table, disagreements)) {
          wentBack = true;
          return;
        }
      }
    }
  }

  private boolean adoptIfBetter(Formlock other, Relation table, int disagreements)
      throws SQLException {
    if (new Coverage(lease, other).disagreements(table) >= disagreements) {
      return false;
    }
    formlock = other;
    coverage = null;
    scope = new Scope(scope.session(), other, partialSchema);
    visits.adopt(other);
    return true;
  }

  /** The policy and keyring as their files are, read at most once a lease unless it is urgent. */
  private Formlock onDisk(boolean urgent) {
    if (urgent || System.nanoTime() - policyReadAt > TERM_NANOS) {
      policyReadAt = System.nanoTime();
      onDisk = formlock.latest();
    }
    return onDisk;
  }

  @Override
  public void checkWrite(Relation table, Collection<String> columns) throws SQLException {
    if (!partialSchema) {
      coverage().checkNothingMissing(table, columns);
    }
    for (ProtectedColumn column : protectedColumns(table).values()) {
      Admission.refuse(column, Fit.filledByDatabase(column.column()));
    }
  }

  @Override
  public void lookAgain() {
    lease.giveUp();
  }

  @Override
  public <T> Planned<T> plan(Work<T> planner) throws SQLException {
    lease.catchUp();
    while (true) {
      Object before = scope();
      Notes notes = new Notes(lease.planningSince());
      T value = lease.noting(notes, planner);
      Grounds grounds = notes.grounds(before);
      // The outermost plan is made again if the policy or a view was replaced on the way.
      if (lease.isNoting()
          || (before.equals(scope) && lease.watchedStillHold(grounds, notes.startedAt))) {
        checked(grounds, notes.oldest, notes.allShared);
        return new Planned<>(value, grounds);
      }
    }
  }

  @Override
  public boolean isCurrent(Planned<?> planned) throws SQLException {
    Grounds grounds = (Grounds) planned.basis();
    if (!grounds.scope.equals(scope())
        || (grounds.isWatched() && !lease.watchedStillHold(grounds, lease.planningSince()))) {
      return false;
    }
    long askedAt = grounds.askedAt;
    if (lease.covers(askedAt)) {
      checked(grounds, askedAt, true);
      return true;
    } else if (grounds.answers.isEmpty()) {
      checked(grounds, System.nanoTime(), true);
      return true;
    }
    lease.catchUp();
    Notes notes = new Notes(System.nanoTime());
    if (!lease.noting(notes, () -> lease.stillHold(grounds))
        || (grounds.unsettled && !onDisk(false).equals(formlock))) {
      return false;
    }
    grounds.renew(notes);
    checked(grounds, notes.oldest, notes.allShared);
    return true;
  }

  private void checked(Grounds grounds, long askedAt, boolean shared) {
    last = grounds;
    lastAskedAt = askedAt;
    if (lease.isNoting()) {
      lease.notes().include(grounds, askedAt, shared);
    }
  }

  private long age(Grounds grounds) {
    return System.nanoTime() - (grounds.equals(last) ? lastAskedAt : grounds.askedAt);
  }

  /**
   * Returns only if the ledger lets a statement read and write these columns now, after enrolling
   * any that are empty. Call it for every query and write, even with no columns, but not for DDL.
   */
  public void admit(
      Planned<?> planned, Collection<ProtectedColumn> reads, Collection<ProtectedColumn> writes)
      throws SQLException {
    Grounds grounds = (Grounds) planned.basis();
    if (!grounds.writable.containsAll(writes) || !grounds.readable.containsAll(reads)) {
      if (!((Scope) grounds.scope).formlock().equals(formlock)) {
        throw Errors.retry("the policy was replaced while this statement was being prepared.");
      }
      try {
        admitEach(grounds, reads, writes);
      } catch (SQLFeatureNotSupportedException refusal) {
        if (takesUpEditedPolicy(reads) || takesUpEditedPolicy(writes)) {
          throw Errors.retry("a migration ended while this statement was being prepared.");
        }
        throw refusal;
      }
    }
    if (grounds.lacksLedger && !probe.used && !connection.getAutoCommit()) {
      for (String schema : grounds.ledgers().keySet()) {
        enrolment.prepare(schema, coverage());
      }
    }
    if (age(grounds) > TERM_NANOS) {
      new Overtaking(probe, lease).checkBefore(grounds);
    }
  }

  /** The ledger may have moved on since the plan was made, to agree with the policy on disk. */
  private boolean takesUpEditedPolicy(Collection<ProtectedColumn> columns) throws SQLException {
    Formlock before = formlock;
    for (ProtectedColumn column : columns) {
      protectedColumns(coverage().describe(column.table()));
    }
    return !before.equals(formlock);
  }

  private void admitEach(
      Grounds grounds, Collection<ProtectedColumn> reads, Collection<ProtectedColumn> writes)
      throws SQLException {
    Admission admission = new Admission(probe, lease, coverage(), enrolment);
    for (ProtectedColumn column : reads) {
      if (admission.admit(column, false) && lease.agreesWith(grounds)) {
        grounds.readable.add(column);
      }
    }
    for (ProtectedColumn column : writes) {
      if (admission.admit(column, true) && lease.agreesWith(grounds)) {
        grounds.writable.add(column);
      }
    }
    admission.enrolEmpty();
  }

  /**
   * Checks, after a statement has run, that no migration came between its check and its execution.
   * That takes a client that stood still for longer than a migration waits.
   */
  public void confirm(Planned<?> planned) throws SQLException {
    probe.used = true;
    Grounds grounds = (Grounds) planned.basis();
    grounds.noteExecuted();
    if (age(grounds) > TOLERANCE_NANOS) {
      new Overtaking(probe, lease).checkAfter(grounds);
    }
  }

  /**
   * Runs queries of the driver's own without beginning or aborting the application's transaction.
   */
  public <T> T quietly(Work<T> queries) throws SQLException {
    return probe.attempt(queries);
  }

  /** After DDL, whether or not it succeeded. */
  public void schemaChanged() throws SQLException {
    sessionChanged(); // a temporary table changes how names resolve
    if (probe.wasCommittedByDdl()) {
      transactionEnded();
    }
    lease.changed();
    Grounds statement = last;
    if (statement != null && statement.drops && probe.transaction() != Transaction.FAILED) {
      enrolment.voidDropped(statement);
    } else if (statement != null && !statement.drops && !connection.getAutoCommit()) {
      prepareLedger(); // A migration's next statement may open the transaction that seeds rows.
    }
  }

  /** After a statement or call that may have changed the settings in {@link Session}. */
  public void sessionChanged() {
    sessionStale = true;
    sessionTouched = true;
    visits.remember(null);
  }

  /**
   * Before setting or rolling back to a savepoint, and before SQL that controls the transaction:
   * BEGIN, SAVEPOINT, SET TRANSACTION, COMMIT or ROLLBACK.
   */
  public void beforeTransactionControl() throws SQLException {
    prepareLedger();
    probe.pinned = true;
    sessionStale |= sessionTouched;
    lease.forgetOwn();
  }

  private void prepareLedger() throws SQLException {
    List<String> path = scope.session().searchPath();
    if (!probe.pinned && !path.isEmpty()) {
      enrolment.prepare(path.get(0), coverage());
    }
  }

  /** After a commit, a rollback or a change of auto-commit mode. */
  public void transactionEnded() {
    probe.used = false;
    probe.pinned = false;
    sessionStale |= sessionTouched;
    lease.transactionEnded();
  }

  /** After the database has refused a statement, which may mean that the schema is not as known. */
  public void statementFailed(SQLException failure) {
    probe.used = true;
    lease.forgetOwn();
    String state = String.valueOf(failure.getSQLState());
    if (state.startsWith("42") || state.startsWith("21") || state.startsWith("3F")) {
      Lease.expireAll();
    }
  }
}
