package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.tree.Delete;
import io.formlock.jdbc.sql.tree.Merge;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Update;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/**
 * The lock that a statement takes on the rows of one of its tables. It sees those rows as they are
 * once it has the lock, which can be later than its snapshot.
 *
 * @param clause takes the same lock at the end of a select from that table alone
 * @param exclusive whether it keeps other connections from any lock on the row
 * @param skips whether it passes over rows that are locked
 * @param deletes whether the user may lack the right to that clause, having only DELETE
 */
record RowLock(String clause, boolean exclusive, boolean skips, boolean deletes) {
  /** Null if the statement reads the table from its snapshot. */
  static @Nullable RowLock on(Source source, Analysis analysis) {
    return on(source, analysis, Clauses.writes(analysis.tree.root()));
  }

  /** The same for a table of a view, whose definition does not say whether the statement writes. */
  static @Nullable RowLock on(Source source, Analysis analysis, boolean writes) {
    SqlNode owner = source.owner();
    SqlNode target =
        owner instanceof Merge merge
            ? merge.target
            : owner instanceof Update || owner instanceof Delete
                ? Clauses.from(owner).get(0)
                : null;
    if (target != null && analysis.isWithin(source.node(), target)) {
      return owner instanceof Update
          ? new RowLock(" " + analysis.concurrency().updateLock(), true, false, false)
          : new RowLock(" FOR UPDATE", true, false, true);
    }
    Optional<String> shared = analysis.concurrency().sourceLock();
    SqlNode around = analysis.parent(owner);
    if (around instanceof Ordered ordered && ordered.lockingClause != null) {
      return ofClause(analysis.tokens(ordered.lockingClause), source, analysis);
    } else if (shared.isPresent() && writes) {
      return new RowLock(" " + shared.get(), false, false, false);
    }
    // A lock on a subquery in FROM reaches its tables.
    SqlNode item = around instanceof Ordered ? analysis.parent(around) : around;
    Source derived = item == null ? null : analysis.source(item);
    return derived == null ? null : on(derived, analysis, writes);
  }

  private static @Nullable RowLock ofClause(List<Token> words, Source source, Analysis analysis) {
    List<Token> named = words.stream().dropWhile(word -> !word.is("OF")).toList();
    if (has(words, "ONLY")
        || (source.query() != null && analysis.parent(source.query()) instanceof SqlWithItem)
        || !(named.isEmpty()
            || named.stream().anyMatch(word -> word.value().equalsIgnoreCase(source.name())))) {
      return null;
    }
    Stream<Token> strength = words.stream().takeWhile(word -> !word.is("OF"));
    Stream<Token> patience =
        named.stream()
            .dropWhile(word -> !word.is("NOWAIT") && !word.is("SKIP") && !word.is("WAIT"))
            .takeWhile(word -> !word.is("FOR"));
    return new RowLock(
        Stream.concat(strength, patience)
            .map(word -> " " + word.text())
            .collect(Collectors.joining()),
        has(words, "UPDATE"),
        has(words, "SKIP"),
        false);
  }

  private static boolean has(List<Token> words, String keyword) {
    return words.stream().anyMatch(word -> word.is(keyword));
  }
}
