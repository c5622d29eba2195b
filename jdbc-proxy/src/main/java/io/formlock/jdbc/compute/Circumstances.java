package io.formlock.jdbc.compute;

import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.schema.Relation;
import java.sql.Connection;
import java.sql.SQLException;

/** What splitting a statement may ask about its transaction. An answer can cost a round trip. */
interface Circumstances {
  /** The way that suits a statement, which either changes or locks rows or only reads them. */
  Consistency consistency(boolean takesLocks) throws SQLException;

  /** Whether each statement sees what has just been committed, as {@link ChosenRows} needs. */
  boolean readsCommitted() throws SQLException;

  /** Whether nothing has yet given the transaction a snapshot. */
  boolean isFresh() throws SQLException;

  /** Whether FOR UPDATE is allowed on the rows that the user may delete from a table. */
  boolean mayLock(Relation table) throws SQLException;

  /** How many tries other connections' writes have spoilt. */
  int conflicts();

  /** The first try, in auto-commit at a database's default isolation level. */
  record Usual(ComputeRules rules) implements Circumstances {
    @Override
    public Consistency consistency(boolean takesLocks) {
      if (!takesLocks) {
        return Consistency.SNAPSHOT;
      }
      return readsCommitted() ? Consistency.CHECKS : Consistency.LOCKS;
    }

    @Override
    public boolean readsCommitted() {
      return rules.concurrency().defaultLevel() == Connection.TRANSACTION_READ_COMMITTED;
    }

    @Override
    public boolean isFresh() {
      return true;
    }

    @Override
    public boolean mayLock(Relation table) {
      return true;
    }

    @Override
    public int conflicts() {
      return 0;
    }
  }
}
