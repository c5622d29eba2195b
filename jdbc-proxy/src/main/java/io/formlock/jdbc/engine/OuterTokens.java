package io.formlock.jdbc.engine;

import io.formlock.jdbc.sql.lex.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A statement's tokens outside all parentheses. PostgreSQL's driver reads no more than this before
 * it writes SQL of its own.
 */
record OuterTokens(List<Token> tokens) {
  static OuterTokens of(List<Token> statement) {
    List<Token> outside = new ArrayList<>();
    int depth = 0;
    for (Token token : statement) {
      if (token.is("(")) {
        depth++;
      } else if (token.is(")")) {
        depth--;
      } else if (depth == 0) {
        outside.add(token);
      }
    }
    return new OuterTokens(outside);
  }

  boolean has(String... anyOf) {
    return tokens.stream().anyMatch(token -> isAny(token, anyOf));
  }

  /** Whether the FROM clause has more than one item. */
  boolean joins() {
    return tokens.stream()
        .dropWhile(token -> !token.is("FROM"))
        .takeWhile(token -> !isAny(token, "WHERE", "GROUP", "WINDOW", "ORDER", "FOR"))
        .anyMatch(token -> isAny(token, ",", "JOIN"));
  }

  private static boolean isAny(Token token, String... words) {
    return Stream.of(words).anyMatch(token::is);
  }
}
