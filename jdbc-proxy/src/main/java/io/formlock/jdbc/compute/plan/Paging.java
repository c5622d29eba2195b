package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.eval.SortKeys;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.sql.parse.Literal;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * A query's ORDER BY, OFFSET and LIMIT: left to the database where they can be, else to the JVM.
 */
public final class Paging {
  /** Types that the JVM orders although it otherwise only carries them. */
  private static final Pattern ORDERED_TYPES =
      Pattern.compile("bool(ean)?|timestamptz|timestamp with time zone|float8|double.*");

  private final Scope scope;
  private final Analysis analysis;
  private final IdentityHashMap<SqlNode, ScanColumn> ranks = new IdentityHashMap<>();
  private final @Nullable Ordered ordered;
  private List<SqlNode> order;
  private @Nullable SqlNode offset;
  private @Nullable SqlNode fetch;

  Paging(Scope scope, @Nullable Ordered ordered, @Nullable Select select) throws SQLException {
    this.scope = scope;
    this.analysis = scope.analysis;
    this.ordered = ordered;
    this.order = ordered == null ? List.of() : ordered.orderList;
    this.offset = ordered == null ? null : ordered.offset;
    this.fetch = ordered == null ? null : ordered.fetch;
    if (ordered != null && (ordered.percent || !ordered.extras.isEmpty())) {
      throw analysis.unsupported("PERCENT, or a clause that is not known");
    }
    if (select != null && select.top != null) {
      List<SqlNode> constants = TreeIndex.find(select.top, Clauses::isConstant);
      if (constants.size() != 1
          || analysis.tree.tokens(select.top).stream()
                  .filter(token -> !token.is("TOP") && !token.is("(") && !token.is(")"))
                  .count()
              != 1) {
        throw analysis.unsupported("TOP with more than a number");
      }
      fetch = constants.get(0);
    }
  }

  boolean isPaged() {
    return ordered != null && ordered.pagingClause != null;
  }

  boolean cutsInJvm() {
    return offset != null || fetch != null;
  }

  /**
   * Arranges for the sort keys.
   *
   * @param scan the scan whose rows reach the output in the order that it gives them, if any
   * @param unfiltered whether they all reach it
   */
  void require(@Nullable Scan scan, boolean unfiltered) throws SQLException {
    List<SqlText> items = new ArrayList<>();
    for (SqlNode item : order) {
      SqlText text = scan == null ? null : sendable(item, scan);
      if (text != null) {
        items.add(text);
      }
    }
    if (scan != null && items.size() == order.size() && (ordered == null || !ordered.withTies)) {
      scan.tail.clause(" ORDER BY ", ", ", items);
      scan.sortedByDatabase = !items.isEmpty();
      order = List.of();
      if (unfiltered && ordered != null && ordered.pagingClause != null) {
        scan.tail.add(" ").add(ordered.pagingClause);
        scan.cutByDatabase = true;
        offset = null;
        fetch = null;
      }
    }
    for (SqlNode item : order) {
      SqlText text =
          scan == null || (ordered != null && ordered.lockingClause != null)
              ? null
              : sendable(item, scan);
      SqlNode key = SortKeys.undirected(item);
      if (scan != null && text != null && onlyDatabaseOrders(meaning(key))) {
        ranks.put(
            item,
            scan.select(
                new SqlText(analysis).add("DENSE_RANK() OVER (ORDER BY ").add(text).add(")"),
                null,
                null,
                false));
      } else if (Clauses.isConstant(key)
          && analysis.resolution.reference(key) == null
          && !analysis.has(Quirk.ORDERS_BY_CONSTANTS)
          && !isNull(key)) {
        throw analysis.unsupported("ORDER BY a constant");
      } else if (key instanceof SqlLiteral literal
          && analysis.tree.literal(literal).value().startsWith("-")) {
        throw analysis.unsupported("ORDER BY a negative position");
      } else {
        scope.requireWhole(key);
      }
    }
    for (SqlNode count : Stream.of(offset, fetch).filter(Objects::nonNull).toList()) {
      scope.require(Objects.requireNonNull(count));
    }
  }

