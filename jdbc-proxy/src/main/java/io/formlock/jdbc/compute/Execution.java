package io.formlock.jdbc.compute;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.jdbc.compute.eval.Environment;
import io.formlock.jdbc.lex.Dialect;
import io.formlock.jdbc.lex.Token;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Set;

/** Runs a split statement on the application's connection. */
final class Execution {
  /**
   * The shapes of statements that read few rows when they last ran. PostgreSQL streams only in a
   * transaction, whose COMMIT costs a round trip, so these go without one and have their rows
   * capped instead.
   */
  private static final Set<Integer> SHORT =
      Collections.newSetFromMap(
          Caffeine.newBuilder()
              .executor(Runnable::run)
              .maximumSize(10_000)
              .<Integer, Boolean>build()
              .asMap());

  final Host host;
  final Budget budget;
  final Environment env;
  private final Split split;
  private final boolean streams;
  private final boolean capped;
  private boolean finished;

  Execution(Host host, Budget budget, Split split, boolean mayCap) throws SQLException {
    this.host = host;
    this.budget = budget;
    this.split = split;
    this.env =
        new Environment(
            host.real(),
            host.session().syntax(),
            host.collations(),
            budget,
            split.analysis.protectedColumn());
    this.streams = env.dialect() == Dialect.POSTGRESQL && split.job != null;
    this.capped =
        mayCap
            && streams
            && split.reads() == 1
            && host.real().getAutoCommit()
            && SHORT.contains(shape());
  }

  /** Whether the last step has begun, after which nothing else may be tried. */
  boolean hasFinished() {
    return finished;
  }

  /** A hash of the statement's names and keywords, which holds nothing of its literals. */
  int shape() {
    return split.analysis.tree.tokens(split.analysis.tree.root()).stream()
        .filter(Token::isName)
        .map(Token::text)
        .toList()
        .hashCode();
  }

  /** Whether its read gives at most {@link Fetch#FETCH_SIZE} rows. */
  boolean isCapped() {
    return capped;
  }

  /** Returns false, having done nothing, if it must be split and run again. */
  boolean run() throws SQLException {
    budget.releaseAll();
    try {
      inTransactionIfNeeded();
    } catch (Fetch.Overflow overflow) {
      SHORT.remove(shape());
      budget.unread();
      return false;
    }
    if (streams && !capped && budget.rowsFetched() < Fetch.FETCH_SIZE) {
      SHORT.add(shape());
    }
    return true;
  }

  private void inTransactionIfNeeded() throws SQLException {
    int reads = split.reads();
    // PostgreSQL streams rows only in a transaction; elsewhere one gives several reads one
    // snapshot,
    // and keeps a probe's locks until the write.
    boolean own =
        ((streams && !capped)
                || (env.dialect() != Dialect.H2 && reads > 1)
                || split.probes.stream()
                    .anyMatch(probe -> probe.job.scans.stream().anyMatch(Scan::locks)))
            && host.begin();
    boolean succeeded = false;
    try {
      if (own && reads > 1 && split.hasAlternative && env.dialect() == Dialect.POSTGRESQL) {
        shareSnapshot();
      }
      steps();
      succeeded = true;
    } finally {
      if (own) {
        host.end(succeeded);
      }
    }
  }

  private void shareSnapshot() throws SQLException {
    if (host.real().getTransactionIsolation() < Connection.TRANSACTION_REPEATABLE_READ) {
      try (Statement statement = host.real().createStatement()) {
        statement.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
      }
    }
  }

  private void steps() throws SQLException {
    String locking = split.probes.isEmpty() ? "" : probeLocking();
    for (Probe probe : split.probes) {
      probe.run(this, locking);
    }
    budget.check();
    if (split.job == null || split.query == null) {
      finished = true;
      host.finish(split.answer());
      return;
    }
    if (host.statement().getResultSetConcurrency() == ResultSet.CONCUR_UPDATABLE) {
      throw env.unsupported("an updatable result set");
    }
    ResultSet rows = new ResultBuilder(this, split.analysis, split.query).build(split.job);
    finished = true;
    host.finish(rows);
  }

  /**
   * InnoDB's writes and locking reads see the latest rows, where a plain read in the same
   * transaction may see old ones. They also lock all that they scan, so this takes no more locks.
   */
  private String probeLocking() throws SQLException {

    if (env.dialect() != Dialect.MYSQL
        || split.hasAlternative
        || split.analysis.mentions("NOWAIT", "LOCKED")
        || host.real().getTransactionIsolation() != Connection.TRANSACTION_REPEATABLE_READ) {
      return "";
    }
    return split.analysis.mentions("UPDATE", "DELETE") ? " FOR UPDATE" : " LOCK IN SHARE MODE";
  }
}
