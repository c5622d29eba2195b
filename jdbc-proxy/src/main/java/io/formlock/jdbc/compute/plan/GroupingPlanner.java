package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Leaves GROUP BY to the database if it has the rows and can do every aggregate. */
final class GroupingPlanner {
  private final Scope scope;
  private final Analysis analysis;
  private final Select select;

  /** The expressions that the items of GROUP BY stand for. */
  private final List<SqlNode> keys = new ArrayList<>();

  private final List<Symbol> ungrouped = new ArrayList<>();

  GroupingPlanner(Scope scope, Select select) {
    this.scope = scope;
    this.analysis = scope.analysis;
    this.select = select;
    for (SqlNode key : Clauses.orEmpty(select.getGroup())) {
      Attribute item = analysis.selectItem(key);
      keys.add(item == null || item.expression() == null ? key : item.expression());
    }
  }

  /**
   * The groups of some rows.
   *
   * @param having loses the conditions that the database takes on
   * @param expressions all that the select works out for each group
   */
  Operator plan(
      Operator input, List<SqlNode> aggregates, List<SqlNode> having, List<SqlNode> expressions)
      throws SQLException {
    List<SqlNode> items = Clauses.orEmpty(select.getGroup());
    if (input instanceof Scan scan
        && items.stream().allMatch(analysis::isSeparable)
        && keys.stream().noneMatch(analysis::isFolded)
        && Stream.concat(keys.stream(), aggregates.stream())
            .allMatch(
                node ->
                    analysis.isSeparable(node)
                        && scan.sources.containsAll(analysis.dependencies(node))
                        && TreeIndex.own(node, part -> analysis.selectItem(part) != null)
                            .isEmpty())) {
      scope.groupedBy = keys;
      scan.tail.clause(
          " GROUP BY ", ", ", keys.stream().map(key -> new SqlText(analysis).add(key)).toList());
      scan.tail.add(select.rollup ? " WITH ROLLUP" : "");
      List<SqlNode> sent =
          having.stream()
              .filter(
                  condition ->
                      scope.scanFor(condition) != null && !namesBareColumn(condition, analysis))
              .toList();
      scan.tail.clause(
          " HAVING ",
          " AND ",
          sent.stream().map(condition -> new SqlText(analysis).enclosed(condition)).toList());
      having.removeIf(condition -> Clauses.contains(sent, condition));
      // Without an aggregate among its columns, the scan would not be one of groups.
      scope.require(aggregates.isEmpty() ? keys.get(0) : aggregates.get(0));
      return input;
    }
    if (Clauses.rollsUp(select)) {
      throw analysis.unsupported("ROLLUP, CUBE or grouping sets");
    }
    for (SqlNode item : items) {
      scope.require(item);
    }
    return new Operator.AggregateNode(
        scope, analysis.has(Quirk.CHECKS_GROUPS_LATE) ? checked(input, expressions) : input, items);
  }

  private static boolean namesBareColumn(SqlNode condition, Analysis analysis) {
    return analysis.has(Quirk.HAVING_SEES_ONLY_OUTPUTS)
        && TreeIndex.own(
                condition,
                node -> Clauses.isAggregate(node) || analysis.resolution.reference(node) != null)
            .stream()
            .anyMatch(SqlIdentifier.class::isInstance);
  }

  private Operator checked(Operator input, List<SqlNode> expressions) throws SQLException {
    for (SqlNode expression : expressions) {
      collect(expression);
    }
    for (Attribute output : analysis.resolution.outputs(select)) {
      if (output.expression() == null) {
        ungrouped.add(scope.column(output));
      }
    }
    return new Operator.GroupCheckNode(scope, input, select, List.copyOf(ungrouped));
  }

  private void collect(SqlNode node) throws SQLException {
    Attribute column = analysis.resolution.reference(node);
    if (Clauses.isAggregate(node) || keys.stream().anyMatch(key -> alike(key, node))) {
      return;
    } else if (column == null) {
      for (SqlNode part : SyntaxTree.children(node)) {
        collect(part);
      }
    } else if (analysis.selectItem(node) == null
        && !column.isUnknown()
        && analysis.resolution.sources(select).contains(TreeIndex.home(column))) {
      ungrouped.add(scope.column(column));
    }
  }

  private boolean alike(SqlNode a, SqlNode b) {
    Attribute column = analysis.resolution.reference(a);
    List<SqlNode> left = SyntaxTree.children(a);
    List<SqlNode> right = SyntaxTree.children(b);
    if (column != null) {
      return column.equals(analysis.resolution.reference(b));
    } else if (left.isEmpty() || left.size() != right.size() || a.getKind() != b.getKind()) {
      return right.isEmpty() && a.getClass() == b.getClass() && spelling(a).equals(spelling(b));
    }
    return (!(a instanceof SqlCall x && b instanceof SqlCall y)
            || x.getOperator().getName().equalsIgnoreCase(y.getOperator().getName()))
        && IntStream.range(0, left.size()).allMatch(i -> alike(left.get(i), right.get(i)));
  }

  private List<String> spelling(SqlNode leaf) {
    return leaf instanceof List<?>
        ? List.of()
        : analysis.tree.tokens(leaf).stream().map(Token::value).toList();
  }
}
