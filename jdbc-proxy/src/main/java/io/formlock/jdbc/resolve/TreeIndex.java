package io.formlock.jdbc.resolve;

import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.Select;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/** Where each node of a resolved statement stands, and what it depends on. */
public class TreeIndex {
  public final Resolution resolution;
  private final IdentityHashMap<SqlNode, SqlNode> parents = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, Source> sources = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, Boolean> needy = new IdentityHashMap<>();

  protected TreeIndex(Resolution resolution) {
    this.resolution = resolution;
    add(resolution.root());
    resolution.needs().forEach(need -> needy.put(need.node(), true));
  }

  private void add(SqlNode node) {
    resolution.sources(node).forEach(source -> sources.put(source.node(), source));
    for (SqlNode child : SyntaxTree.children(node)) {
      parents.put(child, node);
      add(child);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Nodes that read alike are still different places.
  public boolean isWithin(SqlNode inner, SqlNode outer) {
    return inner == outer || enclosing(inner, node -> node == outer) != null;
  }

  /** Whether there is a need in a node, or in what it stands for. */
  boolean needsPlaintext(SqlNode node) {
    Boolean answer = needy.putIfAbsent(node, false); // A recursive query reaches itself.
    if (answer == null) {
      answer = parts(node).stream().anyMatch(this::needsPlaintext);
      needy.put(node, answer);
    }
    return answer;
  }

  public @Nullable SqlNode parent(SqlNode node) {
    return parents.get(node);
  }

  /** The source that a FROM item is. */
  public @Nullable Source source(SqlNode item) {
    return sources.get(item);
  }

  /** The nearest node around this one that passes a test. */
  public @Nullable SqlNode enclosing(SqlNode node, Predicate<SqlNode> test) {
    SqlNode around = parent(node);
    while (around != null && !test.test(around)) {
      around = parent(around);
    }
    return around;
  }

  /** The names in a node that mean columns of FROM items outside it. */
  public List<SqlNode> outerReferences(SqlNode node) {
    return find(
        node,
        each -> {
          Attribute column = resolution.reference(each);
          Source source = column == null || selectItem(each) != null ? null : home(column);
          return source != null && !isWithin(source.node(), node);
        });
  }

  /** The FROM items outside a node that it depends on. */
  public Set<Source> dependencies(SqlNode node) {
    Set<Source> found = new LinkedHashSet<>();
    outerReferences(node).forEach(name -> found.add(Objects.requireNonNull(home(column(name)))));
    for (SqlNode name : own(node, each -> selectItem(each) != null)) {
      Attribute item = column(name);
      if (item.expression() != null) {
        found.addAll(dependencies(item.expression()));
      } else if (home(item) != null) {
        found.add(home(item));
      }
    }
    return found;
  }

  /** What a name means, which the resolver must have found. */
  public Attribute column(SqlNode name) {
    return Objects.requireNonNull(resolution.reference(name));
  }

  /** The FROM items that make up a join or a single item. */
  public Set<Source> sourcesIn(SqlNode item) {
    Set<Source> found = new LinkedHashSet<>();
    if (item instanceof SqlJoin join) {
      found.addAll(sourcesIn(join.getLeft()));
      found.addAll(sourcesIn(join.getRight()));
    } else if (sources.get(item) != null) {
      found.add(sources.get(item));
    }
    return found;
  }

  /** A node's children, and what it stands for if it names a query, a select item or a window. */
  public List<SqlNode> parts(SqlNode node) {
    List<SqlNode> parts = new ArrayList<>(SyntaxTree.children(node));
    Source source = sources.get(node);
    Attribute output = selectItem(node);
    if (source != null && source.query() != null) {
      parts.add(source.query());
    } else if (output != null && output.expression() != null) {
      parts.add(output.expression());
    } else if (namesWindow(node)
        && enclosing(node, Select.class::isInstance) instanceof Select select) {
      parts.add(select.getWindowList());
    }
    return parts;
  }

  public static boolean namesWindow(SqlNode node) {
    return node instanceof FunctionCall call
        && (call.over instanceof SqlIdentifier
            || (call.over instanceof SqlWindow window && window.getRefName() != null));
  }

  /** The select item that an alias or an ordinal means; null for any other node. */
  public @Nullable Attribute selectItem(SqlNode node) {
    Attribute named = resolution.reference(node);
    return named != null
            && named.source() == null
            && (named.expression() != null || named.star() != null)
        ? named
        : null;
  }

  /**
   * The FROM item that a column comes from; for one that USING has merged, the first of the two.
   */
  public static @Nullable Source home(Attribute column) {
    Attribute origin = column.origin();
    return column.source() != null || origin == null ? column.source() : home(origin);
  }

  /** The nodes that pass a test, among a node and all inside it. */
  public static List<SqlNode> find(SqlNode node, Predicate<SqlNode> test) {
    List<SqlNode> found = new ArrayList<>();
    collect(node, test, found);
    return found;
  }

  private static void collect(SqlNode node, Predicate<SqlNode> test, List<SqlNode> found) {
    if (test.test(node)) {
      found.add(node);
    }
    for (SqlNode child : SyntaxTree.children(node)) {
      collect(child, test, found);
    }
  }

  /** The nodes that pass a test in an expression, but not in its subqueries. */
  public static List<SqlNode> own(SqlNode expression, Predicate<SqlNode> test) {
    if (test.test(expression) || Nodes.isQuery(expression)) {
      return Nodes.isQuery(expression) ? List.of() : List.of(expression);
    }
    return SyntaxTree.children(expression).stream()
        .flatMap(child -> own(child, test).stream())
        .toList();
  }
}
