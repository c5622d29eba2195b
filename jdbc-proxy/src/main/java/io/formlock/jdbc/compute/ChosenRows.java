package io.formlock.jdbc.compute;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Need;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.tree.Delete;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import io.formlock.jdbc.sql.tree.Update;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * An UPDATE, DELETE or locking read of one table at READ COMMITTED, done as a database does it:
 * choose the rows in one snapshot, lock them, and test again those that have changed. The statement
 * then names them by their primary key, so other rows can change all the while.
 */
final class ChosenRows {
  /** How a chosen row is known to satisfy the filter still. */
  private enum Recheck {
    /** Lock it, and test it again. */
    TEST,
    /** Lock it, and see that it is unchanged. A subquery's snapshot cannot be had again. */
    COMPARE,
    /** The statement fails if it has changed. For one that locks only a page, or cannot lock. */
    FAIL,
    /** The statement passes over it if it has changed, as it might have while that was locked. */
    SKIP
  }

  private final Split split;
  private final Analysis analysis;
  private final Source table;
  private final RowLock lock;
  private final Recheck recheck;
  private final Probe probe;
  private final Scan scan;
  private final List<SqlNode> narrowing = new ArrayList<>();
  private final String version;
  private final Set<Long> versions = new HashSet<>();
  private final boolean waits;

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
    filter.addAll(Clauses.find(where, node -> true));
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
    boolean paged = isPaged(analysis.tree.root()) || split.circumstances.limitsRows();
    this.recheck = recheck(paged);
    // InnoDB waits for any locked row that it scans, but in an UPDATE only for one sought by key.
    this.waits =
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
    this.scan = Objects.requireNonNull(probe.driver());
    this.version = version(decided);
    if (recheck != Recheck.TEST) {
      Leaf leaf = scan.select(split.marker(() -> version), null, null, false);
      probe.onMatch(
          budget -> {
            budget.hold(4 * Budget.size(leaf.value));
            versions.add((Long) leaf.value);
          });
    }
    if (probe.job.tableScans() > 1) {
      probe.job.combine(false);
    }
    narrowing.removeIf(condition -> Clauses.contains(decided, condition));
    decided.forEach(condition -> analysis.replace(condition, " (1=1) "));
    analysis.replace(computed.get(0), split.marker(this::sql));
  }

  private static boolean isPaged(SqlNode root) {
    return (root instanceof Ordered query && query.pagingClause != null)
        || (root instanceof Update update && update.limit != null)
        || (root instanceof Delete delete && delete.limit != null);
  }

  private Recheck recheck(boolean paged) throws SQLException {
    if (lock.skips()) {
      return Recheck.SKIP;
    } else if ((paged && split.circumstances.conflicts() < 2)
        || (lock.deletes()
            && !split.circumstances.access(Objects.requireNonNull(table.relation())).locksRows())) {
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

  boolean mayFail() {
    return recheck == Recheck.FAIL;
  }

  private String sql() {
    if (recheck == Recheck.TEST || recheck == Recheck.COMPARE || versions.isEmpty()) {
      return probe.sql();
    }
    String unchanged =
        versions.stream()
            .map(String::valueOf)
            .collect(Collectors.joining(",", version + " IN (", ")"));
    return recheck == Recheck.SKIP
        ? "(%s AND %s)".formatted(probe.sql(), unchanged)
        : "(%s AND CASE WHEN %s THEN TRUE WHEN %1$s THEN %s ELSE FALSE END)"
            .formatted(probe.sql(), unchanged, analysis.concurrency().failure());
  }

  void run(Execution execution) throws SQLException {
    if (waits) {
      execution.read(waiting(), row -> {});
    }
    probe.run(execution);
    int chosen = probe.foundCount();
    if (chosen == 0 || recheck == Recheck.FAIL || recheck == Recheck.SKIP) {
      return;
    }
    List<Boolean> unspoilt = new ArrayList<>();
    if (recheck == Recheck.TEST) {
      narrowToChosen();
      probe.onRow(budget -> unspoilt.add(true));
      probe.run(execution);
    } else {
      execution.read(comparing(), row -> unspoilt.add(versions.contains(row.getLong(1))));
    }
    // A row that has gone may have another key now. Rows can keep going, so that is tried twice.
    if (unspoilt.contains(false)
        || (unspoilt.size() < chosen && split.circumstances.conflicts() < 2)) {
      throw new RowsChanged(); // The locks stay, so these rows hold still for the next try.
    }
  }

  List<Step> steps() throws SQLException {
    List<Step> steps = new ArrayList<>(probe.steps());
    if (recheck == Recheck.TEST) {
      narrowToChosen();
      steps.add(new Step(Step.Purpose.LOCK, scan.piece()));
    } else if (recheck == Recheck.COMPARE) {
      steps.add(new Step(Step.Purpose.LOCK, comparing()));
    }
    return steps;
  }

  private void narrowToChosen() {
    String chosen = probe.sql();
    scan.narrow(split.marker(() -> chosen));
    scan.lock(new SqlText(analysis).add(lock.clause()));
  }

  private Piece comparing() throws SQLException {
    return split.locking(table, split.marker(() -> version), List.of(split.marker(probe::sql)));
  }

  /** It matches no row, so at READ COMMITTED it keeps only the locks that it had to wait for. */
  private Piece waiting() throws SQLException {
    List<SqlText> conditions = new ArrayList<>();
    narrowing.forEach(condition -> conditions.add(new SqlText(analysis).enclosed(condition)));
    conditions.add(new SqlText(analysis).add("RAND() < 0"));
    return split.locking(table, new SqlText(analysis).add("1"), conditions);
  }
}
