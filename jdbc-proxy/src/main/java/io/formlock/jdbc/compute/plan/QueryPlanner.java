package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.compute.plan.QueryNode.Role;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import io.formlock.jdbc.sql.tree.TableRef;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWith;
import org.jspecify.annotations.Nullable;

/** Chooses how the JVM gets the rows of a query of any form. */
final class QueryPlanner {
  private final ScanGroup group;
  private final Analysis analysis;
  private final @Nullable Scope outer;

  QueryPlanner(ScanGroup group, Analysis analysis, @Nullable Scope outer) {
    this.group = group;
    this.analysis = analysis;
    this.outer = outer;
  }

  QueryNode plan(SqlNode query, Role role) throws SQLException {
    boolean stable = analysis.dependencies(query).isEmpty();
    if (stable && analysis.isSeparable(query) && !isConstantRows(query)) {
      return new QueryNode.NativeNode(Scan.of(group, analysis, query));
    } else if (query instanceof SqlWith with) {
      return plan(with.body, role);
    }
    Ordered ordered = query instanceof Ordered tail ? tail : null;
    SqlNode body = ordered == null ? query : ordered.query;
    Scope scope = new Scope(group, analysis, outer);
    if (body instanceof Select select) {
      return new SelectPlanner(scope, select, ordered).plan(role, stable);
    } else if (ordered != null) {
      return SelectPlanner.around(scope, plan(body, Role.READ), ordered, stable);
    } else if (body.getKind() == SqlKind.VALUES && role != Role.SHOWN) {
      return values(
          scope,
          SyntaxTree.children(body).stream().map(SyntaxTree::children).toList(),
          null,
          stable);
    } else if (body instanceof SqlCall call
        && call.getOperator() instanceof SqlSetOperator operator) {
      QueryNode left = plan(call.operand(0), Role.READ);
      return new QueryNode.SetOperationNode(
          operator, left, plan(call.operand(1), Role.READ), Symbol.fresh(left.symbols().size()));
    }
    throw analysis.unsupported("a query of this form");
  }

  /**
   * A branch such as {@code SELECT 'x'}, whose literal takes its type and collation from another.
   */
  private boolean isConstantRows(SqlNode query) {
    return query instanceof Select select
        && select.getFrom() == null
        && select.getWhere() == null
        && analysis.resolution.outputs(query).stream()
            .map(Attribute::expression)
            .allMatch(item -> item != null && Clauses.isConstant(item));
  }

  /** Plans a FROM item that cannot be sent, and tells the enclosing scope where its columns are. */
  QueryNode derived(SqlNode item) throws SQLException {
    Source source = analysis.source(item);
    Resolution view = source == null ? null : source.view();
    SqlNode definition = source == null ? null : source.query();
    QueryNode query;
    if (view != null) {
      List<SqlNode> repeated =
          Analysis.repeatedConstants(
              view, analysis.dialect(), new Circumstances.Usual(analysis.dialect().computing()));
      query =
          new QueryPlanner(group, new Analysis(view, analysis.dialect(), repeated), null)
              .plan(view.root(), role(view.root()));
    } else if (definition != null && !analysis.isWithin(item, definition)) {
      query = plan(definition, role(definition));
    } else if (item instanceof TableRef ref
        && ref.source instanceof FunctionCall call
        && call.upperName().equals("UNNEST")
        && call.arguments.size() == 1) {
      query =
          values(
              new Scope(group, analysis, outer),
              List.of(),
              call.arguments.get(0),
              analysis.dependencies(item).isEmpty());
    } else {
      throw analysis.unsupported(definition == null ? "this item of FROM" : "a recursive query");
    }
    List<Attribute> columns = Objects.requireNonNull(source).attributes();
    if (columns.size() != query.symbols().size()) {
      throw analysis.unsupported("this item of FROM");
    }
    for (int i = 0; i < columns.size(); i++) {
      Objects.requireNonNull(outer).made.put(columns.get(i), query.symbols().get(i));
    }
    return query;
  }

  private static Role role(SqlNode derived) {
    return Merging.isMerged(derived) ? Role.MERGED : Role.READ;
  }

  private QueryNode values(
      Scope scope, List<List<SqlNode>> rows, @Nullable SqlNode array, boolean stable)
      throws SQLException {
    List<Symbol> symbols = Symbol.fresh(array == null ? rows.get(0).size() : 1);
    for (List<SqlNode> row : array == null ? rows : List.of(List.of(array))) {
      if (row.size() != symbols.size()) {
        throw analysis.unsupported("rows of different sizes");
      }
      for (SqlNode value : row) {
        scope.require(value);
      }
    }
    return new QueryNode.ValuesNode(scope, rows, array, symbols, stable);
  }
}
