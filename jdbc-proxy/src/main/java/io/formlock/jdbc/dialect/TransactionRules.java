package io.formlock.jdbc.dialect;

import java.util.function.Predicate;

/**
 * How a database's transactions behave, as far as the driver must know to run statements of its own
 * among the application's.
 *
 * @param ddlCommits whether most DDL ends the transaction, savepoints and all
 * @param errorAborts whether a failed statement leaves the transaction fit only for a rollback
 * @param undoesSettings whether a rollback undoes SET
 * @param savepointsPileUp whether a savepoint stays when another of its name is set
 * @param sessionQueryBegins whether reading the session's settings can begin a transaction
 * @param catalogFollowsSnapshot whether an old snapshot shows an old catalog
 * @param snapshot what fixes a transaction's snapshot
 * @param afterControl where a connection stands that reports no transaction, but has set a
 *     savepoint or the next transaction's mode
 * @param hidesIsolation finds the SQL that sets a level which the session will not report
 */
public record TransactionRules(
    boolean ddlCommits,
    boolean errorAborts,
    boolean undoesSettings,
    boolean savepointsPileUp,
    boolean sessionQueryBegins,
    boolean catalogFollowsSnapshot,
    Snapshot snapshot,
    Transaction afterControl,
    Predicate<String> hidesIsolation) {
  /** What fixes a transaction's snapshot. */
  public enum Snapshot {
    FIRST_STATEMENT,
    /** Its first read of any table, even if that is the driver's own read of the ledger. */
    FIRST_READ,
    /** Each table has its own, from when it is first used. */
    EACH_TABLE
  }
}
