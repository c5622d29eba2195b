package io.formlock.jdbc.compute;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.eval.ColumnInfo;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.GroupingKeys;
import io.formlock.jdbc.eval.SortKeys;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A select that the JVM finishes. The database is left each leading clause that it can do. */
final class SelectQuery implements Query {
  private final Scope scope;
  private final Analysis analysis;
  private final @Nullable Select select;
  private final List<Attribute> outputs;
  private final boolean shown;
  private final boolean stable;
  private final List<Slot> slots;
  private final Map<Attribute, Slot> starred = new HashMap<>();
  private final Paging paging;
  private Feed feed;
  private @Nullable Finish finish;
  private long wanted = Long.MAX_VALUE;

  /** Whether MariaDB would put its expressions into the query that reads from it. */
  boolean merged;

  /** ORDER BY and paging around a query that is not a select. */
  SelectQuery(Scope scope, Query inner, Ordered ordered, boolean stable) throws SQLException {
    this(scope, null, scope.analysis.resolution.outputs(ordered), ordered, false, stable);
    if (ordered.lockingClause != null) {
      throw analysis.unsupported("locking the rows of a set operation");
    }
    feed = inner;
    for (int i = 0; i < outputs.size(); i++) {
      scope.made.put(outputs.get(i), inner.slots().get(i));
      starred.put(outputs.get(i), inner.slots().get(i));
    }
    paging.require(null, false);
  }

  SelectQuery(Scope scope, Select select, @Nullable Ordered ordered, boolean shown, boolean stable)
      throws SQLException {
    this(scope, select, scope.analysis.resolution.outputs(select), ordered, shown, stable);
    if (select.into != null
        || outputs.stream().anyMatch(Attribute::isUnknown)
        || analysis.tree.tokens(select).stream()
            .anyMatch(token -> token.is("SQL_CALC_FOUND_ROWS"))) {
      throw analysis.unsupported("INTO, SQL_CALC_FOUND_ROWS or a * whose columns are not known");
    }
    scope.namedWindows = select.getWindowList();
    feed =
        new FromSplitter(scope).split(Clauses.from(select), Clauses.conjuncts(select.getWhere()));
    List<SqlNode> expressions = expressions(select, ordered);
    List<SqlNode> having = new ArrayList<>(Clauses.conjuncts(select.getHaving()));
    List<SqlNode> aggregates =
        expressions.stream()
            .flatMap(each -> Clauses.own(each, Clauses::isAggregate).stream())
            .toList();
    if (select.getGroup() != null || !aggregates.isEmpty()) {
      Feed rows = feed;
      feed = Grouping.plan(scope, rows, select, aggregates, having);
      if (feed instanceof Grouping && analysis.has(Quirk.CHECKS_GROUPS_LATE)) {
        Feed checked = new UngroupedColumns(scope, rows, select, expressions);
        feed = Grouping.plan(scope, checked, select, aggregates, having);
      }
    }
    List<SqlNode> windows =
        expressions.stream()
            .flatMap(each -> Clauses.own(each, Clauses::isWindowed).stream())
            .toList();
    scope.pushesWindows =
        feed instanceof Scan
            && having.isEmpty()
            && windows.stream().noneMatch(Analysis::namesWindow);
    feed = filtered(feed, having);
    for (Attribute output : outputs) {
      if (output.expression() == null) {
        starred.put(output, scope.column(output));
      } else if (feed instanceof Scan || !analysis.dependencies(output.expression()).isEmpty()) {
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
    Feed source = feed instanceof Filter filter ? filter.input() : feed;
    paging.require(
        source instanceof Scan scan && inOrder ? scan : null,
        feed instanceof Scan && qualify.isEmpty());
    for (SqlNode condition : qualify) {
      scope.require(condition);
    }
    feed = scope.windows.isEmpty() ? feed : new Windows(scope, feed);
    feed = filtered(feed, qualify);
    if (ordered != null && ordered.lockingClause != null) {
      lock(ordered.lockingClause, source);
    }
  }

  private SelectQuery(
      Scope scope,
      @Nullable Select select,
      List<Attribute> outputs,
      @Nullable Ordered ordered,
      boolean shown,
      boolean stable)
      throws SQLException {
    this.scope = scope;
    this.analysis = scope.analysis;
    this.select = select;
    this.outputs = outputs;
    this.shown = shown;
    this.stable = stable;
    this.slots = Stream.generate(Slot::new).limit(outputs.size()).toList();
    this.paging = new Paging(scope, ordered, select);
    this.feed = Feed.UNIT;
  }

  private static List<SqlNode> expressions(Select select, @Nullable Ordered ordered) {
    List<SqlNode> all = new ArrayList<>(select.getSelectList());
    all.addAll(Clauses.conjuncts(select.getHaving()));
    all.addAll(Clauses.conjuncts(select.getQualify()));
    all.addAll(select.getWindowList());
    all.addAll(ordered == null ? List.of() : ordered.orderList);
    return all;
  }

  private Feed filtered(Feed input, List<SqlNode> conditions) throws SQLException {
    for (SqlNode condition : conditions) {
      scope.require(condition);
    }
    return conditions.isEmpty() ? input : new Filter(scope, input, conditions);
  }

  /** Locks every row that the scan reads, which can be more than a page returns. */
  private void lock(SqlParserPos clause, Feed source) throws SQLException {
    SqlText locking = new SqlText(analysis).add(" ").add(clause);
    boolean skips = locking.plain().toUpperCase(Locale.ROOT).contains("SKIP");
    if (!(source instanceof Scan scan)
        || (skips && (paging.cutsInJvm() || !(feed instanceof Scan)))) {
      throw analysis.unsupported(
          "this locking clause, which would lock rows that are not returned");
    }
    scan.lock(locking);
  }

  @Override
  public void bind() throws SQLException {
    if (finish != null) {
      return;
    }
    feed.bind();
    Compiler compiler = scope.compiler();
    Environment env = scope.job.env();
    SortKeys order = paging.sortKeys();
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
            && feed instanceof SetQuery union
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
        .run(feed, paging.page(most > 0 ? most : wanted), paging, sink);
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
  public @Nullable String scannedName(int index) throws SQLException {
    Attribute output = outputs.get(index);
    Attribute column =
        output.expression() == null
            ? output.origin()
            : analysis.resolution.reference(output.expression());
    boolean rowForRow =
        select != null
            && select.top == null
            && select.distinctOn.isEmpty()
            && scope.groupedBy == null
            && !paging.isPaged()
            && !Clauses.anywhere(select, Clauses::isWindowed);
    return rowForRow
            && column != null
            && (feed instanceof Filter filter ? filter.input() : feed) instanceof Scan scan
            && scan.sources.contains(column.source())
        ? new SqlText(analysis).column(column).plain()
        : null;
  }

  @Override
  public List<Slot> slots() {
    return slots;
  }

  @Override
  public @Nullable Scan driver() {
    return feed.driver();
  }

  @Override
  public boolean isStable() {
    return stable;
  }
}