  private boolean isNull(SqlNode key) {
    return key instanceof SqlLiteral literal
        && analysis.tree.literal(literal).type() == Literal.Type.NULL;
  }

  /** The expression behind an alias or an ordinal. */
  private SqlNode meaning(SqlNode key) {
    Attribute item = analysis.selectItem(key);
    return item == null || item.expression() == null ? key : item.expression();
  }

  /** An item of ORDER BY as a scan can take it, or null. */
  private @Nullable SqlText sendable(SqlNode item, Scan scan) throws SQLException {
    SqlNode key = meaning(SortKeys.undirected(item));
    Attribute named = analysis.resolution.reference(key);
    SqlText text = new SqlText(analysis);
    if (!analysis.isSeparable(item)
        || (Clauses.isConstant(key) && named == null)
        || !scan.sources.containsAll(analysis.dependencies(key))) {
      return null;
    } else if (named != null && !named.isUnknown()) {
      // Qualified, it cannot be taken for the label of something else that the scan selects.
      text.column(column(named));
    } else if (scope.scanFor(key) == null) {
      return null;
    } else {
      text.enclosed(key);
    }
    boolean placed = item.getKind() == SqlKind.NULLS_FIRST || item.getKind() == SqlKind.NULLS_LAST;
    text.add(SortKeys.isDescending(item) ? " DESC" : "");
    return text.add(
        !placed ? "" : item.getKind() == SqlKind.NULLS_FIRST ? " NULLS FIRST" : " NULLS LAST");
  }

  /** Whether a key rests on an enum or another type whose order the JVM does not know. */
  private boolean onlyDatabaseOrders(SqlNode key) {
    return TreeIndex.own(key, Clauses::isWindowed).isEmpty()
        && (Type.Rules.UNKNOWN.equals(TextRules.of(key, analysis))
            || Clauses.anywhere(
                key,
                node -> {
                  Attribute named = analysis.resolution.reference(node);
                  Column column = named == null ? null : named.column();
                  return column != null
                      && column.type().jdbcType() == Types.OTHER
                      && !ORDERED_TYPES.matcher(column.type().name()).matches();
                }));
  }

  /** Whether each sort key is one of some outputs. */
  public boolean ordersOnlyBy(List<Attribute> outputs) {
    List<Object> known =
        outputs.stream()
            .map(
                output ->
                    output.expression() == null ? column(output) : identity(output.expression()))
            .toList();
    return order.stream().map(SortKeys::undirected).allMatch(key -> known.contains(identity(key)));
  }

  /** How many of the sort keys, from the first, are among some expressions. */
  public int leadingAmong(List<SqlNode> expressions) {
    List<Object> known = expressions.stream().map(this::identity).toList();
    return (int)
        order.stream()
            .map(SortKeys::undirected)
            .takeWhile(key -> known.contains(identity(key)))
            .count();
  }

  /** An object that equals another expression's only if the two have the same value. */
  private Object identity(SqlNode expression) {
    SqlNode meant = meaning(expression);
    Attribute named = analysis.resolution.reference(meant);
    if (named != null && !named.isUnknown()) {
      return column(named);
    }
    boolean spellingDecides =
        !Clauses.anywhere(
            meant,
            part -> part.getKind() == SqlKind.DYNAMIC_PARAM || analysis.selectItem(part) != null);
    return spellingDecides ? analysis.tree.text(meant) : meant;
  }

  private static Attribute column(Attribute named) {
    return named.star() == null ? named : Objects.requireNonNull(named.origin());
  }

  /** The items of ORDER BY that are left to the JVM. */
  public List<SqlNode> order() {
    return order;
  }

  /** The rank that the database gives for an item that only it can order, if any. */
  public @Nullable ScanColumn rank(SqlNode item) {
    return ranks.get(item);
  }

  public @Nullable SqlNode offset() {
    return offset;
  }

  public @Nullable SqlNode fetch() {
    return fetch;
  }

  public boolean withTies() {
    return ordered != null && ordered.withTies;
  }
}
