package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.eval.Aggregate;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.eval.SortKeys;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.PlaintextConstants;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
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
 * Divides one select's expressions between the database and the JVM, and says where each part's
 * value is found.
 */
public final class Scope {
  /** Functions whose literals are patterns, paths or units, and so tell nothing. */
  private static final Pattern PATTERNED =
      Pattern.compile("TO_CHAR|DATE_FORMAT|FORMATDATETIME|DATE_TRUNC|DATE_PART|JSON\\w*");

  public final Analysis analysis;
  final ScanGroup group;
  final List<Scan> scans = new ArrayList<>();

  /** The columns that the JVM makes: those of computed subqueries in FROM. */
  final Map<Attribute, Symbol> made = new HashMap<>();

  /** The aggregates and window functions that the JVM works out, in order. */
  private final List<Tallied> aggregates = new ArrayList<>();

  private final List<Tallied> windows = new ArrayList<>();

  /** The expressions by which the database groups; null if it does not group. */
  @Nullable List<SqlNode> groupedBy;

  /** Whether the database has the very rows that window functions range over. */
  boolean pushesWindows;

  /** The select's WINDOW clause. */
  List<SqlNode> namedWindows = List.of();

  private final @Nullable Scope outer;
  private final IdentityHashMap<SqlNode, Symbol> symbols = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, SqlNode> aliases = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, QueryNode> subqueries = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, Scan> singles = new IdentityHashMap<>();
  private final Set<SqlNode> required = Clauses.identitySet();

  /** A call whose result depends on many rows. An aggregate has no window. */
  public record Tallied(FunctionCall call, Symbol result, @Nullable Window window) {}

  Scope(ScanGroup group, Analysis analysis, @Nullable Scope outer) {
    this.group = group;
    this.analysis = analysis;
    this.outer = outer;
  }

  /** The symbol of a column of this select's FROM clause or of an enclosing one's. */
  Symbol column(Attribute column) throws SQLException {
    Symbol symbol = made.get(column);
    if (symbol != null) {
      return symbol;
    }
    Attribute origin = column.origin();
    if (column.source() == null
        && origin != null
        && (column.star() != null || !isMergedByDatabase(column))) {
      return column(origin);
    }
    for (Scan scan : scans) {
      if (scan.sources.contains(TreeIndex.home(column))) {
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
    Source first = TreeIndex.home(column);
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
      symbols.put(node, selected(scan, node));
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
      symbols.put(node, column(named));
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
    symbols.put(node, selected(scan, node));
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
        && TreeIndex.own(
                node,
                part ->
                    part.getKind() == SqlKind.DIVIDE
                        || Compiler.isPredicate(part, analysis.dialect()))
            .stream()
            .anyMatch(part -> part.getKind() == SqlKind.DIVIDE);
  }

  private boolean readsRows(SqlNode node) {
    return !analysis.dependencies(node).isEmpty()
        || !TreeIndex.own(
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
    Scan scan = new Scan(group, analysis, List.of(), List.of());
    boolean zoned = isClock(node) && analysis.has(Quirk.CLOCK_HAS_ZONE);
    SqlText text =
        zoned ? new SqlText(analysis).add("LOCALTIMESTAMP") : new SqlText(analysis).add(node);
    scan.select(text, new ScanColumn(null, null, false, zoned ? TypeKind.ZONED : null));
    singles.put(node, scan);
    return true;
  }

  private static boolean isClock(SqlNode node) {
    return node instanceof FunctionCall call && call.upperName().matches("NOW|CURRENT_TIMESTAMP");
  }

  /** The scan that can select an expression, if any. */
  @Nullable Scan scanFor(SqlNode node) {
    boolean unavailable =
        !TreeIndex.own(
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

  private ScanColumn selected(Scan scan, SqlNode node) throws SQLException {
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
      subqueries.put(node, new QueryPlanner(group, analysis, this).plan(node, QueryNode.Role.READ));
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
    group.needsSettings |=
        node.getKind() == SqlKind.DIVIDE
            || (node instanceof FunctionCall named
                && named.upperName().matches("DATE_FORMAT|MONTHNAME|DAYNAME"));
    if (node instanceof SqlCall call && call.getOperator().getName().equals("COLLATE")) {
      group.texts.add(new Type.Rules("", analysis.tree.literal(call.operand(1)).value(), true));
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
    if (!(windowed ? Window.knows(call) : Aggregate.knows(call)) || (!windowed && outersOnly)) {
      throw analysis.unsupported(Compiler.describe(call));
    }
    group.needsSettings |= call.upperName().matches("AVG|GROUP_CONCAT");
    Window frame = windowed ? Window.of(Objects.requireNonNull(call.over), this) : null;
    (windowed ? windows : aggregates).add(new Tallied(call, new Symbol(), frame));
    List<SqlNode> parts = new ArrayList<>(Aggregate.arguments(call));
    call.orderBy.forEach(item -> parts.add(SortKeys.undirected(item)));
    if (call.filter != null) {
      parts.add(call.filter);
    }
    if (frame != null) {
      parts.addAll(frame.partition());
      frame.order().forEach(item -> parts.add(SortKeys.undirected(item)));
    }
    for (SqlNode part : parts) {
      require(part);
    }
  }

  public List<Tallied> aggregates() {
    return Collections.unmodifiableList(aggregates);
  }

  public List<Tallied> windows() {
    return Collections.unmodifiableList(windows);
  }

  /** The symbol that holds a node's value, if any. */
  public @Nullable Symbol symbol(SqlNode node) {
    return symbols.get(node);
  }

  /** The select item that a node names, if any. */
  public @Nullable SqlNode aliased(SqlNode node) {
    return aliases.get(node);
  }

  /** The scan that gives a node's one value, if any. */
  public @Nullable Scan single(SqlNode node) {
    return singles.get(node);
  }

  public QueryNode subquery(SqlNode node) {
    return Objects.requireNonNull(subqueries.get(node));
  }

  /** In the order of the text. */
  List<QueryNode> subqueries() {
    return subqueries.keySet().stream()
        .sorted(Comparator.comparingInt(node -> analysis.tree.span(node).start()))
        .map(this::subquery)
        .toList();
  }
}
