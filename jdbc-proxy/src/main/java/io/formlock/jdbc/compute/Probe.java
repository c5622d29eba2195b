package io.formlock.jdbc.compute;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.Logic;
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
final class Probe {
  /** Past this many values, a query is better finished in the JVM than sent the set. */
  private static final int LARGE_SET = 20_000;

  /**
   * Where the values are looked for.
   *
   * @param withNulls whether the statement can also meet a row of NULLs that is not among these
   */
  record Rows(List<SqlNode> from, List<SqlNode> narrowing, boolean withNulls) {}

  /** Looks at the current row. */
  interface Watcher {
    void see(Budget budget) throws SQLException;
  }

  final Job job;
  private final Split split;
  private final List<SqlNode> conditions;
  private final boolean negated;
  private final Rows rows;
  private final Scope scope;
  private final Feed feed;
  private final List<Leaf> keys = new ArrayList<>();
  private ValueSet found;
  private Watcher ofRows = budget -> {};
  private Watcher ofMatches = budget -> {};
  private boolean byRowKey;
  private boolean hasRun;
  private boolean constant;
  private String sql;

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
    this.conditions = conditions;
    this.negated = negated;
    this.rows = rows;
    this.job = new Job(split);
    Analysis analysis = split.analysis;
    if (conditions.stream().anyMatch(each -> Clauses.anywhere(each, Volatility::varies))
        || (rows.withNulls() && rows.from().size() > 1)) {
      throw analysis.unsupported(
          "a condition that is random, or that spans an outer join, in a write");
    }
    this.scope = new Scope(job, analysis, null);
    List<SqlNode> conjuncts = new ArrayList<>(rows.narrowing());
    // As one of the conjuncts, a condition across two tables lets them be joined by hashing.
    conditions.stream()
        .filter(each -> !negated && analysis.dependencies(each).size() > 1)
        .forEach(conjuncts::add);
    this.feed = new FromSplitter(scope).split(rows.from(), conjuncts);
    for (SqlNode condition : conditions) {
      scope.require(condition);
    }
    for (Attribute column : columns) {
      if (!(scope.column(column) instanceof Leaf leaf)) {
        throw analysis.unsupported(
            "a condition on a column of VALUES or of a computed subquery, in a write");
      }
      keys.add(leaf);
    }
    // A checksum leaves out an expression that reads a clock, so it needs the columns behind it.
    for (SqlNode condition : conditions) {
      if (!Volatility.isRepeatable(condition, analysis)) {
        for (SqlNode name : analysis.outerReferences(condition)) {
          scope.column(analysis.column(name));
        }
      }
    }
    this.found = new ValueSet(analysis, keys, texts);
    this.sql =
        "("
            + (negated ? "NOT " : "")
            + (texts.isEmpty()
                ? "<true or false>"
                : String.join(", ", texts) + " IN (<the values found>)")
            + ")";
  }

  /** Finds the rows of one table by their primary key. */
  static Probe ofRowKeys(Split split, List<SqlNode> conditions, boolean negated, Rows rows)
      throws SQLException {
    Analysis analysis = split.analysis;
    Source source = rows.from().size() == 1 ? analysis.source(rows.from().get(0)) : null;
    if (source == null || !hasRowKey(source)) {
      throw Errors.refused(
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

  Rows rows() {
    return rows;
  }

  /** The scan that streams. */
  @Nullable Scan driver() {
    return feed.driver();
  }

  ValueSet emptySet() {
    return found.emptyCopy();
  }

  void onRow(Watcher watcher) {
    ofRows = watcher;
  }

  void onMatch(Watcher watcher) {
    ofMatches = watcher;
  }

  boolean hasRun() {
    return hasRun;
  }

  /** Whether it needed no rows for its answer. */
  boolean isConstant() {
    return constant;
  }

  int foundCount() {
    return found.size();
  }

  /** What stands in the condition's place; before {@link #run}, a description of that. */
  String sql() {
    return sql;
  }

  List<Step> steps() throws SQLException {
    Step.Purpose purpose =
        keys.stream().allMatch(Leaf::isProtected)
            ? Step.Purpose.FIND_CIPHERTEXTS
            : Step.Purpose.FIND_KEYS;
    return job.pieces().stream().map(piece -> new Step(purpose, piece)).toList();
  }

  void run(Execution execution) throws SQLException {
    execution.budget.release(found.held());
    found = found.emptyCopy();
    job.run(
        execution,
        feed.driver(),
        () -> {
          feed.bind();
          Expr truth = Filter.compile(scope, conditions);
          Expr wanted = negated ? Logic.not(truth) : truth;
          keys.forEach(Leaf::use);
          String members;
          constant = wanted.constant() && split.chosen == null;
          if (constant) {
            members = wanted.isTrue() ? "(1=1)" : "(1=0)";
          } else {
            collect(wanted, execution.budget);
            members = found.sql();
          }
          if (found.isEmpty() && !wanted.constant() && mustNotFold()) {
            members = found.never();
          }
          sql = negated ? "(NOT " + members + ")" : members;
        });
    hasRun = true;
  }

  /**
   * A condition that is plainly false changes more than the rows: H2 takes a CASE's type from the
   * branches that are left, and MariaDB answers RETURNING with a count.
   */
  private boolean mustNotFold() {
    Analysis analysis = split.analysis;
    return analysis.enclosing(
                conditions.get(0), node -> node instanceof SqlCase || node instanceof FunctionCall)
            != null
        || (analysis.has(Quirk.COUNTS_IMPOSSIBLE_RETURNING) && analysis.mentions("RETURNING"));
  }

  private void collect(Expr wanted, Budget budget) throws SQLException {
    Feed.Sink sink =
        () -> {
          ofRows.see(budget);
          if (wanted.isTrue()) {
            found.addCurrent(budget);
            ofMatches.see(budget);
            if (split.hasAlternative && found.size() > LARGE_SET) {
              throw split.analysis.unsupported(
                  "a condition that over "
                      + LARGE_SET
                      + " different values satisfy, in this place");
            }
          }
          return true;
        };
    feed.run(sink);
    if (rows.withNulls()) {
      Slot.clear(feed.slots());
      sink.accept();
    }
  }
}
