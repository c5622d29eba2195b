package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Need;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.tree.Delete;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import io.formlock.jdbc.sql.tree.Update;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * An UPDATE, DELETE or locking read of one table at READ COMMITTED, done as a database does it:
 * choose the rows in one snapshot, lock them, and test again those that have changed. The statement
 * then names them by their primary key, so other rows can change all the while.
 */
public final class ChosenRows {
  /** How a chosen row is known to satisfy the filter still. */
  public enum Recheck {
    /** Lock it, and test it again. */
    TEST,
    /** Lock it, and see that it is unchanged. A subquery's snapshot cannot be had again. */
    COMPARE,
    /** The statement fails if it has changed. For one that locks only a page, or cannot lock. */
    FAIL,
    /** The statement passes over it if it has changed, as it might have while that was locked. */
    SKIP
  }

  public final Probe probe;
  public final Recheck recheck;

  /** The SQL of a row's checksum, and its column in the probe unless the rows are tested again. */
  public final String version;

  public final @Nullable ScanColumn versionColumn;

  /** A query that waits for the locks that the statement would wait for, before the probe. */
  public final @Nullable Piece waiting;

  /** A query that locks the chosen rows. It has the probe's columns, or just the checksum. */
  public final @Nullable Piece locking;

  private final Split split;
  private final Analysis analysis;
  private final Source table;
  private final RowLock lock;
  private final List<SqlNode> narrowing = new ArrayList<>();

  /** Whether a statement has this form. */
  static boolean fits(Resolution resolution) {
    SqlNode root = resolution.root();
    SqlNode owner = owner(root);
    SqlNode where = Clauses.where(owner);
    List<Source> sources = resolution.sources(owner);
    if (where == null
        || !(root instanceof Update || root instanceof Delete || Clauses.locks(root))
        || sources.size() != 1
        || !Probe.hasRowKey(sources.get(0))
        || Clauses.anywhere(where, Volatility::varies)) {
      return false;
    }
    Set<SqlNode> filter = Clauses.identitySet();
    filter.addAll(TreeIndex.find(where, node -> true));
    filter.addAll(List.of(root, owner));
    return !Clauses.anywhere(root, node -> Nodes.isQuery(node) && !filter.contains(node))
        && (owner instanceof Select
            || resolution.needs().stream().map(Need::node).allMatch(filter::contains));
  }

  /** The table of a statement that fits. */
  static Relation table(Resolution resolution) {
    return Objects.requireNonNull(resolution.sources(owner(resolution.root())).get(0).relation());
  }

  static boolean hasSubquery(Resolution resolution) {
    SqlNode where = Clauses.where(owner(resolution.root()));
    return where != null && Clauses.anywhere(where, Nodes::isQuery);
  }

  private static SqlNode owner(SqlNode root) {
    return root instanceof Ordered ordered ? ordered.query : root;
  }

  /** Puts the keys in the filter's place. Null if the database can test all of it. */
  static @Nullable ChosenRows plan(Split split) throws SQLException {
    Analysis analysis = split.analysis;
    SqlNode owner = owner(analysis.tree.root());
    SqlNode where = Objects.requireNonNull(Clauses.where(owner));
    Source table = analysis.resolution.sources(owner).get(0);
    RowLock lock = RowLock.on(table, analysis);
    return lock == null || analysis.isNative(where)
        ? null
        : new ChosenRows(split, table, lock, where);
  }

