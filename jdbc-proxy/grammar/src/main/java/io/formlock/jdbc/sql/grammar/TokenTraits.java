package io.formlock.jdbc.sql.grammar;

import io.formlock.jdbc.sql.lex.Token.Kind;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** What {@link Shadow} has decided about a token. The generated {@link Token} extends this. */
@SuppressWarnings("NullAway.Init") // Shadow links every token before the parser sees it.
abstract class TokenTraits {
  /** The lexer's token; null before the first and after the last. */
  io.formlock.jdbc.sql.lex.@Nullable Token source;

  /** The place in the statement, from 1. */
  int number;

  /** An unquoted word in upper case, or a symbol; empty for other tokens. */
  String word = "";

  Token previous;

  /** For an opening bracket the one that closes it; for any other token, the token itself. */
  Token partner;

  /** Whether the token may be a name here, even if it is one of the grammar's keywords. */
  boolean nameable;

  /** Whether the token may follow a whole expression. */
  boolean endsExpression;

  /** Whether this is a parenthesis around a query. */
  boolean opensQuery;

  /** How tightly the token binds after an operand; 0 if it is no such operator. */
  int infixPower;

  /** How tightly the token binds before an operand; 0 if it is no such operator. */
  int prefixPower;

  final boolean is(Kind kind) {
    return source != null && source.kind() == kind;
  }

  final boolean isWord() {
    return is(Kind.WORD);
  }

  /** Whether the token ends an expression and cannot be a name in one. */
  final boolean alwaysEndsExpression() {
    return endsExpression && !nameable;
  }

  final String value() {
    return source == null ? "" : source.value();
  }

  /** Positions count tokens and not characters, so that each leads straight back to its tokens. */
  final SqlParserPos position() {
    return through(this).withQuoting(is(Kind.QUOTED_NAME));
  }

  final SqlParserPos through(TokenTraits last) {
    return new SqlParserPos(1, number, 1, last.number);
  }
}
