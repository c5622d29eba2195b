package io.formlock.jdbc.resolve;

import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Assignment;
import io.formlock.jdbc.sql.tree.Delete;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Insert;
import io.formlock.jdbc.sql.tree.Merge;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import io.formlock.jdbc.sql.tree.TableRef;
import io.formlock.jdbc.sql.tree.Update;
import java.sql.Types;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;

/**
 * The resolver's last step for a statement that needs plaintext: follows each need back, by the
 * references that the pass found, to the {@link PlaintextConstants}.
 */
final class ConstantTracer {

  private final Resolution resolution;
  private final SyntaxTree tree;
  private final TreeIndex index;
  private final PlaintextConstants.Evaluable evaluable;
  private final Set<SqlNode> found = Resolver.identitySet();
  private final Set<SqlNode> visited = Resolver.identitySet();

  ConstantTracer(Resolution resolution, PlaintextConstants.Evaluable evaluable) {
    this.resolution = resolution;
    this.tree = resolution.parsed();
    this.index = new TreeIndex(resolution);
    this.evaluable = evaluable;
  }

  PlaintextConstants trace() {
    List<SqlNode> terms = new ArrayList<>();
    for (Need need : resolution.needs()) {
      SqlNode node = need.node();
      if (node instanceof Select || node instanceof TableRef) {
        continue;
      } else if (node instanceof SqlJoin join) {
        index.sourcesIn(join).forEach(source -> source.attributes().forEach(this::follow));
        continue;
      }
      SqlNode whole = wholeExpression(node);
      if (Nodes.isQuery(whole)) {
        follow(whole, true);
        continue;
      }
      SyntaxTree.children(whole).forEach(operand -> follow(operand, false));
      terms.addAll(TreeIndex.own(whole, ConstantTracer::isConstant));
    }
    holdBranches();
    holdStandIns();
    IdentityHashMap<SqlNode, Boolean> tests = new IdentityHashMap<>();
    List<SqlNode> mayRepeat =
        terms.isEmpty()
            ? List.of()
            : TreeIndex.find(
                tree.root(),
                each ->
                    PlaintextConstants.couldTell(each, tree)
                        && tests.computeIfAbsent(wholeExpression(each), this::canStay));
    return new PlaintextConstants(tree, found, terms, mayRepeat, carriedToCiphertext());
  }

  /** What a branch of a set operation selects meets whatever another branch computes. */
  private void holdBranches() {
    for (SqlNode operation : TreeIndex.find(tree.root(), ConstantTracer::isSetOperation)) {
      List<Attribute> outputs = resolution.outputs(operation);
      for (int i = 0; i < outputs.size(); i++) {
        if (!outputs.get(i).isPlain() && outputs.get(i).protectedColumn() == null) {
          follow(operation, i);
        }
      }
    }
  }

  /** The planner hides a value that meets a column of NULLs, but not in a piece with no secret. */
  private void holdStandIns() {
    for (Input input : resolution.inputs()) {
      SqlNode test = wholeExpression(input.node());
      if (input.treatment() instanceof StandIn
          && isPredicate(test)
          && !index.outerReferences(test).isEmpty()
          && index.outerReferences(test).stream()
              .map(index::column)
              .allMatch(column -> column.isPlain() && column.column() == null)) {
        found.add(input.node());
      }
    }
  }

  /** The constants that a query selects, and that are encrypted for what they meet outside it. */
  private List<SqlNode> carriedToCiphertext() {
    List<SqlNode> carried = new ArrayList<>();
    for (Input input : resolution.inputs()) {
      SqlNode met =
          index.enclosing(
              input.node(),
              node ->
                  resolution.column(node) != null
                      || isPredicate(node)
                      || Nodes.isQuery(node)
                      || node instanceof TableRef
                      || isWrite(node));
      if (met != null && (Nodes.isQuery(met) || met instanceof TableRef)) {
        carried.add(input.node());
      }
    }
    return carried;
  }

  private boolean isPredicate(SqlNode node) {
    return evaluable.isPredicate(node);
  }

  /** The comparison that a node's value feeds, or else the outermost expression around it. */
  private SqlNode wholeExpression(SqlNode node) {
    SqlNode parent = index.parent(node);
    SqlNode above = parent instanceof SqlNodeList ? index.parent(parent) : parent;
    if (isPredicate(node)
        || above == null
        || isWrite(above)
        || above instanceof SqlJoin
        || above instanceof Assignment) {
      return node;
    } else if (Nodes.isQuery(above)) {
      // A select item of a subquery goes on to whatever that subquery is compared with.
      SqlNode user = index.enclosing(above, each -> !Nodes.isQuery(each));
      boolean operand =
          user != null
              && !(user instanceof TableRef)
              && !(user instanceof SqlWithItem)
              && !isWrite(user);
      return operand
              && user != null
              && parent instanceof SqlNodeList
              && user.getKind() != SqlKind.EXISTS
          ? wholeExpression(user)
          : node;
    }
    return wholeExpression(above);
  }

