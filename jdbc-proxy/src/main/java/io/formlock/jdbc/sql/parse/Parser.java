package io.formlock.jdbc.sql.parse;

import io.formlock.jdbc.sql.grammar.Grammar;
import io.formlock.jdbc.sql.grammar.UnreadableException;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;

/**
 * Parses queries and writes. What it cannot read it refuses with SQLState 0A000 and a position, but
 * never with any of the text, which may hold plaintext.
 */
public final class Parser {
  private static volatile boolean loaded;

  private Parser() {}

  /**
   * Loads Calcite's classes. Every parse waits for this, so no two threads enter Calcite's cyclic
   * initializers from different ends.
   */
  public static synchronized void load(Syntax syntax) {
    if (!loaded) {
      String sql = "SELECT a, COUNT(*) FROM t WHERE b = ? AND c IN ('d', 1) ORDER BY a";
      Grammar.parse(Lexer.lex(sql, syntax), syntax, false);
      loaded = true;
    }
  }

  /** Parses text that holds one statement, such as a view's definition. */
  public static SyntaxTree parse(String sql, Syntax syntax) throws SQLException {
    List<Token> tokens = Lexer.lex(sql, syntax);
    List<List<Token>> statements = Lexer.statements(tokens);
    return parse(sql, statements.size() == 1 ? statements.get(0) : tokens, syntax);
  }

  /** Parses the tokens of one statement in {@code sql}. */
  public static SyntaxTree parse(String sql, List<Token> statement, Syntax syntax)
      throws SQLException {
    return parse(sql, statement, syntax, false);
  }

  /** Parses the tokens of one expression in {@code sql}. */
  public static SyntaxTree parseExpression(String sql, List<Token> expression, Syntax syntax)
      throws SQLException {
    return parse(sql, expression, syntax, true);
  }

  private static SyntaxTree parse(String sql, List<Token> tokens, Syntax syntax, boolean expression)
      throws SQLException {
    if (!loaded) {
      load(syntax);
    }
    try {
      Grammar.Parsed parsed = Grammar.parse(tokens, syntax, expression);
      return new SyntaxTree(sql, syntax, tokens, parsed.root(), parsed.parenthesized());
    } catch (UnreadableException e) {
      throw new SQLFeatureNotSupportedException(
          "the statement may reach a protected column and cannot be read at "
              + place(sql, tokens, e.token())
              + ": "
              + e.getMessage(),
          "0A000");
    }
  }

  private static String place(String sql, List<Token> tokens, int number) {
    if (number < 1 || number > tokens.size()) {
      return "its end";
    }
    int offset = tokens.get(number - 1).start();
    long line = 1 + sql.chars().limit(offset).filter(c -> c == '\n').count();
    return "line " + line + ", column " + (offset - sql.lastIndexOf('\n', offset - 1));
  }
}
