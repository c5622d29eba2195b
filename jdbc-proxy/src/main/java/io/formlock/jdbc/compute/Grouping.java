package io.formlock.jdbc.compute;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.eval.Aggregate;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.GroupingKeys;
import io.formlock.jdbc.eval.SortKeys;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** GROUP BY and aggregates in the JVM. A group keeps its first row and its running results. */
final class Grouping implements Feed {
  private final Scope scope;
  private final Feed input;
  private final List<SqlNode> items;
  private final List<Aggregate> aggregates = new ArrayList<>();
  private @Nullable GroupingKeys keys;
  private @Nullable SortKeys order;
  private @Nullable SortKeys pageOrder;
  private long wanted = Long.MAX_VALUE;

  private Grouping(Scope scope, Feed input, List<SqlNode> items) {
    this.scope = scope;
    this.input = input;
    this.items = items;
  }

  /**
   * Leaves the grouping to the database if it has the rows and can do every aggregate.
   *
   * @param having loses the conditions that the database takes on
   */
  static Feed plan(
      Scope scope, Feed input, Select select, List<SqlNode> aggregates, List<SqlNode> having)
      throws SQLException {
    Analysis analysis = scope.analysis;
    List<SqlNode> items = Clauses.orEmpty(select.getGroup());
    List<SqlNode> meant = new ArrayList<>();
    for (SqlNode item : items) {
      Attribute selected = analysis.selectItem(item);
      meant.add(selected == null || selected.expression() == null ? item : selected.expression());
    }
    if (input instanceof Scan scan
        && items.stream().allMatch(analysis::isSeparable)
        && meant.stream().noneMatch(analysis::isFolded)
        && Stream.concat(meant.stream(), aggregates.stream())
            .allMatch(
                node ->
                    analysis.isSeparable(node)
                        && scan.sources.containsAll(analysis.dependencies(node))
                        && Clauses.own(node, part -> analysis.selectItem(part) != null)
                            .isEmpty())) {
      scope.groupedBy = meant;
      scan.tail.clause(
          " GROUP BY ", ", ", meant.stream().map(key -> new SqlText(analysis).add(key)).toList());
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
      scope.require(aggregates.isEmpty() ? meant.get(0) : aggregates.get(0));
      return input;
    }
    if (Clauses.rollsUp(select)) {
      throw analysis.unsupported("ROLLUP, CUBE or grouping sets");
    }
    for (SqlNode item : items) {
      scope.require(item);
    }
    return new Grouping(scope, input, items);
  }

  private static boolean namesBareColumn(SqlNode condition, Analysis analysis) {
    return analysis.has(Quirk.HAVING_SEES_ONLY_OUTPUTS)
        && Clauses.own(
                condition,
                node -> Clauses.isAggregate(node) || analysis.resolution.reference(node) != null)
            .stream()
            .anyMatch(SqlIdentifier.class::isInstance);
  }

  @Override
  public void bind() throws SQLException {
    input.bind();
    Compiler compiler = scope.compiler();
    Environment env = scope.job.env();
    List<Expr> values = compiler.compileAll(items);
    keys = new GroupingKeys(env, values);
    for (Scope.Tallied each : scope.aggregates) {
      Aggregate aggregate = Aggregate.compile(compiler, each.call(), !items.isEmpty());
      aggregates.add(aggregate);
      scope.define(each.call(), aggregate.reading(env, () -> each.slot().value));
    }
    // MariaDB promises its groups in order.
    SortKeys byKey = new SortKeys(env);
    for (Expr value : env.syntax().has(Setting.MARIADB) ? values : List.<Expr>of()) {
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
    return Stream.concat(input.slots().stream(), scope.aggregates.stream().map(Scope.Tallied::slot))
        .toList();
  }

  @Override
  public @Nullable Scan driver() {
    return input.driver();
  }
}
