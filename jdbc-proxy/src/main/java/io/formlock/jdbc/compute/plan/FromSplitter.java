package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.schema.Naming;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.Opaque;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/**
 * Divides a FROM clause and its conditions into scans. Tables that the database can join stay in
 * one scan; where only plaintext links two, each is read once and the JVM joins them.
 */
final class FromSplitter {
  private final Scope scope;
  private final Analysis analysis;

  /** The conditions that the JVM must test, which are arranged for once all scans are known. */
  private final List<SqlNode> left = new ArrayList<>();

  /** Some FROM items as an operator. */
  private record Part(Operator rows, Set<Source> sources) {}

  FromSplitter(Scope scope) {
    this.scope = scope;
    this.analysis = scope.analysis;
  }

  static boolean isOuter(SqlJoin join) {
    return EnumSet.of(JoinType.LEFT, JoinType.RIGHT, JoinType.FULL).contains(join.getJoinType());
  }

  static boolean merges(SqlJoin join) {
    return join.isNatural() || join.getConditionType() == JoinConditionType.USING;
  }

  /** The rows of some FROM items for which all the conjuncts hold. */
  Operator split(List<SqlNode> items, List<SqlNode> conjuncts) throws SQLException {
    Operator rows = inner(items, conjuncts).rows();
    for (SqlNode condition : left) {
      scope.require(condition);
    }
    return rows;
  }

  private Part inner(List<SqlNode> roots, List<SqlNode> given) throws SQLException {
    Set<Source> all = sourcesIn(roots);
    List<SqlNode> conjuncts = new ArrayList<>(given);
    List<SqlNode> items = roots;
    boolean intact =
        roots.stream().allMatch(root -> isSendable(root, all))
            && given.stream().allMatch(each -> isSendable(each, all) || own(each, all).size() < 2);
    if (!intact) {
      items = new ArrayList<>();
      for (SqlNode root : roots) {
        flatten(root, items, conjuncts);
      }
    }
    // What names a row of an enclosing query is tested last, so that the rest is read only once.
    List<SqlNode> correlated =
        take(conjuncts, each -> !all.containsAll(analysis.dependencies(each)));
    List<Part> parts = new ArrayList<>();
    for (List<SqlNode> group : intact ? List.of(roots) : groups(items, conjuncts)) {
      parts.add(part(group, conjuncts));
    }
    Part joined = parts.get(0);
    for (Part next : parts.subList(1, parts.size())) {
      Set<Source> both = union(joined.sources(), next.sources());
      joined =
          new Part(
              join(
                  joined,
                  next,
                  take(conjuncts, each -> both.containsAll(analysis.dependencies(each))),
                  JoinType.INNER),
              both);
    }
    if (!correlated.isEmpty()) {
      joined =
          new Part(
              join(new Part(new Operator.OneRow(), Set.of()), joined, correlated, JoinType.INNER),
              all);
    }
    return joined;
  }

  private Operator join(Part first, Part second, List<SqlNode> conditions, JoinType type) {
    return join(first, second, conditions, List.of(), type);
  }

  private Operator join(
      Part first,
      Part second,
      List<SqlNode> conditions,
      List<List<Symbol>> equated,
      JoinType type) {
    left.addAll(conditions);
    boolean closed =
        conditions.stream()
            .allMatch(
                each ->
                    union(first.sources(), second.sources())
                        .containsAll(analysis.dependencies(each)));
    return new Operator.JoinNode(
        scope,
        first.rows(),
        second.rows(),
        Set.copyOf(second.sources()),
        List.copyOf(conditions),
        List.copyOf(equated),
        type,
        closed);
  }

  private boolean isSendable(SqlNode node, Set<Source> with) {
    return analysis.isSeparable(node)
        && with.containsAll(analysis.dependencies(node))
        && TreeIndex.own(node, part -> analysis.selectItem(part) != null).isEmpty();
  }

  private Set<Source> own(SqlNode node, Set<Source> all) {
    Set<Source> own = new HashSet<>(analysis.dependencies(node));
    own.retainAll(all);
    return own;
  }

  private void flatten(SqlNode item, List<SqlNode> items, List<SqlNode> conjuncts) {
    if (item instanceof SqlJoin join && !isOuter(join) && !merges(join)) {
      flatten(join.getLeft(), items, conjuncts);
      flatten(join.getRight(), items, conjuncts);
      conjuncts.addAll(Clauses.conjuncts(join.getCondition()));
    } else {
      items.add(item);
    }
  }

  /** Gathers the items that the database can join, keeping the order in which they are written. */
  private List<List<SqlNode>> groups(List<SqlNode> items, List<SqlNode> conjuncts) {
    List<SqlNode> sendable = new ArrayList<>();
    for (SqlNode item : items) {
      if (isSendable(item, sourcesIn(sendable))) {
        sendable.add(item);
      }
    }
    Set<Source> readable = sourcesIn(sendable);
    List<Set<Source>> links = new ArrayList<>();
    sendable.forEach(
        item -> links.add(union(analysis.sourcesIn(item), analysis.dependencies(item))));
    conjuncts.stream()
        .filter(each -> isSendable(each, readable))
        .forEach(each -> links.add(analysis.dependencies(each)));
    List<List<SqlNode>> groups = new ArrayList<>();
    items.forEach(item -> groups.add(new ArrayList<>(List.of(item))));
    for (Set<Source> link : links) {
      List<List<SqlNode>> linked =
          groups.stream().filter(group -> !Collections.disjoint(sourcesIn(group), link)).toList();
      for (List<SqlNode> other : linked.subList(Math.min(1, linked.size()), linked.size())) {
        linked.get(0).addAll(other);
        other.clear();
      }
    }
    groups.removeIf(List::isEmpty);
    groups.forEach(
        group -> group.sort(Comparator.comparingInt(item -> analysis.tree.span(item).start())));
    return groups;
  }

