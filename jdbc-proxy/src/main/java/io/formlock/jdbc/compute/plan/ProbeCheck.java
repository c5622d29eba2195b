package io.formlock.jdbc.compute.plan;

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

/**
 * Makes a statement fail, having done nothing, if it meets a row that its probe did not judge.
 *
 * <p>A checksum shows that the probe's rows are the same in the statement's snapshot. But a write
 * or a locking read can also meet rows that are newer than its snapshot. So either it is sent all
 * the values that the probe saw, and fails on any other, or the probe's rows are locked first.
 */
public final class ProbeCheck {
  /** Whether the statement is sent all the values that the probe saw. */
  public enum Values {
    NONE,
    /** If they are few. Otherwise the rows are locked. */
    IF_FEW,
    /** If they are few. Otherwise the statement starts again. */
    IF_FEW_OR_RETRY,
    ALL
  }

  public final Values values;

  /** Queries that lock the probe's rows before it reads them, on a later try. */
  public final List<Piece> locksBefore;

  /** Queries that lock them afterwards, if the values are not sent. */
  public final List<Piece> locksAfter;

  private final Split split;
  private final Analysis analysis;
  private final SqlNode condition;
  private final Probe probe;
  private final Probe.Rows rows;
  private final CombinedScan read;
  private final List<Source> lockable;

  ProbeCheck(Split split, SqlNode condition, Probe probe) throws SQLException {
    this.split = split;
    this.analysis = split.analysis;
    this.condition = condition;
    this.probe = probe;
    this.rows = probe.rows;
    this.read = probe.group.combine(true);
    boolean needsValues = needsValues(split, condition);
    this.lockable = needsValues ? List.of() : rechecked(split, condition);
    boolean unjoined =
        rows.from().stream()
            .allMatch(item -> analysis.dependencies(condition).contains(analysis.source(item)));
    if (needsValues && probe.isByRowKey() && !split.consistency().locks()) {
      throw analysis.unsupported("this condition without the right to lock rows; grant UPDATE");
    } else if (needsValues) {
      this.values = skipsUnlocked(split) ? Values.IF_FEW_OR_RETRY : Values.ALL;
    } else {
      boolean serve = unjoined && !probe.isByRowKey() && !lockable.isEmpty();
      this.values = serve ? Values.IF_FEW : Values.NONE;
    }
    // Otherwise a row that keeps changing would spoil every try.
    this.locksBefore = split.assumptions.isFirstTry() ? List.of() : locks(false);
    this.locksAfter = locks(true);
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
          && !split.assumptions.ask(now -> now.access(table).locksRows())) {
        return true;
      }
    }
    return false;
  }

  /** Whether this is a first try at SKIP LOCKED, whose probe may read an old snapshot. */
  private static boolean skipsUnlocked(Split split) throws SQLException {
    return split.consistency().locks()
        && split.assumptions.isFirstTry()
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

  /** What stands in the condition's place. */
  SqlText sql() throws SQLException {
    SqlText failure = split.fixed(analysis.concurrency()::failure);
    SqlText test = split.marker(new Hole.Found(probe));
    if (values != Values.NONE) {
      List<SqlText> narrowing = new ArrayList<>(List.of(new SqlText(analysis).add("1=1")));
      rows.narrowing().forEach(each -> narrowing.add(new SqlText(analysis).enclosed(each)));
      test =
          new SqlText(analysis)
              .add(" CASE WHEN")
              .add(split.marker(new Hole.Seen(probe)))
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
        .add(split.marker(new Hole.Sum(probe)))
        .add("THEN")
        .add(test)
        .add("ELSE")
        .add(failure)
        .add("END) ");
  }

  private List<Piece> locks(boolean probed) throws SQLException {
    List<Piece> locks = new ArrayList<>();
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
        conditions.add(split.marker(new Hole.Found(probe)));
      }
      locks.add(split.locking(source, new SqlText(analysis).add("1"), conditions));
    }
    return List.copyOf(locks);
  }
}
