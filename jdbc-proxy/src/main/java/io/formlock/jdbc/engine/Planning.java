package io.formlock.jdbc.engine;

import static io.formlock.jdbc.engine.ConnectionCatalog.dependencies;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.DriverHabits;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.ledger.ConnectionEvents;
import io.formlock.jdbc.ledger.LedgerClient;
import io.formlock.jdbc.ledger.PlanScope;
import io.formlock.jdbc.metrics.Counter;
import io.formlock.jdbc.plan.Effect;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.value.ColumnCodec;
import io.formlock.policy.Policy;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Calendar;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One connection's plans, and the ledger's checks around each execution.
 *
 * <p>JDBC drivers let threads share a connection and the catalog does not, so every use of the
 * catalog holds a lock. The application's statement itself runs outside it.
 */
final class Planning {

  private final Engine engine;
  private final LedgerClient ledger;
  private final ConnectionCatalog catalog;
  private final Dialect dialect;
  private final ReentrantLock lock = new ReentrantLock();

  private volatile boolean hiddenIsolation;

  /** Something to tell the ledger. */
  interface Notice {
    void to(ConnectionEvents events) throws SQLException;
  }

  Planning(Engine engine, LedgerClient ledger) {
    this.engine = engine;
    this.ledger = ledger;
    this.catalog = new ConnectionCatalog(ledger);
    this.dialect = ledger.scope().lastKnown().session().dialect();
  }

  Policy policy() {
    lock.lock();
    try {
      return catalog.policy();
    } finally {
      lock.unlock();
    }
  }

  PlanScope scope() throws SQLException {
    return locked(ledger.scope()::get);
  }

  void lookAgain() {
    lock.lock();
    try {
      catalog.lookAgain();
    } finally {
      lock.unlock();
    }
  }

  /**
   * Whether a trigger or routine that runs just before a plan could give its names other meanings.
   */
  boolean codeCouldRedirect(Planned<Plan> planned) throws SQLException {
    return locked(() -> ledger.scope().codeCouldRedirect(dependencies(planned)));
  }

  Inspector inspector() {
    return ledger.inspector();
  }

  DriverHabits habits() {
    return inspector().driver().habits();
  }

  Dialect dialect() {
    return dialect;
  }

  /** The catalog, for use inside {@link #locked} or for what never changes. */
  ConnectionCatalog catalog() {
    return catalog;
  }

  <T> T locked(Work<T> work) throws SQLException {
    lock.lock();
    try {
      return work.run();
    } finally {
      lock.unlock();
    }
  }

  void tell(Notice notice) throws SQLException {
    lock.lock();
    try {
      notice.to(ledger.events());
    } finally {
      lock.unlock();
    }
  }

  /**
   * A plan that is current.
   *
   * @param prepared whether a question mark is a parameter
   */
  Planned<Plan> plan(@Nullable String sql, boolean prepared) throws SQLException {
    if (sql == null) {
      throw Errors.misuse("the SQL is null.", "HY009");
    }
    Planned<Plan> planned = current(sql, prepared);
    if (!planned.value().effects().isEmpty()) {
      hiddenIsolation |= inspector().transactions().hidesIsolation().test(sql);
    }
    return planned;
  }

  /** Whether the application sets levels for single transactions, which MariaDB does not show. */
  boolean mayHaveHiddenIsolation() {
    return hiddenIsolation;
  }

  private Planned<Plan> current(String sql, boolean prepared) throws SQLException {
    lock.lock();
    try {
      Planned<Plan> cached =
          engine.plans.get(new PlanCache.Key(ledger.scope().get(), sql, prepared));
      if (cached != null && catalog.isCurrent(cached)) {
        Counter.PLAN_CACHE_HITS.add(1);
        return cached;
      }
      Counter.PLAN_CACHE_MISSES.add(1);
      Planned<Plan> fresh = planAfresh(sql, prepared);
      engine.plans.offer(new PlanCache.Key(ledger.scope().get(), sql, prepared), fresh);
      return fresh;
    } finally {
      lock.unlock();
    }
  }

  /** A refusal stands only once the session that it was made for is certain. */
  private Planned<Plan> planAfresh(String sql, boolean prepared) throws SQLException {
    long now = engine.ticker.nanos();
    Work<Plan> planner = () -> engine.planner.plan(sql, session(prepared), catalog);
    try {
      return catalog.plan(planner);
    } catch (SQLException refusal) {
      if (!Errors.isOwn(refusal) || ledger.scope().sessionHolds(null, now)) {
        throw refusal;
      }
      return catalog.plan(planner);
    }
  }

  /**
   * The plan for a real statement that is about to run, in the session as it is at this moment.
   *
   * @param prepared a prepared statement's plan so far; null for a plain statement
   */
  Planned<Plan> planToRun(String sql, @Nullable Planned<Plan> prepared, Statement real)
      throws SQLException {
    long now = engine.ticker.nanos();
    lock.lock();
    try {
      Planned<Plan> planned =
          prepared != null && catalog.isCurrent(prepared) ? prepared : plan(sql, prepared != null);
      if (!ledger.scope().sessionHolds(dependencies(planned), now)) {
        planned = plan(sql, prepared != null);
      }
      ledger
          .guard()
          .checkRunsHere(real, dependencies(planned), !(planned.value() instanceof Plan.Untouched));
      return planned;
    } finally {
      lock.unlock();
    }
  }

