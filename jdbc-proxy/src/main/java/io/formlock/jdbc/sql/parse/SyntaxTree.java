package io.formlock.jdbc.sql.parse;

import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.tree.Constant;
import io.formlock.jdbc.sql.tree.Nodes;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * A parsed statement, and the way from each of its nodes back to the text. The parser reads tokens,
 * so the columns of a node's position count tokens, from 1.
 */
public final class SyntaxTree {
  private final String sql;
  private final Syntax syntax;
  private final List<Token> tokens;
  private final SqlNode root;
  private final IdentityHashMap<SqlNode, SqlParserPos> parenthesized;

  SyntaxTree(
      String sql,
      Syntax syntax,
      List<Token> tokens,
      SqlNode root,
      IdentityHashMap<SqlNode, SqlParserPos> parenthesized) {
    this.sql = sql;
    this.syntax = syntax;
    this.tokens = tokens;
    this.root = root;
    this.parenthesized = parenthesized;
  }

  /** The children of any node, for a walk that does not care what the node is. */
  public static List<SqlNode> children(SqlNode node) {
    return Nodes.children(node);
  }

  public SqlNode root() {
    return root;
  }

  /** The whole text, which may hold other statements too. */
  public String sql() {
    return sql;
  }

  public Syntax syntax() {
    return syntax;
  }

  /**
   * Where a node stands, without any parentheses around it. A list stands from its first item to
   * its last, and an empty list nowhere.
   */
  public Span span(SqlNode node) {
    return span(position(node));
  }

  /** Where a clause stands. */
  public Span span(SqlParserPos position) {
    return new Span(
        tokens.get(position.getColumnNum() - 1).start(),
        tokens.get(position.getEndColumnNum() - 1).end());
  }

  /** Where a node stands, with the parentheses that serve only to group it. */
  public Span outerSpan(SqlNode node) {
    return span(outerPosition(node));
  }

  /** A node as it is written. */
  public String text(SqlNode node) {
    Span span = span(node);
    return sql.substring(span.start(), span.end());
  }

  public List<Token> tokens(SqlNode node) {
    SqlParserPos position = position(node);
    return tokens.subList(position.getColumnNum() - 1, position.getEndColumnNum());
  }

  /** The value of a literal that stands in an expression. */
  public Literal literal(SqlLiteral node) {
    Constant constant = (Constant) node;
    return new Literal(Literal.Type.valueOf(constant.form.name()), constant.text, span(node));
  }

  /** A parameter's JDBC index, counted from 1 over the whole text. */
  public int parameter(SqlDynamicParam node) {
    return node.getIndex() + 1;
  }

  /** Calcite places its lists and a frame's bounds by their operands, without their parentheses. */
  private SqlParserPos position(SqlNode node) {
    if (node instanceof SqlNodeList list && !list.isEmpty()) {
      return outerPosition(list.get(0)).plus(outerPosition(list.get(list.size() - 1)));
    } else if (node.getKind() == SqlKind.PRECEDING || node.getKind() == SqlKind.FOLLOWING) {
      return node.getParserPosition().plus(outerPosition(children(node).get(0)));
    }
    return node.getParserPosition();
  }

  private SqlParserPos outerPosition(SqlNode node) {
    SqlParserPos outer = parenthesized.get(node);
    return outer == null ? position(node) : outer;
  }
}
