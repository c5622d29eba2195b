package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.eval.Aggregate;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Delete;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Insert;
import io.formlock.jdbc.sql.tree.Merge;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import io.formlock.jdbc.sql.tree.Update;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSetOperator;
import org.jspecify.annotations.Nullable;

/** Questions about the shape of a tree, whatever its names mean. */
public final class Clauses {
  private Clauses() {}

  public static <T> Set<T> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }

  @SuppressWarnings("ReferenceEquality") // Nodes that read alike are still different places.
  static boolean same(@Nullable SqlNode one, @Nullable SqlNode other) {
    return one == other;
  }

  static boolean contains(List<SqlNode> nodes, SqlNode node) {
    return nodes.stream().anyMatch(each -> same(each, node));
  }

  public static List<SqlNode> orEmpty(@Nullable SqlNodeList list) {
    return list == null ? List.of() : list;
  }

  /** The parts of a condition that AND joins. */
  static List<SqlNode> conjuncts(@Nullable SqlNode condition) {
    if (condition == null || condition.getKind() != SqlKind.AND) {
      return condition == null ? List.of() : List.of(condition);
    }
    return SyntaxTree.children(condition).stream()
        .flatMap(part -> conjuncts(part).stream())
        .toList();
  }

  static boolean isConnective(SqlNode node) {
    return node.getKind() == SqlKind.AND
        || node.getKind() == SqlKind.OR
        || node.getKind() == SqlKind.NOT;
  }

  /** Whether a test holds for a node or for anything inside it. */
  public static boolean anywhere(SqlNode node, Predicate<SqlNode> test) {
    if (test.test(node)) {
      return true;
    }
    for (SqlNode child : SyntaxTree.children(node)) {
      if (anywhere(child, test)) {
        return true;
      }
    }
    return false;
  }

  public static boolean isWrite(SqlNode node) {
    return node instanceof Insert
        || node instanceof Update
        || node instanceof Delete
        || node instanceof Merge;
  }

  static boolean writes(SqlNode node) {
    return anywhere(node, Clauses::isWrite);
  }

  /** Whether a node is a query with a locking clause of its own. */
  static boolean locks(SqlNode node) {
    return node instanceof Ordered ordered && ordered.lockingClause != null;
  }

  public static boolean isSetOperation(SqlNode node) {
    return node instanceof SqlCall call && call.getOperator() instanceof SqlSetOperator;
  }

  static boolean isConstant(SqlNode node) {
    return node instanceof SqlLiteral || node instanceof SqlDynamicParam;
  }

  static boolean isAggregate(SqlNode node) {
    return node instanceof FunctionCall call && call.over == null && Aggregate.isAggregate(call);
  }

  static boolean isWindowed(SqlNode node) {
    return node instanceof FunctionCall call && call.over != null;
  }

  /** The FROM items of a select or a write. */
  static List<SqlNode> from(SqlNode owner) {
    List<@Nullable SqlNode> items = new ArrayList<>();
    if (owner instanceof Select select) {
      items.add(select.getFrom());
    } else if (owner instanceof Update update) {
      items.addAll(Arrays.asList(update.target, update.from));
    } else if (owner instanceof Delete delete) {
      items.addAll(Arrays.asList(delete.from, delete.using));
    }
    return items.stream().filter(Objects::nonNull).map(Objects::requireNonNull).toList();
  }

  static @Nullable SqlNode where(SqlNode owner) {
    if (owner instanceof Select select) {
      return select.getWhere();
    }
    return owner instanceof Update update
        ? update.where
        : owner instanceof Delete delete ? delete.where : null;
  }

  /** Whether a select has ROLLUP, CUBE or grouping sets, which show a key as NULL in some rows. */
  static boolean rollsUp(Select select) {
    return select.rollup
        || orEmpty(select.getGroup()).stream()
            .anyMatch(
                item ->
                    item instanceof SqlNodeList
                        || item instanceof Opaque
                        || EnumSet.of(
                                SqlKind.ROW, SqlKind.ROLLUP, SqlKind.CUBE, SqlKind.GROUPING_SETS)
                            .contains(item.getKind()));
  }
}
