package io.formlock.jdbc.resolve;

import io.formlock.jdbc.sql.parse.Literal;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The literals and parameters that must stay in the JVM although nothing protected stands beside
 * them, because splitting the statement would part them from what shows that they are plaintext.
 */
public final class PlaintextConstants {
  /** A number of up to this many characters is taken for a count or a position. */
  static final int SMALL_NUMBER = 4;

  /** What the driver can evaluate, by a node's own operator. */
  public interface Evaluable {
    boolean knows(SqlNode node);

    boolean isPredicate(SqlNode node);
  }

  /** The plaintext of a statement's parameters, counted from 1. */
  public interface Arguments {
    @Nullable Object get(int index) throws SQLException;
  }

  private final SyntaxTree tree;
  private final List<SqlNode> compared;
  private final List<SqlNode> terms;
  private final List<SqlNode> mayRepeat;
  private final List<SqlNode> carried;

  PlaintextConstants(
      SyntaxTree tree,
      Collection<SqlNode> compared,
      List<SqlNode> terms,
      List<SqlNode> mayRepeat,
      List<SqlNode> carried) {
    this.tree = tree;
    this.compared = List.copyOf(compared);
    this.terms = List.copyOf(terms);
    this.mayRepeat = List.copyOf(mayRepeat);
    this.carried = List.copyOf(carried);
  }

  /**
   * Whether a node is a parameter, or a literal that could be a protected value or a bound on one.
   */
  public static boolean couldTell(SqlNode node, SyntaxTree tree) {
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

  /** Those that reach a computed expression through a subquery, VALUES or a table function. */
  public List<SqlNode> compared() {
    return compared;
  }

  /** Those that a query selects, and that are encrypted for what they meet outside it. */
  public List<SqlNode> carried() {
    return carried;
  }

  /**
   * Those that repeat a search term, as in {@code ? IS NULL OR name LIKE ? OR city LIKE ?}, in the
   * order of the tree. Nothing else in a resolution depends on the parameters' values.
   */
  public List<SqlNode> repeated(Arguments arguments) throws SQLException {
    if (mayRepeat.isEmpty()) {
      return List.of();
    }
    Set<String> sought = new HashSet<>();
    for (SqlNode term : terms) {
      sought.add(text(term, arguments));
    }
    sought.remove("");
    List<SqlNode> repeated = new ArrayList<>();
    for (SqlNode constant : mayRepeat) {
      if (!sought.isEmpty() && sought.contains(text(constant, arguments))) {
        repeated.add(constant);
      }
    }
    return repeated;
  }

  /** A constant's value without its case and wildcards; empty if it could tell nothing. */
  private String text(SqlNode constant, Arguments arguments) throws SQLException {
    Object value =
        constant instanceof SqlLiteral literal
            ? (couldTell(constant, tree) ? tree.literal(literal).value() : null)
            : arguments.get(tree.parameter((SqlDynamicParam) constant));
    boolean small = value instanceof Number && value.toString().length() <= SMALL_NUMBER;
    return value == null || small ? "" : value.toString().replace("%", "").toLowerCase(Locale.ROOT);
  }
}
