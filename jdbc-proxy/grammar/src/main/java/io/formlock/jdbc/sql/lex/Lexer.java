package io.formlock.jdbc.sql.lex;

import java.util.ArrayList;
import java.util.List;

/** Splits SQL text into tokens as the database would, in time linear in its length. */
public final class Lexer {
  private Lexer() {}

  /**
   * The tokens of the text, without comments and white space. No text is an error here, since a
   * statement that reaches no protected column passes whatever its syntax: doubtful text adds an
   * {@link Token.Kind#UNCLEAR} token, which the parser refuses.
   */
  public static List<Token> lex(String sql, Syntax syntax) {
    return syntax.language().scanner(sql, syntax).scanAll();
  }

  /**
   * The runs of tokens between semicolons, leaving out empty ones. The body of a routine that is
   * not written as a string is split like any other text.
   */
  public static List<List<Token>> statements(List<Token> tokens) {
    List<List<Token>> statements = new ArrayList<>(1);
    int first = 0;
    for (int i = 0; i <= tokens.size(); i++) {
      if (i == tokens.size() || tokens.get(i).is(";")) {
        if (i > first) {
          statements.add(tokens.subList(first, i));
        }
        first = i + 1;
      }
    }
    return statements;
  }
}
