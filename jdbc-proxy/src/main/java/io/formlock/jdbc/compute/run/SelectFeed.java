package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Analysis;
import io.formlock.jdbc.compute.plan.Paging;
import io.formlock.jdbc.compute.plan.QueryNode;
import io.formlock.jdbc.compute.plan.ScanColumn;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.eval.ColumnInfo;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.GroupingKeys;
import io.formlock.jdbc.eval.SortKeys;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Works out a select's outputs, and removes duplicates, sorts and pages. */
final class SelectFeed implements Query {
  private final ScopeValues scope;
  private final Analysis analysis;
  private final @Nullable Select select;
  private final List<Attribute> outputs;
  private final boolean shown;
  private final boolean stable;
  private final List<Slot> slots;
  private final Map<Attribute, Slot> starred = new HashMap<>();
  private final Paging paging;
  private final Feed feed;
  private @Nullable Finish finish;
  private long wanted = Long.MAX_VALUE;

  private final boolean merged;

  SelectFeed(Job job, QueryNode.SelectNode node) {
    this.scope = job.scope(node.scope());
    this.analysis = scope.analysis;
    this.select = node.select();
    this.outputs = node.outputs();
    this.shown = node.role() == QueryNode.Role.SHOWN;
    this.merged = node.role() == QueryNode.Role.MERGED;
    this.stable = node.stable();
    this.slots = job.slots(node.symbols());
    this.paging = node.paging();
    this.feed = job.feed(node.input());
    node.passed().forEach((output, symbol) -> starred.put(output, job.slot(symbol)));
  }

  private SortKeys sortKeys() throws SQLException {
    SortKeys keys = new SortKeys(scope.job.env());
    for (SqlNode item : paging.order()) {
      ScanColumn rank = paging.rank(item);
      if (rank == null) {
        keys.add(scope.compiler().compile(SortKeys.undirected(item)), item);
      } else {
        keys.addAscending(scope.job.leaf(rank).read());
      }
    }
    return keys;
  }

  @Override
  public void bind() throws SQLException {
    if (finish != null) {
      return;
    }
    feed.bind();
    Compiler compiler = scope.compiler();
    Environment env = scope.job.env();
    SortKeys order = sortKeys();
    boolean distinct = select != null && select.isDistinct();
    List<Expr> values = new ArrayList<>();
    for (Attribute output : outputs) {
      boolean passes = shown && !distinct && leaf(output) != null;
      values.add(passes ? Expr.constant(Type.NULL, null) : value(output, compiler));
    }
    GroupingKeys firstOf =
        select == null || select.distinctOn.isEmpty()
            ? null
            : new GroupingKeys(env, compiler.compileAll(select.distinctOn));
    boolean buffered =
        distinct || !scope.windows.isEmpty() || (select != null && select.getGroup() != null);
    // Only now is it known which columns nothing else reads.
    for (int i = 0; i < outputs.size(); i++) {
      Leaf leaf = leaf(outputs.get(i));
      if (shown && !distinct && leaf != null) {
        Slot passed =
            leaf.isProtected() && !(leaf.isUsed() && leaf.type().kind().isText())
                ? leaf.stored
                : leaf;
        slots.get(i).sealedBy = passed.sealedBy;
        values.set(i, Expr.variable(passed.type(), () -> passed.value));
      }
      if (merged && values.get(i).hidesDigits()) {
        slots.get(i).hidesDigits = true;
        values.set(i, values.get(i).precise());
      }
      if (buffered && leaf == null && !isColumn(outputs.get(i)) && !values.get(i).constant()) {
        values.set(i, env.evaluation().results().buffered(values.get(i)));
      }
      Type type = values.get(i).type();
      slots
          .get(i)
          .setType(
              leaf != null || type.origin() == null || isColumn(outputs.get(i))
                  ? type
                  : type.withOrigin(type.origin().derived()));
    }
    boolean orderedByOutputs =
        !analysis.has(Quirk.ORDERS_DISTINCT_BY_ANYTHING) || paging.ordersOnlyBy(outputs);
    distinct |=
        select == null
            && order.size() > 0
            && orderedByOutputs
            && feed instanceof SetFeed union
            && union.leaveDuplicates();
    finish =
        new Finish(
            scope.job.budget(),
            values,
            slots,
            distinct ? new GroupingKeys(env, values) : null,
            orderedByOutputs,
            order,
            firstOf);
  }

  private static boolean isColumn(Attribute output) {
    return output.expression() == null || output.expression() instanceof SqlIdentifier;
  }

  private Expr value(Attribute output, Compiler compiler) throws SQLException {
    Slot slot = starred.get(output);
    return slot != null
        ? slot.read()
        : compiler.selected(Objects.requireNonNull(output.expression()));
  }

  private @Nullable Leaf leaf(Attribute output) {
    if (starred.containsKey(output)) {
      return starred.get(output) instanceof Leaf leaf ? leaf : null;
    }
    return scope.unchanged(Objects.requireNonNull(output.expression()));
  }

  @Override
  public boolean run(Sink sink) throws SQLException {
    int most = shown ? scope.job.execution().host.statement().getMaxRows() : 0;
    return Objects.requireNonNull(finish)
        .run(feed, Page.of(paging, scope, most > 0 ? most : wanted), paging, sink);
  }

  @Override
  public void wantsAtMost(long rows) {
    wanted = rows;
  }

  @Override
  public @Nullable String label(int index) {
    if (select == null && feed instanceof Query inner) {
      return inner.label(index);
    }
    Leaf leaf = leaf(outputs.get(index));
    ColumnInfo origin = leaf == null ? null : leaf.type().origin();
    return origin == null ? null : origin.label();
  }

  @Override
  public List<Slot> slots() {
    return slots;
  }

  @Override
  public @Nullable ScanFeed driver() {
    return feed.driver();
  }

  @Override
  public boolean isStable() {
    return stable;
  }
}