  /** The plan for a prepared statement with a value that ciphertext cannot stand for. */
  Planned<Plan> planComputed(String sql) throws SQLException {
    return locked(
        () -> catalog.plan(() -> engine.planner.planComputed(sql, session(true), catalog)));
  }

  List<Token> lex(SqlSource source) throws SQLException {
    return Lexer.lex(source.sql(), locked(() -> session(source.prepared())).syntax());
  }

  private Session session(boolean prepared) throws SQLException {
    Session session = catalog.session();
    return prepared
        ? session
        : session.with(inspector().driver().plainStatementSyntax(session.syntax()));
  }

  static String textToSend(Plan plan, String sql) {
    if (plan instanceof Plan.Computed) {
      throw new IllegalArgumentException("a computed statement's text must not be sent");
    }
    return plan instanceof Plan.Rewritten rewritten ? rewritten.sql() : sql;
  }

  /** The codecs for the application's values, which a session's settings may round. */
  Function<ProtectedColumn, ColumnCodec> codecsToSend() throws SQLException {
    if (!dialect.values().roundsBySession()) {
      return column -> ColumnCodec.of(column, dialect);
    }
    Session session = locked(catalog::session);
    return column -> ColumnCodec.of(column, session);
  }

  @Nullable Calendar timestampZone() throws SQLException {
    lock.lock();
    try {
      return inspector().timestampZone();
    } finally {
      lock.unlock();
    }
  }

  boolean isCurrent(Planned<Plan> planned) throws SQLException {
    return locked(() -> catalog.isCurrent(planned));
  }

  /** Whether a table or view of this name, in any schema, holds or shows a protected column. */
  boolean leadsToProtected(String table) throws SQLException {
    List<Identifier> name = List.of(Identifier.exact(table));
    return locked(() -> catalog.mayReach(name, name));
  }

  /** Refuses a write to these columns that a typo or a rename could turn into stored plaintext. */
  void checkWrite(List<Identifier> table, List<String> columns) throws SQLException {
    Optional<Relation> found =
        table.isEmpty() ? Optional.empty() : locked(() -> catalog.relation(table));
    if (found.isPresent()) {
      lock.lock();
      try {
        catalog.checkWrite(found.get(), columns);
      } finally {
        lock.unlock();
      }
    }
  }

  /** Returns only if the ledger allows the statement now. */
  void admit(Planned<Plan> planned) throws SQLException {
    if (planned.value() instanceof Plan.Rewritten plan) {
      if (!plan.effects().contains(Effect.SCHEMA)
          || !plan.reads().isEmpty()
          || !plan.writes().isEmpty()) {
        admit(planned, plan.reads(), plan.writes());
      }
    } else if (planned.value() instanceof Plan.Computed plan) {
      admit(planned, plan.resolution().reads(), plan.resolution().writes());
    } else if (planned.value().effects().isEmpty()) {
      admit(planned, List.of(), List.of());
    }
  }

  void admit(Planned<Plan> planned, List<ProtectedColumn> reads, List<ProtectedColumn> writes)
      throws SQLException {
    lock.lock();
    try {
      ledger.guard().admit(dependencies(planned), reads, writes);
    } finally {
      lock.unlock();
    }
  }

  /** Runs a real statement if the ledger allows it, and tells the catalog what it has done. */
  Object execute(Planned<Plan> planned, Statement real, Work<Object> execution)
      throws SQLException {
    Set<Effect> effects = planned.value().effects();
    admit(planned);
    // DDL gets no ledger made for it: it may be emptying the schema.
    if (effects.contains(Effect.TRANSACTION) && !effects.contains(Effect.SCHEMA)) {
      tell(ConnectionEvents::beforeTransactionControl);
    }
    Object answer;
    try {
      answer = execution.run();
    } catch (SQLException e) {
      try {
        tell(events -> events.statementFailed(e));
        noteEffects(effects);
      } catch (SQLException also) {
        e.addSuppressed(also);
      }
      throw e;
    }
    // While MySQL's driver streams rows, the connection can be asked nothing.
    if (!habits().streamingBlocksConnection()
        || real.getFetchSize() == 0
        || real.getResultSet() == null) {
      confirm(planned);
    }
    noteEffects(effects);
    return answer;
  }

  void confirm(Planned<Plan> planned) throws SQLException {
    lock.lock();
    try {
      ledger.guard().confirm(dependencies(planned));
    } finally {
      lock.unlock();
    }
  }

  private void noteEffects(Set<Effect> effects) throws SQLException {
    if (effects.isEmpty()) {
      return;
    }
    if (effects.contains(Effect.SESSION)) {
      tell(ConnectionEvents::sessionChanged);
    }
    if (effects.contains(Effect.SCHEMA)) {
      tell(ConnectionEvents::schemaChanged);
    }
  }
}
