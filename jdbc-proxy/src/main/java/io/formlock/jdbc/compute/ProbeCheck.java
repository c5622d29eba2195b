package io.formlock.jdbc.compute;

import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.tree.Insert;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.TableRef;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Makes a statement fail, having done nothing, if it meets a row that its probe did not judge.
 *
 * <p>A checksum shows that the probe's rows are the same in the statement's snapshot. But a write
 * or a locking read can also meet rows that are newer than its snapshot. So either it is sent all
 * the values that the probe saw, and fails on any other, or the probe's rows are locked first.
 */
final class ProbeCheck {
  /** Past this many values, locking the rows costs less than sending them. */
  private static final int FEW_VALUES = 5_000;

  private final Split split;
  private final Analysis analysis;
  private final SqlNode condition;
  private final Probe probe;
  private final Probe.Rows rows;
  private final CombinedRead read;
  private final List<Source> lockable;
  private @Nullable ValueSet seen;

  ProbeCheck(Split split, SqlNode condition, Probe probe) throws SQLException {
    this.split = split;
    this.analysis = split.analysis;
    this.condition = condition;
    this.probe = probe;
    this.rows = probe.rows();
    this.read = probe.job.combine(true);
    boolean needsValues = needsValues(split, condition);
    this.lockable = needsValues ? List.of() : rechecked(split, condition);
    boolean unjoined =
        rows.from().stream()
            .allMatch(item -> analysis.dependencies(condition).contains(analysis.source(item)));
    if (needsValues && probe.isByRowKey() && !split.consistency().locks()) {
      throw analysis.unsupported("this condition without the right to lock rows; grant UPDATE");
    } else if (needsValues || (unjoined && !probe.isByRowKey() && !lockable.isEmpty())) {
      seen = probe.emptySet();
      probe.onRow(this::see);
    }
  }

  /** Whether locks cannot serve. The probe must then read its tables without joining them. */
  static boolean needsValues(Split split, SqlNode condition) throws SQLException {
    Analysis analysis = split.analysis;
    if (skipsUnlocked(split)) {
      return true;
    } else if (split.consistency() == Consistency.LOCKS_AND_CHECKS) {
      // InnoDB reads the source of an INSERT from a snapshot.
      return !(analysis.tree.root() instanceof Insert) && !onlyAddsRows(condition, analysis);
    }
    for (Source source : rechecked(split, condition)) {
      Relation table = source.relation();
      if (Objects.requireNonNull(RowLock.on(source, analysis)).deletes()
          && table != null
          && !split.circumstances.access(table).locksRows()) {
        return true;
      }
    }
    return false;
  }

  /** Whether this is a first try at SKIP LOCKED, whose probe may read an old snapshot. */
  private static boolean skipsUnlocked(Split split) throws SQLException {
    return split.consistency().locks()
        && split.circumstances.conflicts() == 0
        && split.analysis.mentions("SKIP");
  }

  /** The tables whose rows the database tests again if they change before it has locked them. */
  private static List<Source> rechecked(Split split, SqlNode condition) throws SQLException {
    return split.consistency() != Consistency.CHECKS
        ? List.of()
        : split.analysis.dependencies(condition).stream()
            .filter(
                source -> {
                  RowLock lock = RowLock.on(source, split.analysis);
                  return lock != null && !lock.skips();
                })
            .toList();
  }

  /**
   * Whether a new row that the condition passes over is merely missed, as InnoDB can miss one at
   * READ COMMITTED. Under NOT EXISTS, say, it would have the statement change other rows.
   */
  private static boolean onlyAddsRows(SqlNode condition, Analysis analysis) {
    boolean inCondition = true;
    for (SqlNode node = condition; analysis.parent(node) != null; ) {
      SqlNode parent = Objects.requireNonNull(analysis.parent(node));
      inCondition &= Clauses.isConnective(parent);
      boolean growsWithIt =
          switch (parent.getKind()) {
            case AND, OR, EXISTS, IN, SOME, UNION, INTERSECT -> true;
            case NOT -> inCondition; // The probe then finds the values that make it false.
            case SELECT, UPDATE, DELETE ->
                (Clauses.same(node, Clauses.where(parent))
                        || Clauses.contains(Clauses.from(parent), node))
                    && !Clauses.anywhere(
                        parent, each -> Clauses.isAggregate(each) || Clauses.isWindowed(each));
            case JOIN -> !FromSplitter.isOuter((SqlJoin) parent);
            default -> parent instanceof TableRef || parent instanceof Ordered;
          };
      if (!growsWithIt) {
        return false;
      }
      node = parent;
    }
    return true;
  }

  private void see(Budget budget) throws SQLException {
    if (seen != null) {
      seen.addCurrent(budget);
      boolean many = seen.size() > FEW_VALUES || seen.held() > budget.limit() / 8;
      if (many && skipsUnlocked(split)) {
        throw new RowsChanged(); // The next try locks the rows instead.
      } else if (many && !lockable.isEmpty()) {
        budget.release(seen.held());
        seen = null;
      }
    }
  }

  /** What stands in the condition's place. */
  SqlText sql() throws SQLException {
    SqlText failure = split.marker(analysis.concurrency()::failure);
    SqlText test = split.marker(probe::sql);
    if (seen != null) {
      List<SqlText> narrowing = new ArrayList<>(List.of(new SqlText(analysis).add("1=1")));
      rows.narrowing().forEach(each -> narrowing.add(new SqlText(analysis).enclosed(each)));
      test =
          new SqlText(analysis)
              .add(" CASE WHEN")
              .add(split.marker(this::seenSql))
              .add("THEN")
              .add(test)
              .clause("WHEN ", " AND ", narrowing)
              .add(" THEN")
              .add(failure)
              .add("END ");
    }
    return new SqlText(analysis)
        .add(" (CASE WHEN ")
        .add(read.currentSum())
        .add(" =")
        .add(split.marker(() -> probe.hasRun() ? "(" + read.sum() + ")" : "<their checksum>"))
        .add("THEN")
        .add(test)
        .add("ELSE")
        .add(failure)
        .add("END) ");
  }

  private String seenSql() {
    if (!probe.hasRun()) {
      return "(<it has one of the values read>)";
    }
    return seen == null || probe.isConstant() ? "(1=1)" : seen.sql();
  }

  void run(Execution execution) throws SQLException {
    if (split.circumstances.conflicts() > 0) {
      lock(execution, false); // Otherwise a row that keeps changing would spoil every try.
    }
    probe.run(execution);
    if (seen == null) {
      lock(execution, true);
    }
  }

  private void lock(Execution execution, boolean probed) throws SQLException {
    for (Source source : lockable) {
      Set<Source> alone = Set.of(source);
      List<SqlText> conditions = new ArrayList<>();
      rows.narrowing().stream()
          .filter(each -> alone.containsAll(analysis.dependencies(each)))
          .forEach(each -> conditions.add(new SqlText(analysis).enclosed(each)));
      // A row that fails a part of the filter is never locked, and so never tested again.
      if (probed
          && alone.equals(analysis.dependencies(condition))
          && Clauses.contains(
              Clauses.conjuncts(Clauses.where(source.owner())),
              Clauses.conjuncts(condition).get(0))) {
        conditions.add(split.marker(probe::sql));
      }
      execution.read(split.locking(source, new SqlText(analysis).add("1"), conditions), row -> {});
    }
  }
}