  private void follow(SqlNode node, boolean selected) {
    Attribute column = resolution.reference(node);
    if (column != null) {
      follow(column);
    } else if (node instanceof SqlIdentifier) {
      holdTableFunctions();
    } else if (isConstant(node)) {
      if (selected && PlaintextConstants.couldTell(node, tree)) {
        found.add(node);
      }
    } else if (Nodes.isQuery(node)) {
      IntStream.range(0, resolution.outputs(node).size())
          .forEach(position -> follow(node, position));
    } else if (!isPredicate(node)
        && (evaluable.knows(node) || index.dependencies(node).isEmpty())) {
      SyntaxTree.children(node).forEach(child -> follow(child, selected));
    }
  }

  private void follow(Attribute column) {
    Source source = column.source();
    if (column.expression() != null) {
      if (visited.add(column.expression())) {
        follow(column.expression(), true);
      }
    } else if (source == null && column.origin() != null) {
      follow(column.origin());
    } else if (source != null && source.query() != null) {
      follow(source.query(), source.attributes().indexOf(column));
    } else if (source != null
        && source.node() instanceof TableRef ref
        && ref.source instanceof FunctionCall call
        && call.upperName().equals("UNNEST")) {
      call.arguments.forEach(array -> follow(array, true));
    } else if (column.isUnknown() || (source != null && isTableFunction(source.node()))) {
      holdTableFunctions();
    }
  }

  private static boolean isTableFunction(SqlNode item) {
    return item instanceof TableRef ref
        && (ref.source instanceof FunctionCall || ref.source instanceof Opaque);
  }

  /** Any text that a function in FROM is given may come out of it, in whichever column. */
  private void holdTableFunctions() {
    for (SqlNode item : TreeIndex.find(tree.root(), ConstantTracer::isTableFunction)) {
      SqlNode function = ((TableRef) item).source;
      if (tree.tokens(function).stream()
          .anyMatch(
              token ->
                  token.kind() == Token.Kind.PARAMETER
                      || token.kind() == Token.Kind.STRING
                      || (token.kind() == Token.Kind.NUMBER
                          && token.text().length() > PlaintextConstants.SMALL_NUMBER))) {
        found.add(function);
      }
    }
  }

  /** Follows one column of a query into each branch that gives it values. */
  private void follow(SqlNode query, int position) {
    List<Attribute> outputs = resolution.outputs(query);
    if (query instanceof Ordered ordered) {
      follow(ordered.query, position);
    } else if (query instanceof SqlWith with) {
      follow(with.body, position);
    } else if (query.getKind() == SqlKind.VALUES) {
      SyntaxTree.children(query).stream()
          .map(SyntaxTree::children)
          .filter(row -> position < row.size())
          .forEach(row -> follow(row.get(position), true));
    } else if (isSetOperation(query)) {
      SyntaxTree.children(query).forEach(branch -> follow(branch, position));
    } else if (position >= 0
        && position < outputs.size()
        && (outputs.get(position).star() == null
            || visited.add(outputs.get(position).star())
            || !isRecursive(query))) {
      follow(outputs.get(position));
    }
  }

  private boolean isRecursive(SqlNode query) {
    return resolution.sources(query).stream()
        .anyMatch(source -> source.query() != null && index.isWithin(query, source.query()));
  }

  /**
   * Whether a test can be kept from the database at little cost: no position would have served it.
   */
  private boolean canStay(SqlNode test) {
    if (!isPredicate(test) || !TreeIndex.find(test, node -> !isEvaluable(node)).isEmpty()) {
      return false;
    }
    SqlNode around =
        index.enclosing(
            test,
            node ->
                Nodes.isQuery(node)
                    || (node.getKind() == SqlKind.OR && index.needsPlaintext(node)));
    return index.dependencies(test).isEmpty() || (around != null && !Nodes.isQuery(around));
  }

  private boolean isEvaluable(SqlNode node) {
    Attribute column = resolution.reference(node);
    if (column != null) {
      return column.protectedColumn() == null
          && column.column() != null
          && column.column().type().jdbcType() != Types.OTHER;
    }
    return node instanceof SqlIdentifier || (!Nodes.isQuery(node) && evaluable.knows(node));
  }

  private static boolean isWrite(SqlNode node) {
    return node instanceof Insert
        || node instanceof Update
        || node instanceof Delete
        || node instanceof Merge;
  }

  private static boolean isSetOperation(SqlNode node) {
    return node instanceof SqlCall call && call.getOperator() instanceof SqlSetOperator;
  }

  private static boolean isConstant(SqlNode node) {
    return node instanceof SqlLiteral || node instanceof SqlDynamicParam;
  }
}
