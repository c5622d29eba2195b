package io.formlock.jdbc.compute;

import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Input;
import io.formlock.jdbc.resolve.Need;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.resolve.StandIn;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.Literal;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Assignment;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import io.formlock.jdbc.sql.tree.TableRef;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;

/**
 * Finds the constants that must stay in the JVM although nothing protected stands beside them,
 * because splitting the statement would part them from what shows that they are plaintext.
 */
final class Secrets {
  /** A number of up to this many characters is taken for a count or a position. */
  private static final int SMALL_NUMBER = 4;

  private final Analysis analysis;
  private final Parameters parameters;
  private final Set<SqlNode> found = Clauses.identitySet();
  private final Set<SqlNode> visited = Clauses.identitySet();

  Secrets(Analysis analysis, Parameters parameters) {
    this.analysis = analysis;
    this.parameters = parameters;
  }

  /**
   * Whether a node is a parameter, or a literal that could be a protected value or a bound on one.
   */
  static boolean couldTell(SqlNode node, SyntaxTree tree) {
    if (!(node instanceof SqlLiteral constant)) {
      return node instanceof SqlDynamicParam;
    }
    Literal literal = tree.literal(constant);
    return switch (literal.type()) {
      case NULL, BOOLEAN, WORD -> false;
      case NUMBER -> literal.value().length() > SMALL_NUMBER;
      default -> literal.value().codePoints().anyMatch(Character::isLetterOrDigit);
    };
  }

  /**
   * The constants that reach a computed expression through a subquery or VALUES, and those that
   * repeat a search term, as in {@code ? IS NULL OR name LIKE ? OR city LIKE ?}.
   */
  Set<SqlNode> comparedWithPlaintext() throws SQLException {
    Set<String> terms = new HashSet<>();
    for (Need need : analysis.resolution.needs()) {
      SqlNode node = need.node();
      if (node instanceof Select || node instanceof TableRef) {
        continue;
      } else if (node instanceof SqlJoin join) {
        analysis.sourcesIn(join).forEach(source -> source.attributes().forEach(this::follow));
        continue;
      }
      SqlNode whole = wholeExpression(node);
      if (Nodes.isQuery(whole)) {
        follow(whole, true);
        continue;
      }
      SyntaxTree.children(whole).forEach(operand -> follow(operand, false));
      for (SqlNode constant : Clauses.own(whole, Clauses::isConstant)) {
        terms.add(term(constant));
      }
    }
    holdBranches();
    holdStandIns();
    terms.remove("");
    for (SqlNode constant :
        Clauses.find(analysis.tree.root(), each -> couldTell(each, analysis.tree))) {
      if (!terms.isEmpty()
          && terms.contains(term(constant))
          && canStay(wholeExpression(constant))) {
        found.add(constant);
      }
    }
    return found;
  }

  /** What a branch of a set operation selects meets whatever another branch computes. */
  private void holdBranches() {
    for (SqlNode operation : Clauses.find(analysis.tree.root(), Clauses::isSetOperation)) {
      List<Attribute> outputs = analysis.resolution.outputs(operation);
      for (int i = 0; i < outputs.size(); i++) {
        if (!outputs.get(i).isPlain() && outputs.get(i).protectedColumn() == null) {
          follow(operation, i);
        }
      }
    }
  }

  /** The planner hides a value that meets a column of NULLs, but not in a piece with no secret. */
  private void holdStandIns() {
    for (Input input : analysis.resolution.inputs()) {
      SqlNode test = wholeExpression(input.node());
      if (input.treatment() instanceof StandIn
          && isPredicate(test)
          && !analysis.outerReferences(test).isEmpty()
          && analysis.outerReferences(test).stream()
              .map(analysis::column)
              .allMatch(column -> column.isPlain() && column.column() == null)) {
        found.add(input.node());
      }
    }
  }

  /** The constants that a query selects, and that are encrypted for what they meet outside it. */
  List<SqlNode> carriedToCiphertext() {
    List<SqlNode> carried = new ArrayList<>();
    for (Input input : analysis.resolution.inputs()) {
      SqlNode met =
          analysis.enclosing(
              input.node(),
              node ->
                  analysis.resolution.column(node) != null
                      || isPredicate(node)
                      || Nodes.isQuery(node)
                      || node instanceof TableRef
                      || Clauses.isWrite(node));
      if (met != null && (Nodes.isQuery(met) || met instanceof TableRef)) {
        carried.add(input.node());
      }
    }
    return carried;
  }

