package io.formlock.jdbc.dialect;

import io.formlock.jdbc.sql.lex.Syntax;
import java.util.function.UnaryOperator;

/** Folds unquoted names as the lexer does. Unlike a method reference, it can equal another. */
record SyntaxFolding(Syntax syntax) implements UnaryOperator<String> {
  @Override
  public String apply(String word) {
    return syntax.fold(word);
  }
}
