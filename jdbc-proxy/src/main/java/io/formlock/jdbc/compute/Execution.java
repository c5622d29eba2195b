package io.formlock.jdbc.compute;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.jdbc.dialect.BoundedRead;
import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.dialect.RowWidth;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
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
  final ComputeRules rules;
  final Environment env;
  private final Split split;
  private final StatementTransaction transaction;
  private final boolean streams;
  private final boolean capped;
  private boolean finished;

  Execution(Host host, Budget budget, Split split, StatementTransaction transaction, boolean mayCap)
      throws SQLException {
    this.host = host;
    this.budget = budget;
    this.rules = transaction.rules;
    this.split = split;
    this.transaction = transaction;
    this.env =
        new Environment(
            host.real(),
            host.session(),
            host.collations(),
            budget,
            split.analysis.protectedColumn());
    this.streams = split.analysis.has(Quirk.STREAMS_ONLY_IN_TRANSACTION) && split.job != null;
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

  boolean readsOneTable() {
    List<Relation> tables = split.analysis.relations();
    return tables.size() == 1 && !tables.get(0).isView();
  }

  /** Whether its read gives at most {@link BoundedRead#FETCH_SIZE} rows. */
  boolean isCapped() {
    return capped;
  }

  /** Returns false, having done nothing, if it must be split and run again. */
  boolean run() throws SQLException {
    budget.releaseAll();
    try {
      if (split.reads() > 1) {
        transaction.prepare(split);
      } else if (streams && !capped) {
        transaction.begin();
      }
      steps();
    } catch (Fetch.Overflow overflow) {
      SHORT.remove(shape());
      budget.unread();
      return false;
    }
    if (streams && !capped && budget.rowsFetched() < BoundedRead.FETCH_SIZE) {
      SHORT.add(shape());
    }
    return true;
  }

  /** Looks at a row of numbers. */
  interface RowReader {
    void read(ResultSet row) throws SQLException;
  }

  /** Runs a query of one number to its end. */
  void read(Piece piece, RowReader reader) throws SQLException {
    RowWidth width = new RowWidth();
    width.addNumber();
    try (Cursor cursor = new Cursor(this, piece, width, false)) {
      while (cursor.next()) {
        budget.step();
        reader.read(cursor.resultSet());
      }
    }
  }

  private void steps() throws SQLException {
    split.runProbes(this);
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
}
