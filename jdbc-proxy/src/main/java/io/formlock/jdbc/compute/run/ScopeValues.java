package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Analysis;
import io.formlock.jdbc.compute.plan.Clauses;
import io.formlock.jdbc.compute.plan.Merging;
import io.formlock.jdbc.compute.plan.Scan;
import io.formlock.jdbc.compute.plan.ScanColumn;
import io.formlock.jdbc.compute.plan.Scope;
import io.formlock.jdbc.compute.plan.Symbol;
import io.formlock.jdbc.compute.plan.Window;
import io.formlock.jdbc.eval.Bindings;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Tells the compiler where the value of each part of one select is found, in one execution. */
final class ScopeValues implements Bindings {
  final Job job;
  final Analysis analysis;
  final List<Tallied> aggregates;
  final List<Tallied> windows;
  private final Scope scope;
  private final IdentityHashMap<SqlNode, Expr> results = new IdentityHashMap<>();

  /** A call whose result depends on many rows. */
  record Tallied(FunctionCall call, Slot slot, @Nullable Window window) {}

  ScopeValues(Job job, Scope scope) {
    this.job = job;
    this.scope = scope;
    this.analysis = scope.analysis;
    this.aggregates = tallied(scope.aggregates(), job);
    this.windows = tallied(scope.windows(), job);
  }

  private static List<Tallied> tallied(List<Scope.Tallied> calls, Job job) {
    return calls.stream()
        .map(each -> new Tallied(each.call(), job.slot(each.result()), each.window()))
        .toList();
  }

  Compiler compiler() {
    return new Compiler(job.env(), analysis.tree, this);
  }

  /** Says how the result of an aggregate or a window function is read. */
  void define(FunctionCall call, Expr result) {
    results.put(call, result);
  }

  /** The database's own column behind a node, if nothing is done to it. */
  @Nullable Leaf unchanged(SqlNode node) {
    return scope.symbol(node) instanceof ScanColumn column ? job.leaf(column) : null;
  }

  @Override
  public @Nullable Expr find(SqlNode node) throws SQLException {
    Symbol symbol = scope.symbol(node);
    SqlNode aliased = scope.aliased(node);
    Scan asked = scope.single(node);
    if (asked != null) {
      ScanFeed single = job.scan(asked);
      single.run(() -> false);
      return Expr.constant(single.leaves().get(0).type(), single.leaves().get(0).value);
    }
    return symbol != null
        ? job.slot(symbol).read()
        : aliased != null ? compiler().compile(aliased) : results.get(node);
  }

  @Override
  public boolean keepsType(SqlNode argument) {
    SqlNode select = analysis.enclosing(argument, Select.class::isInstance);
    SqlNode user =
        select == null ? null : analysis.enclosing(select, node -> !(node instanceof Ordered));
    return (user != null && Clauses.isSetOperation(user))
        || Merging.isColumn(argument, analysis.resolution);
  }

  @Override
  public Subquery subquery(SqlNode node) throws SQLException {
    Query query = job.query(scope.subquery(node));
    query.bind();
    return new Subquery() {
      private long held;

      @Override
      public List<Type> types() {
        return query.slots().stream().map(slot -> slot.read().type()).toList();
      }

      @Override
      public boolean correlated() {
        return !query.isStable();
      }

      @Override
      public List<@Nullable Object[]> rows(int most) throws SQLException {
        List<@Nullable Object[]> rows = new ArrayList<>();
        List<Slot> outputs = query.slots();
        job.budget().release(held);
        held = 0;
        query.wantsAtMost(most == Integer.MAX_VALUE ? Long.MAX_VALUE : most);
        query.run(
            () -> {
              rows.add(Slot.save(outputs));
              held += job.budget().hold(Budget.size(rows.get(rows.size() - 1)));
              return rows.size() < most;
            });
        return rows;
      }
    };
  }

  @Override
  public @Nullable Object parameter(int index) throws SQLException {
    return job.execution().host.parameter(index);
  }
}
