package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.compute.plan.Operator.FilterNode;
import io.formlock.jdbc.compute.plan.Operator.WindowNode;
import io.formlock.jdbc.compute.plan.QueryNode.Role;
import io.formlock.jdbc.compute.plan.QueryNode.SelectNode;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Plans a select that the JVM finishes. The database is left each leading clause that it can do.
 */
final class SelectPlanner {
  private final Scope scope;
  private final Analysis analysis;
  private final Select select;
  private final @Nullable Ordered ordered;

  SelectPlanner(Scope scope, Select select, @Nullable Ordered ordered) {
    this.scope = scope;
    this.analysis = scope.analysis;
    this.select = select;
    this.ordered = ordered;
  }

  /** ORDER BY and paging around a query that is not a select. */
  static SelectNode around(Scope scope, QueryNode inner, Ordered ordered, boolean stable)
      throws SQLException {
    List<Attribute> outputs = scope.analysis.resolution.outputs(ordered);
    Paging paging = new Paging(scope, ordered, null);
    if (ordered.lockingClause != null) {
      throw scope.analysis.unsupported("locking the rows of a set operation");
    }
    Map<Attribute, Symbol> passed = new HashMap<>();
    for (int i = 0; i < outputs.size(); i++) {
      passed.put(outputs.get(i), inner.symbols().get(i));
    }
    scope.made.putAll(passed);
    paging.require(null, false);
    return new SelectNode(
        scope,
        inner,
        null,
        outputs,
        Map.copyOf(passed),
        paging,
        Symbol.fresh(outputs.size()),
        Role.READ,
        stable);
  }

  SelectNode plan(Role role, boolean stable) throws SQLException {
    List<Attribute> outputs = analysis.resolution.outputs(select);
    Paging paging = new Paging(scope, ordered, select);
    if (select.into != null
        || outputs.stream().anyMatch(Attribute::isUnknown)
        || analysis.tree.tokens(select).stream()
            .anyMatch(token -> token.is("SQL_CALC_FOUND_ROWS"))) {
      throw analysis.unsupported("INTO, SQL_CALC_FOUND_ROWS or a * whose columns are not known");
    }
    scope.namedWindows = select.getWindowList();
    Operator rows =
        new FromSplitter(scope).split(Clauses.from(select), Clauses.conjuncts(select.getWhere()));
    List<SqlNode> having = new ArrayList<>(Clauses.conjuncts(select.getHaving()));
    List<SqlNode> aggregates = calls(Clauses::isAggregate);
    if (select.getGroup() != null || !aggregates.isEmpty()) {
      rows = new GroupingPlanner(scope, select).plan(rows, aggregates, having, expressions());
    }
    List<SqlNode> windows = calls(Clauses::isWindowed);
    scope.pushesWindows =
        rows instanceof Scan
            && having.isEmpty()
            && windows.stream().noneMatch(TreeIndex::namesWindow);
    rows = filtered(rows, having);
    Map<Attribute, Symbol> passed = new HashMap<>();
    for (Attribute output : outputs) {
      if (output.expression() == null) {
        passed.put(output, scope.column(output));
      } else if (rows instanceof Scan || !analysis.dependencies(output.expression()).isEmpty()) {
        scope.requireWhole(output.expression());
      } else {
        scope.require(output.expression());
      }
    }
    for (SqlNode key : select.distinctOn) {
      scope.require(key);
    }
    List<SqlNode> qualify = Clauses.conjuncts(select.getQualify());
    boolean inOrder =
        !select.isDistinct()
            && select.distinctOn.isEmpty()
            && (windows.isEmpty()
                || (scope.pushesWindows && windows.stream().allMatch(analysis::isSeparable)));
    Operator source = unfiltered(rows);
    paging.require(
        source instanceof Scan scan && inOrder ? scan : null,
        rows instanceof Scan && qualify.isEmpty());
    for (SqlNode condition : qualify) {
      scope.require(condition);
    }
    rows = filtered(scope.windows().isEmpty() ? rows : new WindowNode(scope, rows), qualify);
    if (ordered != null && ordered.lockingClause != null) {
      lock(ordered.lockingClause, source, paging.cutsInJvm() || !(rows instanceof Scan));
    }
    return new SelectNode(
        scope,
        rows,
        select,
        outputs,
        Map.copyOf(passed),
        paging,
        Symbol.fresh(outputs.size()),
        role,
        stable);
  }

  private static Operator unfiltered(Operator rows) {
    return rows instanceof FilterNode filter ? filter.input() : rows;
  }

  private List<SqlNode> expressions() {
    List<SqlNode> all = new ArrayList<>(select.getSelectList());
    all.addAll(Clauses.conjuncts(select.getHaving()));
    all.addAll(Clauses.conjuncts(select.getQualify()));
    all.addAll(select.getWindowList());
    all.addAll(ordered == null ? List.of() : ordered.orderList);
    return all;
  }

  private List<SqlNode> calls(Predicate<SqlNode> kind) {
    return expressions().stream().flatMap(each -> TreeIndex.own(each, kind).stream()).toList();
  }

  private Operator filtered(Operator input, List<SqlNode> conditions) throws SQLException {
    for (SqlNode condition : conditions) {
      scope.require(condition);
    }
    return conditions.isEmpty() ? input : new FilterNode(scope, input, List.copyOf(conditions));
  }

  /** Locks every row that the scan reads, which can be more than a page returns. */
  private void lock(SqlParserPos clause, Operator source, boolean dropsRows) throws SQLException {
    boolean skips = analysis.tokens(clause).stream().anyMatch(word -> word.is("SKIP"));
    if (!(source instanceof Scan scan) || (skips && dropsRows)) {
      throw analysis.unsupported(
          "this locking clause, which would lock rows that are not returned");
    }
    scan.lock(new SqlText(analysis).add(" ").add(clause));
  }

  /**
   * The name by which a query's scan knows an output, if testing that there gives the same rows as
   * testing the output; else null.
   */
  static @Nullable String scannedName(QueryNode query, int index) throws SQLException {
    if (!(query instanceof SelectNode node)) {
      return null;
    }
    Analysis analysis = node.scope().analysis;
    Select select = node.select();
    Attribute output = node.outputs().get(index);
    Attribute column =
        output.expression() == null
            ? output.origin()
            : analysis.resolution.reference(output.expression());
    boolean rowForRow =
        select != null
            && select.top == null
            && select.distinctOn.isEmpty()
            && node.scope().groupedBy == null
            && !node.paging().isPaged()
            && !Clauses.anywhere(select, Clauses::isWindowed);
    return rowForRow
            && column != null
            && unfiltered(node.input()) instanceof Scan scan
            && scan.sources.contains(column.source())
        ? new SqlText(analysis).column(column).plain()
        : null;
  }
}
