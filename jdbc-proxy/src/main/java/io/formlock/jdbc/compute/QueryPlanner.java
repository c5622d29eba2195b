package io.formlock.jdbc.compute;

import io.formlock.jdbc.eval.ColumnInfo;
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
  private final Job job;
  private final Analysis analysis;
  private final @Nullable Scope outer;

  QueryPlanner(Job job, Analysis analysis, @Nullable Scope outer) {
    this.job = job;
    this.analysis = analysis;
    this.outer = outer;
  }

  /**
   * Plans a query.
   *
   * @param shown whether its rows go straight to the application, so that columns which it only
   *     passes on can stay encrypted until the rows to return are known
   */
  Query plan(SqlNode query, boolean shown) throws SQLException {
    boolean stable = analysis.dependencies(query).isEmpty();
    if (stable && analysis.isSeparable(query) && !isConstantRows(query)) {
      return new Whole(Scan.of(job, analysis, query));
    } else if (query instanceof SqlWith with) {
      return plan(with.body, shown);
    }
    Ordered ordered = query instanceof Ordered tail ? tail : null;
    SqlNode body = ordered == null ? query : ordered.query;
    Scope scope = new Scope(job, analysis, outer);
    if (body instanceof Select select) {
      return new SelectQuery(scope, select, ordered, shown, stable);
    } else if (ordered != null) {
      return new SelectQuery(scope, plan(body, false), ordered, stable);
    } else if (body.getKind() == SqlKind.VALUES && !shown) {
      return new ValuesQuery(
          scope,
          SyntaxTree.children(body).stream().map(SyntaxTree::children).toList(),
          null,
          stable);
    } else if (body instanceof SqlCall call
        && call.getOperator() instanceof SqlSetOperator operator) {
      return new SetQuery(
          job, operator, plan(call.operand(0), false), plan(call.operand(1), false));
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
  Query derived(SqlNode item) throws SQLException {
    Source source = analysis.source(item);
    Resolution view = source == null ? null : source.view();
    SqlNode definition = source == null ? null : source.query();
    Query query;
    if (view != null) {
      query =
          new QueryPlanner(job, new Analysis(view, analysis.dialect(), index -> null), null)
              .plan(view.root(), false);
    } else if (definition != null && !analysis.isWithin(item, definition)) {
      query = plan(definition, false);
    } else if (item instanceof TableRef ref
        && ref.source instanceof FunctionCall call
        && call.upperName().equals("UNNEST")
        && call.arguments.size() == 1) {
      query =
          new ValuesQuery(
              new Scope(job, analysis, outer),
              List.of(),
              call.arguments.get(0),
              analysis.dependencies(item).isEmpty());
    } else {
      throw analysis.unsupported(definition == null ? "this item of FROM" : "a recursive query");
    }
    if (query instanceof SelectQuery select) {
      select.merged = Merging.isMerged(view != null ? view.root() : definition);
    }
    List<Attribute> columns = Objects.requireNonNull(source).attributes();
    if (columns.size() != query.slots().size()) {
      throw analysis.unsupported("this item of FROM");
    }
    for (int i = 0; i < columns.size(); i++) {
      Objects.requireNonNull(outer).made.put(columns.get(i), query.slots().get(i));
    }
    return query;
  }

  /** A query that the database answers by itself. */
  private record Whole(Scan scan) implements Query {
    @Override
    public boolean run(Sink sink) throws SQLException {
      return scan.run(sink);
    }

    @Override
    public void bind() {
      scan.leaves().forEach(Leaf::use);
    }

    @Override
    public List<Slot> slots() {
      return List.copyOf(scan.leaves());
    }

    @Override
    public Scan driver() {
      return scan;
    }

    @Override
    public @Nullable String label(int index) {
      ColumnInfo origin = scan.leaves().get(index).type().origin();
      return origin == null ? null : origin.label();
    }
  }
}
