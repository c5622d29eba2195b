package io.formlock.jdbc.compute;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.eval.Aggregate;
import io.formlock.jdbc.eval.Bindings;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.SortKeys;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.PlaintextConstants;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/**
 * Divides one select's expressions between the database and the JVM, and later tells the compiler
 * where each part's value is found.
 */
final class Scope implements Bindings {
  /** Functions whose literals are patterns, paths or units, and so tell nothing. */
  private static final Pattern PATTERNED =
      Pattern.compile("TO_CHAR|DATE_FORMAT|FORMATDATETIME|DATE_TRUNC|DATE_PART|JSON\\w*");

  final Job job;
  final Analysis analysis;
  final List<Scan> scans = new ArrayList<>();

  /** The columns that the JVM makes: those of computed subqueries in FROM. */
  final Map<Attribute, Slot> made = new HashMap<>();

  /**
   * The aggregates and window functions that the JVM works out, with the slots of their results.
   */
  final List<Tallied> aggregates = new ArrayList<>();

  final List<Tallied> windows = new ArrayList<>();

  /** The expressions by which the database groups; null if it does not group. */
  @Nullable List<SqlNode> groupedBy;

  /** Whether the database has the very rows that window functions range over. */
  boolean pushesWindows;

  /** The select's WINDOW clause. */
  List<SqlNode> namedWindows = List.of();

  private final @Nullable Scope outer;
  private final IdentityHashMap<SqlNode, Slot> slots = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, SqlNode> aliases = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, Query> subqueries = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, Scan> singles = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, Expr> results = new IdentityHashMap<>();
  private final Set<SqlNode> required = Clauses.identitySet();

  /** A call whose result depends on many rows. */
  record Tallied(FunctionCall call, Slot slot) {}

  Scope(Job job, Analysis analysis, @Nullable Scope outer) {
    this.job = job;
    this.analysis = analysis;
    this.outer = outer;
  }

  Compiler compiler() {
    return new Compiler(job.env(), analysis.tree, this);
  }

  /** The slot of a column of this select's FROM clause or of an enclosing one's. */
  Slot column(Attribute column) throws SQLException {
    Slot slot = made.get(column);
    if (slot != null) {
      return slot;
    }
    Attribute origin = column.origin();
    if (column.source() == null
        && origin != null
        && (column.star() != null || !isMergedByDatabase(column))) {
      return column(origin);
    }
    for (Scan scan : scans) {
      if (scan.sources.contains(Analysis.home(column))) {
        return scan.select(
            new SqlText(analysis).column(column),
            column.column(),
            TextRules.of(column, analysis),
            column.protectedColumn() != null);
      }
    }
    if (outer == null) {
      throw analysis.unsupported("the column " + column.name() + " in this place");
    }
    return outer.column(column);
  }

  /** Whether the join whose USING made this column is left to the database. */
  private boolean isMergedByDatabase(Attribute column) {
    Source first = Analysis.home(column);
    SqlNode join =
        first == null
            ? null
            : analysis.enclosing(
                first.node(), node -> node instanceof SqlJoin each && FromSplitter.merges(each));
    return join != null && analysis.isSeparable(join);
  }

  /** Arranges for a select item or a sort key, which the database evaluates whole if it can. */
  void requireWhole(SqlNode node) throws SQLException {
    Scan scan = Clauses.isConstant(node) || node instanceof SqlIdentifier ? null : scanFor(node);
    if (scan == null) {
      require(node);
    } else if (required.add(node)) {
      slots.put(node, leaf(scan, node));
    }
  }

  /** Arranges for an expression's value, the database selecting the parts that it can. */
  void require(SqlNode node) throws SQLException {
    Attribute item = analysis.selectItem(node);
    Attribute named = analysis.resolution.reference(node);
    if (!required.add(node)) {
      return;
    } else if (item != null && item.expression() != null) {
      aliases.put(node, item.expression());
      requireWhole(item.expression());
    } else if (named != null && !named.isUnknown()) {
      slots.put(node, column(named));
    } else if (!Clauses.isConstant(node) && !push(node)) {
      evaluate(node);
    }
  }

  private boolean push(SqlNode node) throws SQLException {
    boolean structural =
        node instanceof SqlNodeList
            || node.getKind() == SqlKind.ROW
            || node.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR
            || (node instanceof SqlCall call
                && call.getOperator().getName().matches("INTERVAL|COLLATE|BINARY"));
    if (structural || !analysis.isSeparable(node) || hidesDigits(node)) {
      return false;
    }
    boolean readsRows = readsRows(node);
    boolean known = Compiler.knows(node, analysis.dialect());
    if (!readsRows && !analysis.isReplaced(node)) {
      return !known && !Nodes.isQuery(node) && askOnce(node);
    }
    Scan scan = scanFor(node);
    if (scan == null || ((known || meetsValue(node)) && holdsSecret(node) && !isGroupKey(node))) {
      return false;
    }
    slots.put(node, leaf(scan, node));
    return true;
  }

