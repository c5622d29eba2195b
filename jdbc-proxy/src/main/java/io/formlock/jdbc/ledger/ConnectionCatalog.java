package io.formlock.jdbc.ledger;

import io.formlock.Formlock;
import io.formlock.jdbc.collation.Collations;
import io.formlock.jdbc.dialect.DriverReport;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.Catalog;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.policy.Policy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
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
  private final SessionWatch watch;
  private Collations collations;
  private Enrolment enrolment;
  private final boolean partialSchema;
  private Formlock formlock;
  private Formlock onDisk;
  private @Nullable Coverage coverage;
  private Scope scope;

  /** Going back only once stops two tables that want different policies from taking turns. */
  private boolean wentBack;

  private long policyReadAt = Lease.LONG_AGO;
  private @Nullable Ledger policyReadFor;

  /** The plan last made or checked, and when the oldest of its answers was given. */
  private @Nullable Grounds last;

  private long lastAskedAt;

  private ConnectionCatalog(
      Connection connection, Formlock given, boolean partialSchema, boolean lent)
      throws SQLException {
    this.connection = connection;
    this.partialSchema = partialSchema;
    this.probe = new Probe(Inspector.of(connection));
    this.watch = new SessionWatch(probe, lent);
    this.visits = Visits.of(watch.report());
    this.formlock = visits.inPlaceOf(given);
    this.onDisk = formlock;

    Session session = watch.session();
    this.lease = new Lease(probe, watch);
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
    return new ConnectionCatalog(connection, formlock, partialSchema, false);
  }

  /** The same for a connection that someone else has opened, and may go on using. */
  public static ConnectionCatalog ofLent(
      Connection connection, Formlock formlock, boolean partialSchema) throws SQLException {
    return new ConnectionCatalog(connection, formlock, partialSchema, true);
  }

  /** With the SQL text, the key under which any connection may find a plan made by this one. */
  public Object scope() throws SQLException {
    session();
    return scope;
  }

  @Override
  public Session session() throws SQLException {
    if (!lease.isNoting() && watch.hasChanged()) {
      rereadSession();
    }
    return scope.session();
  }

  private void rereadSession() throws SQLException {
    DriverReport before = watch.report();
    watch.reread();
    lease.follow();
    if (!before.isOnSameLink(watch.report())) {
      collations = new Collations(connection, watch.session().dialect());
      enrolment = new Enrolment(probe, lease);
    }
    if (!watch.session().equals(scope.session())) {
      scope = new Scope(watch.session(), formlock, partialSchema);
    }
  }

  /**
   * Whether the session is still the one that a current plan was made for. Call it just before the
   * statement runs: it asks the database if the session is in doubt.
   *
   * @param planned null if the statement has just been refused
   * @param since the {@link System#nanoTime} at which the application asked for the execution
   */
  public boolean sessionHolds(@Nullable Planned<?> planned, long since) throws SQLException {
    Grounds grounds = planned == null ? null : (Grounds) planned.basis();
    if (!watch.isInDoubt(grounds, lease, since)) {
      return true;
    }
    Scope before = scope;
    rereadSession();
    return before.equals(scope);
  }

  /** Whether two plans were made for the same server and search path. */
  public static boolean isSamePlace(Planned<?> one, Planned<?> other) {
    Session first = ((Scope) ((Grounds) one.basis()).scope).session();
    Session second = ((Scope) ((Grounds) other.basis()).scope).session();
    return first.isSamePlace(second);
  }

  /** Whether a plan calls a routine whose code may change the session. */
  public static boolean runsSettingCode(Planned<?> planned) {
    return ((Grounds) planned.basis()).runsSettingCode;
  }

  @Override
  public boolean hasMetSettingCode() {
    return SettingCode.changesSettings(lease.notes().answers.values());
  }

  /**
   * Refuses a real statement that would not run where its plan was made.
   *
   * @param reaches whether the plan reaches a protected table
   */
  public void checkRunsHere(Statement real, Planned<?> planned, boolean reaches)
      throws SQLException {
    if (watch.everChanged()
        && probe.inspector.driver().isLeftBehind(real)
        && (reaches || SessionWatch.dependsOnSearchPath((Grounds) planned.basis(), lease))) {
      throw Errors.refused(
          "this statement would run in the database where it was created, and the connection has"
              + " since gone to another, whose columns may be encrypted otherwise",
          "Create the statement after changing the database.");
    }
  }

  public Inspector inspector() {
    return probe.inspector;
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

  private Coverage coverage() {
    if (coverage == null) {
      coverage = new Coverage(lease, formlock);
    }
    return coverage;
  }

  private Strays strays() {
    return new Strays(probe, lease, coverage());
  }

  private Names names() throws SQLException {
    session();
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
    while (true) {
      Object before = scope();
      lease.catchUp();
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
    watch.willRun(grounds);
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
    boolean moved = !grounds.answers.isEmpty() && watch.hasMoved();
    if (moved) {
      rereadSession(); // A driver that fails over may have sent the statement again.
    }
    if (moved || age(grounds) > TOLERANCE_NANOS) {
      new Overtaking(probe, lease).checkAfter(grounds);
    }
  }

  /** After DDL, whether or not it succeeded. */
  public void schemaChanged() throws SQLException {
    sessionChanged(); // a temporary table changes how names resolve
    if (watch.hasMoved()) {
      rereadSession();
    }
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
    watch.changed();
  }

  /**
   * Before setting or rolling back to a savepoint, and before SQL that controls the transaction:
   * BEGIN, SAVEPOINT, SET TRANSACTION, COMMIT or ROLLBACK.
   */
  public void beforeTransactionControl() throws SQLException {
    prepareLedger();
    probe.pinned = true;
    watch.transactionEnding();
    lease.forgetOwn();
  }

  private void prepareLedger() throws SQLException {
    List<String> path = (watch.hasMoved() ? session() : scope.session()).searchPath();
    if (!probe.pinned && !path.isEmpty()) {
      enrolment.prepare(path.get(0), coverage());
    }
  }

  /** After a commit, a rollback or a change of auto-commit mode. */
  public void transactionEnded() {
    probe.used = false;
    probe.pinned = false;
    watch.transactionEnded();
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
