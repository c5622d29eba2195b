package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Analysis;
import io.formlock.jdbc.compute.plan.Circumstances;
import io.formlock.jdbc.compute.plan.Clauses;
import io.formlock.jdbc.compute.plan.ComputePlan;
import io.formlock.jdbc.compute.plan.Consistency;
import io.formlock.jdbc.compute.plan.Volatility;
import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Concurrency;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.error.NotComputable;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.tree.FunctionCall;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The transaction that one computed statement runs in: the application's, or in auto-commit one of
 * the driver's own. It undoes a try that other connections' writes have spoilt.
 */
final class StatementTransaction implements Circumstances, AutoCloseable {
  private static final String SAVEPOINT = "SAVEPOINT formlock_statement";

  /** The failed tries after which a write keeps other writers out of the tables that it reads. */
  private static final int TRIES_WITHOUT_TABLE_LOCKS = 4;

  private final Host host;
  private final Resolution statement;
  final ComputeRules rules;
  private final Concurrency concurrency;
  private final Sql sql;
  private @Nullable Integer level;
  private boolean raised;
  private @Nullable Boolean alone;
  private boolean begun;
  private boolean saved;
  private boolean bySnapshot;
  private boolean underTableLocks;
  private boolean excluding;
  private @Nullable Work<?> afterExcluding;
  private final Map<RelationName, Concurrency.Access> access = new HashMap<>();
  private int conflicts;

  StatementTransaction(Host host, ComputeRules rules, Resolution statement) {
    this.host = host;
    this.statement = statement;
    this.rules = rules;
    this.concurrency = rules.concurrency();
    this.sql = new Sql(host.real());
  }

  private int level() throws SQLException {
    if (level == null) {
      level = host.real().getTransactionIsolation();
    }
    return level;
  }

  /** Whether the application's level is certain to be REPEATABLE READ or stricter. */
  private boolean isRepeatable() throws SQLException {
    return host.isolationIsKnown() && level() >= Connection.TRANSACTION_REPEATABLE_READ;
  }

  /** Whether the statement is a transaction by itself. */
  boolean isAlone() throws SQLException {
    if (alone == null) {
      alone = host.real().getAutoCommit() && !host.inTransaction();
    }
    return alone;
  }

  /** Begins a transaction, unless there is one. */
  void begin() throws SQLException {
    if (!begun && isAlone()) {
      host.begin();
      begun = true;
    }
  }

  @Override
  public Consistency consistency(boolean takesLocks) throws SQLException {
    Optional<Relation> untransactional = withoutTransactions();
    if (takesLocks && untransactional.isPresent()) {
      throw new NotComputable(
          statement.needs().get(0).column()
              + " is encrypted, and the driver must read before it writes or locks, which is not"
              + " safe without transactions. The storage engine of "
              + untransactional.get().name()
              + " has none",
          "Convert it with ALTER TABLE and ENGINE=InnoDB, or select the keys and write by key.");
    } else if (underTableLocks) {
      return takesLocks ? Consistency.LOCKS : Consistency.SNAPSHOT;
    } else if (!takesLocks) {
      // A transaction of the driver's own would end before the application had read its rows.
      boolean streams =
          isAlone()
              && rules.has(Quirk.BUSY_WHILE_STREAMING)
              && host.statement().getFetchSize() != 0;
      return untransactional.isEmpty() && !streams && (isAlone() || isRepeatable())
          ? Consistency.SNAPSHOT
          : Consistency.CHECKS;
    } else if (rules.has(Quirk.LOCKS_WHAT_IT_SCANS)) {
      return isAlone() || isRepeatable() ? Consistency.LOCKS : Consistency.LOCKS_AND_CHECKS;
    }
    return bySnapshot || isRepeatable() ? Consistency.SNAPSHOT : Consistency.CHECKS;
  }

  private Optional<Relation> withoutTransactions() {
    return Analysis.relations(statement).stream()
        .filter(table -> table.has(Relation.Trait.NO_TRANSACTIONS))
        .findFirst();
  }

  private boolean readsCommitted() throws SQLException {
    return host.isolationIsKnown() && !isRepeatable();
  }

  @Override
  public boolean choosesByKey(Relation table) throws SQLException {
    return access(table).readsKey() && readsCommitted() && withoutTransactions().isEmpty();
  }

