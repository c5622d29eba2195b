package io.formlock.jdbc.compute;

import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.lex.Product;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The transaction that one computed statement runs in: the application's, or in auto-commit one of
 * the driver's own. It undoes a try that other connections' writes have spoilt.
 */
final class StatementTransaction implements Circumstances, AutoCloseable {
  private static final String SAVEPOINT = "SAVEPOINT formlock_statement";
  private static final int MARIADB_RECORD_CHANGED = 1020;

  private final Host host;
  private final Resolution statement;
  private final Product dialect;
  private final Isolation isolation;
  private @Nullable Boolean alone;
  private boolean begun;
  private boolean saved;
  private boolean bySnapshot;
  private int conflicts;

  StatementTransaction(Host host, Resolution statement) {
    this.host = host;
    this.statement = statement;
    this.dialect = host.session().product();
    this.isolation = new Isolation(host);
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
    if (!takesLocks) {
      return isAlone() || isolation.isRepeatable() ? Consistency.SNAPSHOT : Consistency.CHECKS;
    } else if (dialect == Product.MYSQL) {
      return isAlone() || isolation.isRepeatable()
          ? Consistency.LOCKS
          : Consistency.LOCKS_AND_CHECKS;
    }
    return bySnapshot || isolation.isRepeatable() ? Consistency.SNAPSHOT : Consistency.CHECKS;
  }

  @Override
  public boolean readsCommitted() throws SQLException {
    return host.isolationIsKnown() && !isolation.isRepeatable();
  }

  @Override
  public boolean isFresh() throws SQLException {
    return !begun && !host.inTransaction();
  }

  @Override
  public boolean mayLock(Relation table) throws SQLException {
    return isolation.mayLock(table);
  }

  @Override
  public int conflicts() {
    return conflicts;
  }

  /** Makes ready for a split that takes several statements. */
  void prepare(Split split) throws SQLException {
    if (isAlone() && !split.consistency().checks() && isolation.mustRaise(split.takesLocks)) {
      end(false); // A level can be set only before the first statement.
      begin();
      isolation.raise();
    }
    begin();
    isolation.takeSnapshot(split.analysis);
    // Only PostgreSQL gives up the whole transaction with a statement that fails.
    if (dialect == Product.POSTGRESQL && !begun && !saved && split.mayFail()) {
      new Sql(host.real()).run(SAVEPOINT);
      saved = true;
    }
  }

  /** Whether an error was a conflict that is now undone, so that the statement can run again. */
  boolean recovers(SQLException error) throws SQLException {
    boolean noticed = error instanceof Checksums.Changed;
    if (!noticed && !Checksums.isFailure(error, dialect) && !isAborted(error)) {
      saved &= Errors.isOwn(error); // The database's own errors end a transaction, as usual.
      return false;
    }
    conflicts++;
    if (!noticed && saved) {
      new Sql(host.real()).run("ROLLBACK TO " + SAVEPOINT);
    } else if (!noticed && isAlone()) {
      end(false);
      // New rows keep spoiling a check, and changes to the same rows keep spoiling a snapshot.
      bySnapshot = !bySnapshot && readsCommitted() && isolation.writesAlikeInSnapshot(statement);
    }
    return true;
  }

  /** Whether the database has rolled back a transaction that held nothing but this statement. */
  private boolean isAborted(SQLException error) {
    return Boolean.TRUE.equals(alone)
        && !Errors.isOwn(error)
        && (String.valueOf(error.getSQLState()).matches("40001|40P01")
            || (dialect == Product.MYSQL && error.getErrorCode() == MARIADB_RECORD_CHANGED));
  }

  void commit() throws SQLException {
    end(true);
  }

  private void end(boolean commit) throws SQLException {
    if (begun) {
      begun = false;
      try (isolation) {
        host.end(commit);
      }
    }
  }

  @Override
  public void close() throws SQLException {
    end(false);
    if (saved) {
      new Sql(host.real()).run("RELEASE " + SAVEPOINT);
    }
  }
}