  /** Takes from the conjuncts those that are about this group alone. */
  private Part part(List<SqlNode> group, List<SqlNode> conjuncts) throws SQLException {
    Set<Source> sources = sourcesIn(group);
    Operator rows;
    if (group.isEmpty()) {
      rows = new Operator.OneRow();
    } else if (group.stream().allMatch(item -> isSendable(item, sources))) {
      Scan scan =
          new Scan(
              scope.group, analysis, group, take(conjuncts, each -> isSendable(each, sources)));
      scope.scans.add(scan);
      rows = scan;
    } else if (group.get(0) instanceof SqlJoin join) {
      rows = outerOrUsing(join, conjuncts);
    } else {
      QueryNode query = new QueryPlanner(scope.group, analysis, scope).derived(group.get(0));
      for (Iterator<SqlNode> each = conjuncts.iterator(); each.hasNext(); ) {
        if (pushInto(query, sources.iterator().next(), each.next())) {
          each.remove();
        }
      }
      rows = query;
    }
    List<SqlNode> filters =
        take(conjuncts, each -> sources.containsAll(analysis.dependencies(each)));
    left.addAll(filters);
    return new Part(
        filters.isEmpty() ? rows : new Operator.FilterNode(scope, rows, List.copyOf(filters)),
        sources);
  }

  /** Gives a condition on columns that a computed view or subquery only passes on to its scan. */
  private boolean pushInto(QueryNode query, Source source, SqlNode condition) throws SQLException {
    if (!isSendable(condition, Set.of(source))
        || Clauses.anywhere(
            condition,
            part ->
                Nodes.isQuery(part)
                    || part instanceof Opaque
                    || analysis.isRespelt(part)
                    || Volatility.dependsOnRow(part, analysis))) {
      return false;
    }
    SqlText text = new SqlText(analysis);
    List<SqlNode> names = analysis.outerReferences(condition);
    for (SqlNode name : names) {
      int index = source.attributes().indexOf(analysis.column(name));
      String scanned = index < 0 ? null : SelectPlanner.scannedName(query, index);
      if (scanned == null) {
        return false;
      }
      text.rename(name, scanned);
    }
    if (!names.isEmpty()) {
      Objects.requireNonNull(query.driver()).narrow(text.enclosed(condition));
    }
    return !names.isEmpty();
  }

  private Operator outerOrUsing(SqlJoin join, List<SqlNode> where) throws SQLException {
    boolean turned = join.getJoinType() == JoinType.RIGHT;
    JoinType type = turned ? JoinType.LEFT : isOuter(join) ? join.getJoinType() : JoinType.INNER;
    SqlNode kept = turned ? join.getRight() : join.getLeft();
    SqlNode optional = turned ? join.getLeft() : join.getRight();
    List<SqlNode> on =
        new ArrayList<>(merges(join) ? List.of() : Clauses.conjuncts(join.getCondition()));
    int before = scope.scans.size();
    Part first = inner(List.of(kept), type == JoinType.FULL ? List.of() : takeAbout(where, kept));
    int between = scope.scans.size();
    Part second =
        inner(List.of(optional), type == JoinType.FULL ? List.of() : takeAbout(on, optional));
    if (type != JoinType.INNER) {
      scope
          .scans
          .subList(type == JoinType.FULL ? before : between, scope.scans.size())
          .forEach(scan -> scan.nullable = true);
    }
    List<List<Symbol>> equated = new ArrayList<>();
    if (merges(join)) {
      // A merged column is read from the left side, which must then always be there.
      if (join.isNatural() || turned || type == JoinType.FULL) {
        throw analysis.unsupported(
            "a NATURAL join, or USING in a right or full join; write it with ON");
      }
      for (SqlNode name : (SqlNodeList) Objects.requireNonNull(join.getCondition())) {
        equated.add(
            List.of(named(first, (SqlIdentifier) name), named(second, (SqlIdentifier) name)));
      }
    }
    return join(first, second, on, equated, type);
  }

  private Symbol named(Part part, SqlIdentifier name) throws SQLException {
    Naming naming = scope.group.split.session.naming();
    List<Attribute> found =
        part.sources().stream()
            .flatMap(source -> source.attributes().stream())
            .filter(column -> naming.sameColumn(column.name(), name.getSimple()))
            .toList();
    if (found.size() != 1) {
      throw analysis.unsupported("USING across more than two tables; write it with ON");
    }
    return scope.column(found.get(0));
  }

  private List<SqlNode> takeAbout(List<SqlNode> conjuncts, SqlNode item) {
    Set<Source> sources = analysis.sourcesIn(item);
    return take(conjuncts, each -> sources.containsAll(analysis.dependencies(each)));
  }

  private static List<SqlNode> take(List<SqlNode> from, Predicate<SqlNode> test) {
    Map<Boolean, List<SqlNode>> parted = from.stream().collect(Collectors.partitioningBy(test));
    from.clear();
    from.addAll(Objects.requireNonNull(parted.get(false)));
    return Objects.requireNonNull(parted.get(true));
  }

  private Set<Source> sourcesIn(List<SqlNode> items) {
    Set<Source> sources = new LinkedHashSet<>();
    items.forEach(item -> sources.addAll(analysis.sourcesIn(item)));
    return sources;
  }

  private static Set<Source> union(Set<Source> one, Set<Source> other) {
    Set<Source> both = new LinkedHashSet<>(one);
    both.addAll(other);
    return both;
  }
}