  /** MariaDB sends a quotient rounded, where its own arithmetic goes on with more digits. */
  private boolean hidesDigits(SqlNode node) {
    SqlNode user = analysis.parent(node);
    return analysis.has(Quirk.HIDES_DIGITS_OF_QUOTIENTS)
        && !isGroupKey(node)
        && !analysis.isReplaced(node)
        && Compiler.knows(node, analysis.dialect())
        && !(user != null && Compiler.isPredicate(user, analysis.dialect()))
        && Clauses.own(
                node,
                part ->
                    part.getKind() == SqlKind.DIVIDE
                        || Compiler.isPredicate(part, analysis.dialect()))
            .stream()
            .anyMatch(part -> part.getKind() == SqlKind.DIVIDE);
  }

  private boolean readsRows(SqlNode node) {
    return !analysis.dependencies(node).isEmpty()
        || !Clauses.own(
                node,
                part ->
                    Clauses.isAggregate(part)
                        || Clauses.isWindowed(part)
                        || Volatility.varies(part)
                        || part instanceof Opaque
                        || (analysis.resolution.reference(part) != null
                            && analysis.column(part).isUnknown()))
            .isEmpty();
  }

  /** Whether a value that will meet plaintext is made of a constant that could be plaintext too. */
  private boolean holdsSecret(SqlNode node) {
    if (Clauses.isConstant(node) || analysis.isReplaced(node)) {
      return PlaintextConstants.couldTell(node, analysis.tree);
    }
    boolean ends =
        Nodes.isQuery(node)
            || Compiler.isPredicate(node, analysis.dialect())
            || (node instanceof FunctionCall call
                ? PATTERNED.matcher(call.upperName()).matches()
                    || Clauses.isAggregate(call)
                    || call.over != null
                : !Compiler.knows(node, analysis.dialect()));
    return !ends && SyntaxTree.children(node).stream().anyMatch(this::holdsSecret);
  }

  /** Whether an expression is an operand, and not a condition that stands by itself. */
  private boolean meetsValue(SqlNode node) {
    SqlNode user = analysis.enclosing(node, each -> !(each instanceof SqlNodeList));
    return user != null
        && !Clauses.isConnective(user)
        && !Nodes.isQuery(user)
        && !Clauses.isAggregate(user);
  }

  private boolean isGroupKey(SqlNode node) {
    return groupedBy != null
        && groupedBy.stream()
            .anyMatch(key -> analysis.tree.text(key).equalsIgnoreCase(analysis.tree.text(node)));
  }

  /** Has the database give a value such as CURRENT_DATE, in a statement of its own. */
  private boolean askOnce(SqlNode node) {
    if (Clauses.anywhere(
            node, part -> Clauses.isConstant(part) || Volatility.dependsOnRow(part, analysis))
        && !isClock(node)) {
      return false;
    }
    Scan scan = new Scan(job, analysis, List.of(), List.of());
    boolean zoned = isClock(node) && analysis.has(Quirk.CLOCK_HAS_ZONE);
    SqlText text =
        zoned ? new SqlText(analysis).add("LOCALTIMESTAMP") : new SqlText(analysis).add(node);
    scan.select(text, null, null, false).knownKind = zoned ? TypeKind.ZONED : null;
    singles.put(node, scan);
    return true;
  }

  private static boolean isClock(SqlNode node) {
    return node instanceof FunctionCall call && call.upperName().matches("NOW|CURRENT_TIMESTAMP");
  }

  /** The scan that can select an expression, if any. */
  @Nullable Scan scanFor(SqlNode node) {
    boolean unavailable =
        !Clauses.own(
                node,
                part ->
                    analysis.selectItem(part) != null
                        || (Clauses.isAggregate(part) && groupedBy == null)
                        || (Clauses.isWindowed(part) && !pushesWindows))
            .isEmpty();
    if (unavailable || !analysis.isSeparable(node) || analysis.isFolded(node)) {
      return null;
    }
    Set<Source> needed = analysis.dependencies(node);
    return scans.stream()
        .filter(scan -> !scan.nullable && scan.sources.containsAll(needed))
        .findFirst()
        .orElse(null);
  }

  private Leaf leaf(Scan scan, SqlNode node) throws SQLException {
    if (Clauses.anywhere(node, Volatility::acts)
        || analysis.tree.tokens(node).stream().anyMatch(token -> token.is("NEXT"))) {
      throw analysis.unsupported(
          "a function with side effects, which would run for rows that are not returned");
    }
    SqlText text =
        Nodes.isQuery(node)
            ? new SqlText(analysis).enclosed(node)
            : new SqlText(analysis).add(node);
    return scan.select(
        text, null, TextRules.of(node, analysis), analysis.resolution.column(node) != null);
  }

