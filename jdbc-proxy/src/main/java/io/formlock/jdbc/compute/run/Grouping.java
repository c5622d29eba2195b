package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.eval.Aggregate;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.GroupingKeys;
import io.formlock.jdbc.eval.SortKeys;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** GROUP BY and aggregates in the JVM. A group keeps its first row and its running results. */
final class Grouping implements Feed {
  private final ScopeValues scope;
  private final Feed input;
  private final List<SqlNode> items;
  private final List<Aggregate> aggregates = new ArrayList<>();
  private @Nullable GroupingKeys keys;
  private @Nullable SortKeys order;
  private @Nullable SortKeys pageOrder;
  private long wanted = Long.MAX_VALUE;

  Grouping(ScopeValues scope, Feed input, List<SqlNode> items) {
    this.scope = scope;
    this.input = input;
    this.items = items;
  }

  @Override
  public void bind() throws SQLException {
    input.bind();
    Compiler compiler = scope.compiler();
    Environment env = scope.job.env();
    List<Expr> values = compiler.compileAll(items);
    keys = new GroupingKeys(env, values);
    for (ScopeValues.Tallied each : scope.aggregates) {
      Aggregate aggregate = Aggregate.compile(compiler, each.call(), !items.isEmpty());
      aggregates.add(aggregate);
      scope.define(each.call(), aggregate.reading(env, () -> each.slot().value));
    }

    SortKeys byKey = new SortKeys(env);
    for (Expr value :
        env.dialect().semantics().has(Behavior.RETURNS_GROUPS_IN_ORDER)
            ? values
            : List.<Expr>of()) {
      byKey.addAscending(value);
    }
    order = byKey;
  }

  List<SqlNode> items() {
    return items;
  }

  /** Says that only the first so many groups are wanted, in an order of some of their keys. */
  void keepFirst(long count, SortKeys leading) {
    wanted = leading.size() == 0 ? Long.MAX_VALUE : count;
    pageOrder = leading;
  }

  @Override
  public boolean run(Sink sink) throws SQLException {
    Budget budget = scope.job.budget();
    SortKeys byKey = Objects.requireNonNull(order);
    List<Slot> inputSlots = input.slots();
    GroupTable groups =
        new GroupTable(
            budget,
            aggregates,
            inputSlots,
            byKey,
            wanted == Long.MAX_VALUE ? null : pageOrder,
            wanted);
    try {
      input.run(() -> groups.add(Objects.requireNonNull(keys)));
      if (groups.isEmpty() && items.isEmpty()) {
        Slot.clear(inputSlots);
        groups.start("");
      }
      return groups.drain(
          group -> {
            Slot.restore(inputSlots, group.first, 0);
            for (int i = 0; i < aggregates.size(); i++) {
              scope.aggregates.get(i).slot().value = group.accumulators.get(i).result();
            }
            return sink.accept();
          });
    } finally {
      groups.release();
    }
  }

  @Override
  public List<Slot> slots() {
    return Stream.concat(
            input.slots().stream(), scope.aggregates.stream().map(ScopeValues.Tallied::slot))
        .toList();
  }

  @Override
  public @Nullable ScanFeed driver() {
    return input.driver();
  }
}