  private ChosenRows(Split split, Source table, RowLock lock, SqlNode where) throws SQLException {
    this.split = split;
    this.analysis = split.analysis;
    this.table = table;
    this.lock = lock;
    List<SqlNode> decided = new ArrayList<>();
    List<SqlNode> computed = new ArrayList<>();
    for (SqlNode condition : Clauses.conjuncts(where)) {
      if (!analysis.isSeparable(condition)) {
        decided.add(condition);
        computed.add(condition);
      } else if (Clauses.anywhere(condition, Nodes::isQuery)) {
        decided.add(condition);
        narrowing.add(condition);
      } else {
        narrowing.add(condition);
      }
    }
    boolean paged =
        isPaged(analysis.tree.root()) || split.assumptions.ask(Circumstances::limitsRows);
    this.recheck = recheck(paged);
    // InnoDB waits for any locked row that it scans, but in an UPDATE only for one sought by key.
    boolean waits =
        analysis.has(Quirk.LOCKS_WHAT_IT_SCANS)
            && !paged
            && !lock.skips()
            && (!(table.owner() instanceof Update)
                || narrowing.stream()
                    .flatMap(condition -> analysis.outerReferences(condition).stream())
                    .map(analysis::column)
                    .anyMatch(Probe.primaryKey(table)::contains));
    this.probe =
        Probe.ofRowKeys(
            split, computed, false, new Probe.Rows(List.of(table.node()), narrowing, false));
    Scan scan = Objects.requireNonNull(probe.input.driver());
    this.version = version(decided);
    this.versionColumn =
        recheck == Recheck.TEST ? null : scan.select(split.fixed(() -> version), null, null, false);
    if (probe.group.tableScans() > 1) {
      probe.group.combine(false);
    }
    SqlText chosen = split.marker(new Hole.Found(probe));
    this.locking =
        switch (recheck) {
          case TEST -> scan.locking(chosen.plain(), lock.clause());
          case COMPARE -> split.locking(table, split.fixed(() -> version), List.of(chosen));
          case FAIL, SKIP -> null;
        };
    narrowing.removeIf(condition -> Clauses.contains(decided, condition));
    this.waiting = waits ? waiting() : null;
    decided.forEach(condition -> analysis.replace(condition, " (1=1) "));
    analysis.replace(computed.get(0), split.marker(new Hole.Chosen(probe)));
  }

  private static boolean isPaged(SqlNode root) {
    return (root instanceof Ordered query && query.pagingClause != null)
        || (root instanceof Update update && update.limit != null)
        || (root instanceof Delete delete && delete.limit != null);
  }

  private Recheck recheck(boolean paged) throws SQLException {
    Relation relation = Objects.requireNonNull(table.relation());
    if (lock.skips()) {
      return Recheck.SKIP;
    } else if ((paged && split.assumptions.ask(now -> now.conflicts() < 2))
        || (lock.deletes() && !split.assumptions.ask(now -> now.access(relation).locksRows()))) {
      return Recheck.FAIL;
    }
    return hasSubquery(analysis.resolution) ? Recheck.COMPARE : Recheck.TEST;
  }

  /** The checksum of a row's key and of the columns that decided it. */
  private String version(List<SqlNode> decided) throws SQLException {
    Set<Attribute> columns = new LinkedHashSet<>(Probe.primaryKey(table));
    for (SqlNode condition : decided) {
      analysis.outerReferences(condition).forEach(name -> columns.add(analysis.column(name)));
    }
    List<String> names = new ArrayList<>();
    for (Attribute column : columns) {
      names.add(new SqlText(analysis).column(column).plain());
    }
    return analysis.concurrency().checksum(names);
  }

  List<Step> steps() throws SQLException {
    List<Step> steps = new ArrayList<>(probe.steps());
    if (locking != null) {
      steps.add(new Step(Step.Purpose.LOCK, locking));
    }
    return steps;
  }

  /** It matches no row, so at READ COMMITTED it keeps only the locks that it had to wait for. */
  private Piece waiting() throws SQLException {
    List<SqlText> conditions = new ArrayList<>();
    narrowing.forEach(condition -> conditions.add(new SqlText(analysis).enclosed(condition)));
    conditions.add(new SqlText(analysis).add("RAND() < 0"));
    return split.locking(table, new SqlText(analysis).add("1"), conditions);
  }
}
