package io.formlock.jdbc.sql.grammar;

import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.tree.Nodes;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Runs the generated parser within limits, and checks the tree that it gives. */
public final class Grammar {
  /** How deep text may nest and how high a tree may be, so that walks over it may recurse. */
  static final int MAX_DEPTH = 500;

  private static final int MAX_TOKENS = 1_000_000;
  private static final int OPAQUE_READINGS = 8;
  private static final int OPAQUE_ALLOWANCE = 100_000;

  /**
   * A tree. The columns of its positions count tokens, from 1.
   *
   * @param parenthesized the nodes that stand in parentheses, and where they stand with them
   */
  public record Parsed(SqlNode root, IdentityHashMap<SqlNode, SqlParserPos> parenthesized) {}

  private Grammar() {}

  /**
   * Parses one query or write, or else one expression.
   *
   * @throws UnreadableException if the tokens are not that, or pass a limit
   */
  public static Parsed parse(
      List<io.formlock.jdbc.sql.lex.Token> tokens, Syntax syntax, boolean expression) {
    if (tokens.size() > MAX_TOKENS) {
      throw new UnreadableException("it has more than " + MAX_TOKENS + " tokens", MAX_TOKENS);
    }
    Token head = Shadow.of(tokens, syntax);
    DialectParser parser = new DialectParser(() -> head.next);
    parser.syntax = syntax;
    parser.opaqueBudget = OPAQUE_ALLOWANCE + OPAQUE_READINGS * tokens.size();
    parser.moveTo(head);
    try {
      SqlNode root = expression ? parser.ExpressionEof() : parser.StatementEof();
      check(root, tokens.stream().filter(token -> token.parameter() > 0).count());
      return new Parsed(root, parser.parenthesized);
    } catch (ParseException e) {
      throw new UnreadableException("its syntax is not known", parser.next().number);
    } catch (StackOverflowError e) {
      // The limit on depth suits the usual stack, but a thread may have a far smaller one.
      throw new UnreadableException(
          "it nests too deeply for this thread's stack", parser.next().number);
    }
  }

  static UnreadableException tooDeep(int token) {
    return new UnreadableException("it nests more than " + MAX_DEPTH + " deep", token);
  }

  /** Limits the height, and makes sure that no parameter lies in text that the grammar skipped. */
  private static void check(SqlNode root, long parameters) {
    long found = 0;
    List<SqlNode> level = List.of(root);
    for (int height = 1; !level.isEmpty(); height++) {
      List<SqlNode> below = new ArrayList<>();
      for (SqlNode node : level) {
        found += node instanceof SqlDynamicParam ? 1 : 0;
        if (height > MAX_DEPTH && !(node instanceof SqlNodeList)) {
          throw tooDeep(node.getParserPosition().getColumnNum());
        }
        below.addAll(Nodes.children(node));
      }
      level = below;
    }
    if (found != parameters) {
      throw new UnreadableException("a parameter stands where none is expected", 1);
    }
  }
}