  private void evaluate(SqlNode node) throws SQLException {
    if (Nodes.isQuery(node)) {
      subqueries.put(node, new QueryPlanner(job, analysis, this).plan(node, false));
    } else if (node instanceof FunctionCall call
        && (Clauses.isAggregate(call) || call.over != null)) {
      tally(call);
    } else if (!Compiler.knows(node, analysis.dialect()) || analysis.isReplaced(node)) {
      throw analysis.unsupported(Compiler.describe(node));
    } else {
      noteSettings(node);
      List<SqlNode> operands =
          node instanceof FunctionCall call ? call.arguments : SyntaxTree.children(node);
      boolean takesRows =
          EnumSet.of(SqlKind.IN, SqlKind.NOT_IN, SqlKind.SOME, SqlKind.ALL, SqlKind.EXISTS)
                  .contains(node.getKind())
              || (Compiler.isPredicate(node, analysis.dialect())
                  && operands.get(0).getKind() == SqlKind.ROW);
      for (int i = 0; i < operands.size(); i++) {
        if (takesRows && i == operands.size() - 1 && Nodes.isQuery(operands.get(i))) {
          if (node.getKind() != SqlKind.EXISTS && isMisjudged(operands.get(i))) {
            throw analysis.unsupported("IN, ANY or ALL of a correlated EXCEPT or INTERSECT");
          }
          evaluate(operands.get(i));
        } else {
          require(operands.get(i));
        }
      }
    }
  }

  /** MariaDB's answer for the members of such a subquery is not the standard's. */
  private boolean isMisjudged(SqlNode query) {
    return analysis.has(Quirk.MISJUDGES_CORRELATED_SETS)
        && (query.getKind() == SqlKind.EXCEPT || query.getKind() == SqlKind.INTERSECT)
        && !analysis.dependencies(query).isEmpty();
  }

  private void noteSettings(SqlNode node) {
    job.needsSettings |=
        node.getKind() == SqlKind.DIVIDE
            || (node instanceof FunctionCall named
                && named.upperName().matches("DATE_FORMAT|MONTHNAME|DAYNAME"));
    if (node instanceof SqlCall call && call.getOperator().getName().equals("COLLATE")) {
      job.texts.add(new Type.Rules("", analysis.tree.literal(call.operand(1)).value(), true));
    }
  }

  private void tally(FunctionCall call) throws SQLException {
    boolean windowed = call.over != null;
    Set<Source> read = analysis.dependencies(call);
    boolean outersOnly =
        outer != null
            && !read.isEmpty()
            && read.stream()
                .noneMatch(
                    source ->
                        analysis.isWithin(call, source.owner())
                            && Clauses.same(
                                source.owner(),
                                analysis.enclosing(call, Select.class::isInstance)));
    if (!(windowed ? Windows.knows(call) : Aggregate.knows(call)) || (!windowed && outersOnly)) {
      throw analysis.unsupported(Compiler.describe(call));
    }
    job.needsSettings |= call.upperName().matches("AVG|GROUP_CONCAT");
    (windowed ? windows : aggregates).add(new Tallied(call, new Slot()));
    List<SqlNode> parts = new ArrayList<>(Aggregate.arguments(call));
    call.orderBy.forEach(item -> parts.add(SortKeys.undirected(item)));
    if (call.filter != null) {
      parts.add(call.filter);
    }
    if (windowed) {
      Window frame = Window.of(Objects.requireNonNull(call.over), this);
      parts.addAll(frame.partition());
      frame.order().forEach(item -> parts.add(SortKeys.undirected(item)));
    }
    for (SqlNode part : parts) {
      require(part);
    }
  }

  /** Says how the result of an aggregate or a window function is read. */
  void define(FunctionCall call, Expr result) {
    results.put(call, result);
  }

  /** The database's own column behind a node, if nothing is done to it. */
  @Nullable Leaf unchanged(SqlNode node) {
    return slots.get(node) instanceof Leaf leaf ? leaf : null;
  }

  @Override
  public @Nullable Expr find(SqlNode node) throws SQLException {
    Slot slot = slots.get(node);
    SqlNode aliased = aliases.get(node);
    Scan single = singles.get(node);
    if (single != null) {
      single.run(() -> false);
      return Expr.constant(single.leaves().get(0).type(), single.leaves().get(0).value);
    }
    return slot != null
        ? slot.read()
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
    Query query = Objects.requireNonNull(subqueries.get(node));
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
    return job.split.parameters.get(index);
  }
}
