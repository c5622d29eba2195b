package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.error.NotComputable;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.tree.FunctionCall;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlCase;
import org.jspecify.annotations.Nullable;

/** Finds the stored values for which one condition is true, or for which it is false. */
public final class Probe {
  /**
   * Where the values are looked for.
   *
   * @param withNulls whether the statement can also meet a row of NULLs that is not among these
   */
  record Rows(List<SqlNode> from, List<SqlNode> narrowing, boolean withNulls) {}

  public final ScanGroup group;
  public final Scope scope;
  public final Operator input;
  public final List<SqlNode> conditions;
  public final boolean negated;

  /** The columns whose values are found, and how the statement spells each. */
  public final List<ScanColumn> keys;

  public final List<String> names;
  final Rows rows;
  private final Split split;
  private boolean byRowKey;
  private @Nullable ProbeCheck check;

  /**
   * Takes conditions that must all hold, the columns whose values are found, and how the statement
   * spells each.
   */
  Probe(
      Split split,
      List<SqlNode> conditions,
      boolean negated,
      List<Attribute> columns,
      List<String> texts,
      Rows rows)
      throws SQLException {
    this.split = split;
    this.conditions = List.copyOf(conditions);
    this.names = List.copyOf(texts);
    this.negated = negated;
    this.rows = rows;
    this.group = new ScanGroup(split);
    Analysis analysis = split.analysis;
    if (conditions.stream().anyMatch(each -> Clauses.anywhere(each, Volatility::varies))
        || (rows.withNulls() && rows.from().size() > 1)) {
      throw analysis.unsupported(
          "a condition that is random, or that spans an outer join, in a write");
    }
    this.scope = new Scope(group, analysis, null);
    List<SqlNode> conjuncts = new ArrayList<>(rows.narrowing());
    // As one of the conjuncts, a condition across two tables lets them be joined by hashing.
    conditions.stream()
        .filter(each -> !negated && analysis.dependencies(each).size() > 1)
        .forEach(conjuncts::add);
    this.input = new FromSplitter(scope).split(rows.from(), conjuncts);
    for (SqlNode condition : conditions) {
      scope.require(condition);
    }
    List<ScanColumn> found = new ArrayList<>();
    for (Attribute column : columns) {
      if (!(scope.column(column) instanceof ScanColumn key)) {
        throw analysis.unsupported(
            "a condition on a column of VALUES or of a computed subquery, in a write");
      }
      found.add(key);
    }
    // A checksum leaves out an expression that reads a clock, so it needs the columns behind it.
    for (SqlNode condition : conditions) {
      if (!Volatility.isRepeatable(condition, analysis)) {
        for (SqlNode name : analysis.outerReferences(condition)) {
          scope.column(analysis.column(name));
        }
      }
    }
    this.keys = List.copyOf(found);
  }

  /** Finds the rows of one table by their primary key. */
  static Probe ofRowKeys(Split split, List<SqlNode> conditions, boolean negated, Rows rows)
      throws SQLException {
    Analysis analysis = split.analysis;
    Source source = rows.from().size() == 1 ? analysis.source(rows.from().get(0)) : null;
    if (source == null || !hasRowKey(source)) {
      throw new NotComputable(
          analysis.protectedColumn()
              + " is encrypted, and this write would show the server which of its values go with"
              + " those of an unprotected column",
          "Test one table that has a primary key, with IN or EXISTS for any other; or select the"
              + " keys first, and write by key.");
    }
    List<Attribute> columns = primaryKey(source);
    List<String> texts = new ArrayList<>();
    for (Attribute column : columns) {
      texts.add(new SqlText(analysis).column(column).plain());
    }
    Probe probe = new Probe(split, conditions, negated, columns, texts, rows);
    probe.byRowKey = true;
    return probe;
  }

  /** A table's primary key tells the rows of its partitions apart, but not those of its heirs. */
  static boolean hasRowKey(Source source) {
    Relation table = source.relation();
    return table != null
        && !primaryKey(source).isEmpty()
        && (table.descendants().isEmpty() || table.has(Relation.Trait.PARTITIONED));
  }

  static List<Attribute> primaryKey(Source source) {
    List<String> key = Objects.requireNonNull(source.relation()).primaryKey();
    return source.attributes().stream()
        .filter(each -> each.column() != null && key.contains(each.column().name()))
        .toList();
  }

  /** Whether what it finds names rows, and so says nothing of a row that has changed since. */
  boolean isByRowKey() {
    return byRowKey;
  }

  /** How the statement makes sure of what was found; null if a snapshot or locks do. */
  public @Nullable ProbeCheck check() {
    return check;
  }

  void checkBy(ProbeCheck made) {
    check = made;
  }

  /** Whether the statement can also meet a row of NULLs that the probe does not. */
  public boolean meetsNulls() {
    return rows.withNulls();
  }

  List<Step> steps() throws SQLException {
    Step.Purpose purpose =
        keys.stream().allMatch(key -> key.isProtected)
            ? Step.Purpose.FIND_CIPHERTEXTS
            : Step.Purpose.FIND_KEYS;
    return group.pieces().stream().map(piece -> new Step(purpose, piece)).toList();
  }

  /**
   * A condition that is plainly false changes more than the rows: H2 takes a CASE's type from the
   * branches that are left, and MariaDB answers RETURNING with a count.
   */
  public boolean mustNotFold() {
    Analysis analysis = split.analysis;
    return analysis.enclosing(
                conditions.get(0), node -> node instanceof SqlCase || node instanceof FunctionCall)
            != null
        || (analysis.has(Quirk.COUNTS_IMPOSSIBLE_RETURNING) && analysis.mentions("RETURNING"));
  }
}