  private boolean isPredicate(SqlNode node) {
    return Compiler.isPredicate(node, analysis.dialect());
  }

  /** The comparison that a node's value feeds, or else the outermost expression around it. */
  private SqlNode wholeExpression(SqlNode node) {
    SqlNode parent = analysis.parent(node);
    SqlNode above = parent instanceof SqlNodeList ? analysis.parent(parent) : parent;
    if (isPredicate(node)
        || above == null
        || Clauses.isWrite(above)
        || above instanceof SqlJoin
        || above instanceof Assignment) {
      return node;
    } else if (Nodes.isQuery(above)) {
      // A select item of a subquery goes on to whatever that subquery is compared with.
      SqlNode user = analysis.enclosing(above, each -> !Nodes.isQuery(each));
      boolean operand =
          user != null
              && !(user instanceof TableRef)
              && !(user instanceof SqlWithItem)
              && !Clauses.isWrite(user);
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
    Attribute column = analysis.resolution.reference(node);
    if (column != null) {
      follow(column);
    } else if (node instanceof SqlIdentifier) {
      holdTableFunctions();
    } else if (Clauses.isConstant(node)) {
      if (selected && couldTell(node, analysis.tree)) {
        found.add(node);
      }
    } else if (Nodes.isQuery(node)) {
      IntStream.range(0, analysis.resolution.outputs(node).size())
          .forEach(index -> follow(node, index));
    } else if (!isPredicate(node)
        && (Compiler.knows(node, analysis.dialect()) || analysis.dependencies(node).isEmpty())) {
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
    for (SqlNode item : Clauses.find(analysis.tree.root(), Secrets::isTableFunction)) {
      SqlNode function = ((TableRef) item).source;
      if (analysis.tree.tokens(function).stream()
          .anyMatch(
              token ->
                  token.kind() == Token.Kind.PARAMETER
                      || token.kind() == Token.Kind.STRING
                      || (token.kind() == Token.Kind.NUMBER
                          && token.text().length() > SMALL_NUMBER))) {
        found.add(function);
      }
    }
  }

  /** Follows one column of a query into each branch that gives it values. */
  private void follow(SqlNode query, int index) {
    List<Attribute> outputs = analysis.resolution.outputs(query);
    if (query instanceof Ordered ordered) {
      follow(ordered.query, index);
    } else if (query instanceof SqlWith with) {
      follow(with.body, index);
    } else if (query.getKind() == SqlKind.VALUES) {
      SyntaxTree.children(query).stream()
          .map(SyntaxTree::children)
          .filter(row -> index < row.size())
          .forEach(row -> follow(row.get(index), true));
    } else if (Clauses.isSetOperation(query)) {
      SyntaxTree.children(query).forEach(branch -> follow(branch, index));
    } else if (index >= 0
        && index < outputs.size()
        && (outputs.get(index).star() == null
            || visited.add(outputs.get(index).star())
            || !isRecursive(query))) {
      follow(outputs.get(index));
    }
  }

  private boolean isRecursive(SqlNode query) {
    return analysis.resolution.sources(query).stream()
        .anyMatch(source -> source.query() != null && analysis.isWithin(query, source.query()));
  }

  private String term(SqlNode constant) throws SQLException {
    Object value =
        constant instanceof SqlLiteral literal
            ? (couldTell(constant, analysis.tree) ? analysis.tree.literal(literal).value() : null)
            : parameters.get(analysis.tree.parameter((SqlDynamicParam) constant));
    boolean small = value instanceof Number && value.toString().length() <= SMALL_NUMBER;
    return value == null || small ? "" : value.toString().replace("%", "").toLowerCase(Locale.ROOT);
  }

  /** Whether a test can be kept from the database at little cost: no index would have served it. */
  private boolean canStay(SqlNode test) {
    if (!isPredicate(test) || Clauses.anywhere(test, node -> !isEvaluable(node))) {
      return false;
    }
    SqlNode around =
        analysis.enclosing(
            test,
            node ->
                Nodes.isQuery(node) || (node.getKind() == SqlKind.OR && !analysis.isNative(node)));
    return analysis.dependencies(test).isEmpty() || (around != null && !Nodes.isQuery(around));
  }

  private boolean isEvaluable(SqlNode node) {
    Attribute column = analysis.resolution.reference(node);
    if (column != null) {
      return column.protectedColumn() == null
          && column.column() != null
          && column.column().type().jdbcType() != Types.OTHER;
    }
    return node instanceof SqlIdentifier
        || (!Nodes.isQuery(node) && Compiler.knows(node, analysis.dialect()));
  }
}
