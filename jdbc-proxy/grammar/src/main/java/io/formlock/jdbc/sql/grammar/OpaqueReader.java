package io.formlock.jdbc.sql.grammar;

import io.formlock.jdbc.sql.lex.Token.Kind;
import io.formlock.jdbc.sql.lex.Vocabulary;
import io.formlock.jdbc.sql.tree.Opaque;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Lists what is in text that the grammar does not know. Such text may not bring tables of its own
 * into scope, other than in a subquery that parses: its names could not be resolved.
 */
final class OpaqueReader implements DialectParserConstants {
  private static final Set<String> XML_NAMERS = Vocabulary.words("XMLELEMENT XMLPI");

  /** After a name, these show it to define a column of a table function. */
  private static final Set<String> COMMON_TYPES =
      Vocabulary.words(
          "BIGINT BOOLEAN CHAR DATE DECIMAL INT INTEGER JSON NUMERIC TEXT TIMESTAMP VARCHAR");

  private final ParserBase parser;
  private final List<SqlNode> names = new ArrayList<>();
  private final List<SqlNode> functions = new ArrayList<>();
  private final List<SqlNode> parameters = new ArrayList<>();
  private final List<SqlNode> literals = new ArrayList<>();
  private final List<SqlNode> queries = new ArrayList<>();

  OpaqueReader(ParserBase parser) {
    this.parser = parser;
  }

  /**
   * The last token of the predicate at {@code first}, or the token before it if there is none.
   *
   * @param selectItem whether an alias may follow. A last word that is not surely one is taken in,
   *     since it could as well be a column
   */
  static Token predicateEnd(Token first, boolean selectItem) {
    int openCases = 0;
    int openBetweens = 0;
    Token last = first.previous;
    while (true) {
      Token token = last.next;
      if (token.kind == EOF
          || token.kind == RPAREN
          || token.kind == RBRACKET
          || token.kind == RBRACE) {
        return last;
      } else if (token.kind == CASE) {
        openCases++;
      } else if (openCases > 0) {
        openCases -= token.kind == END ? 1 : 0;
      } else if (token.kind == BETWEEN) {
        openBetweens++;
      } else if (token.kind == AND && openBetweens > 0) {
        openBetweens--;
      } else if (token.alwaysEndsExpression()
          || (token.endsExpression && !selectItem && token != first && endsOperand(last))) {
        return last;
      }
      if (selectItem && openCases + openBetweens == 0 && token != first && isAlias(token)) {
        return last;
      }
      last = token.partner;
    }
  }

  /** No operator ends in a literal or a parenthesis, other than PostgreSQL's OPERATOR(…). */
  private static boolean isAlias(Token token) {
    Token before = token.previous;
    boolean afterOperand =
        before.kind == STRING_LITERAL
            || before.kind == NUMERIC_LITERAL
            || (before.kind == RPAREN
                && before.previous.infixPower + before.previous.prefixPower == 0);
    return afterOperand && token.nameable && (token.next.kind == COMMA || token.next.kind == FROM);
  }

  private static boolean endsOperand(Token token) {
    return !token.is(Kind.SYMBOL)
        || token.kind == RPAREN
        || token.kind == RBRACKET
        || token.kind == RBRACE;
  }

  Opaque read(Token first, Token last) throws ParseException {
    for (Token token = first; token.number <= last.number; token = token.next) {
      token = readFrom(token, token == first);
    }
    boolean expands = false;
    for (Token token = first; token.number <= last.number; token = token.partner.next) {
      expands |= token.kind == STAR && (token == first || token.previous.kind == DOT);
    }
    return new Opaque(
        first.through(last),
        ParserBase.list(names),
        ParserBase.list(functions),
        ParserBase.list(parameters),
        ParserBase.list(literals),
        ParserBase.list(queries),
        expands);
  }

  /** Reads one thing, and gives its last token. */
  private Token readFrom(Token token, boolean isFirst) throws ParseException {
    if (token.opensQuery) {
      parser.moveTo(token.previous);
      queries.add(parser.subquery());
      return token.partner;
    } else if (bringsTables(token)) {
      parser.moveTo(token.previous);
      throw new ParseException();
    } else if (token.nameable) {
      return name(token);
    }
    switch (token.kind) {
      case HOOK -> parameters.add(ParserBase.parameter(token));
      case STRING_LITERAL, NUMERIC_LITERAL, BYTES_LITERAL ->
          literals.add(ParserBase.constant(token));
      case STAR -> {
        if (isFirst ? !counts(token) : standsForColumns(token)) {
          names.add(SqlIdentifier.star(token.position()));
        }
      }
      default -> {}
    }
    return token;
  }

  private static boolean bringsTables(Token token) {
    return switch (token.kind) {
      case SELECT, JOIN, UNION, INTERSECT, EXCEPT, SET_MINUS -> true;
      case TABLE -> token.previous.kind == LPAREN && token.next.kind != LPAREN;
      case INSERT, UPDATE, DELETE, MERGE, REPLACE -> token.previous.previous.kind == TABLE;
      default -> false;
    };
  }

  private static boolean standsForColumns(Token star) {
    int before = star.previous.kind;
    return (before == LPAREN || before == COMMA || before == DISTINCT || before == ALL)
        && !counts(star);
  }

  private static boolean counts(Token star) {
    return star.previous.kind == LPAREN && star.previous.previous.word.equals("COUNT");
  }

  private Token name(Token first) {
    List<String> parts = new ArrayList<>(List.of(first.value()));
    List<SqlParserPos> positions = new ArrayList<>(List.of(first.position()));
    Token last = first;
    while (last.kind != STAR
        && last.next.kind == DOT
        && (last.next.next.nameable || last.next.next.kind == STAR)) {
      last = last.next.next;
      parts.add(last.kind == STAR ? "" : last.value());
      positions.add(last.position());
    }
    SqlIdentifier name = new SqlIdentifier(parts, null, first.through(last), positions);
    if (last.next.kind == LPAREN) {
      functions.add(name);
    } else if (last != first || !isLabel(first)) {
      names.add(name);
    }
    return last;
  }

  /** Whether a name is being given to something, so that it cannot be a column that is read. */
  private static boolean isLabel(Token name) {
    Token before = name.previous;
    boolean startsItem = before.kind == LPAREN || before.kind == COMMA;
    return before.kind == AS
        || namesXml(name)
        || namesXml(before)
        || (startsItem && (name.next.word.equals("=>") || COMMON_TYPES.contains(name.next.word)));
  }

  private static boolean namesXml(Token token) {
    return token.word.equals("NAME")
        && token.previous.kind == LPAREN
        && XML_NAMERS.contains(token.previous.previous.word);
  }
}