  @Override
  public Concurrency.Access access(Relation table) throws SQLException {
    Concurrency.Access known = access.get(table.name());
    if (known == null) {
      known = concurrency.access(sql, host.session().quote(table.name()), table.primaryKey());
      access.put(table.name(), known);
      level = level == null ? known.level() : level;
    }
    return known;
  }

  @Override
  public boolean limitsRows() throws SQLException {
    return host.statement().getMaxRows() > 0;
  }

  @Override
  public @Nullable Object parameter(int index) throws SQLException {
    return host.parameter(index);
  }

  @Override
  public int conflicts() {
    return conflicts;
  }

  /** Makes ready for a plan that takes several statements. */
  void prepare(ComputePlan plan, Consistency consistency) throws SQLException {
    if (isAlone() && !plan.takesLocks() && consistency.checks()) {
      return;
    }
    if (isAlone() && !consistency.checks() && mustRaise(plan.takesLocks())) {
      end(false); // A level can be set only before the first statement.
      begin();
      level(); // What to go back to.
      raised = true;
      concurrency.raise(sql);
    }
    begin();
    concurrency.takeSnapshot(sql, level(), plan.tables());
    host.keepSnapshot();
    if (rules.has(Quirk.FAILURE_ABORTS_TRANSACTION) && !begun && !saved && plan.mayFail()) {
      sql.run(SAVEPOINT);
      saved = true;
    }
    if (plan.writes() && plan.mayFail() && conflicts >= TRIES_WITHOUT_TABLE_LOCKS && !excluding) {
      excluding = true;
      afterExcluding = concurrency.excludeWriters(sql, plan.probedTables());
    }
  }

  /** In auto-commit, InnoDB reads from a snapshot even at SERIALIZABLE, and locks nothing. */
  private boolean mustRaise(boolean takesLocks) throws SQLException {
    return !raised
        && (!isRepeatable()
            || (rules.has(Quirk.LOCKS_WHAT_IT_SCANS)
                && !takesLocks
                && level() > Connection.TRANSACTION_REPEATABLE_READ));
  }

  /** Whether an error was a conflict that is now undone, so that the statement can run again. */
  boolean recovers(SQLException error) throws SQLException {
    boolean noticed = error instanceof RowsChanged;
    if (!underTableLocks && concurrency.isUnderTableLocks(error)) {
      underTableLocks = true;
      return true;
    } else if (!noticed
        && !concurrency.isFailure(error)
        && !(excluding && concurrency.gaveUp(error))
        && !isAborted(error)) {
      saved &= Errors.isOwn(error); // The database's own errors end a transaction, as usual.
      return false;
    }
    conflicts++;
    excluding &= noticed;
    if (!noticed && saved) {
      sql.run("ROLLBACK TO " + SAVEPOINT);
    } else if (!noticed && isAlone()) {
      end(false);
      // New rows keep spoiling a check, and changes to the same rows keep spoiling a snapshot.
      bySnapshot = !bySnapshot && readsCommitted() && actsAlikeInSnapshot();
    }
    return true;
  }

  /** Whether the database has rolled back a transaction that held nothing but this statement. */
  private boolean isAborted(SQLException error) {
    return Boolean.TRUE.equals(alone) && !Errors.isOwn(error) && concurrency.isConflict(error);
  }

  /**
   * Whether the statement does in a snapshot what it would at READ COMMITTED. A trigger or a stored
   * function may not, since each of its own statements should see the latest rows.
   */
  private boolean actsAlikeInSnapshot() throws SQLException {
    for (SqlNode write : TreeIndex.find(statement.root(), Clauses::isWrite)) {
      List<Source> sources = statement.sources(write);
      Relation table = sources.isEmpty() ? null : sources.get(0).relation();
      if (table == null
          || table.isView()
          || concurrency.mayTrigger(sql, host.session().quote(table.name()))) {
        return false;
      }
    }
    return !Clauses.anywhere(
        statement.root(),
        node ->
            node instanceof FunctionCall call
                && !Volatility.isKnown(call, host.session().dialect()));
  }

  void commit() throws SQLException {
    if (excluding && afterExcluding != null && !begun) {
      afterExcluding.run();
    }
    end(true);
  }

  private void end(boolean commit) throws SQLException {
    if (begun) {
      begun = false;
      try {
        host.end(commit);
      } finally {
        if (raised) {
          raised = false;
          concurrency.restore(sql, level());
        }
      }
    }
  }

  @Override
  public void close() throws SQLException {
    end(false);
    if (saved) {
      sql.run("RELEASE " + SAVEPOINT);
    }
  }
}
