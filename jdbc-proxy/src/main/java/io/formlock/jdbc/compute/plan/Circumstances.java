package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Concurrency;
import io.formlock.jdbc.schema.Relation;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What splitting a statement may ask about its execution. An answer can cost a round trip. */
public interface Circumstances {
  /** The way that suits a statement, which either changes or locks rows or only reads them. */
  Consistency consistency(boolean takesLocks) throws SQLException;

  /** Whether {@link ChosenRows} can be used: it reads the key, and what has just been committed. */
  boolean choosesByKey(Relation table) throws SQLException;

  Concurrency.Access access(Relation table) throws SQLException;

  /** Whether the application has called setMaxRows. */
  boolean limitsRows() throws SQLException;

  /** A parameter's plaintext, counted from 1. */
  @Nullable Object parameter(int index) throws SQLException;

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

    private boolean readsCommitted() {
      return rules.concurrency().defaultLevel() == Connection.TRANSACTION_READ_COMMITTED;
    }

    @Override
    public boolean choosesByKey(Relation table) {
      return readsCommitted();
    }

    @Override
    public Concurrency.Access access(Relation table) {
      return new Concurrency.Access(rules.concurrency().defaultLevel(), true, true);
    }

    @Override
    public boolean limitsRows() {
      return false;
    }

    @Override
    public @Nullable Object parameter(int index) {
      return null;
    }

    @Override
    public int conflicts() {
      return 0;
    }
  }
}
