package io.formlock.jdbc.sql.grammar;

import io.formlock.jdbc.sql.lex.Construct;
import io.formlock.jdbc.sql.lex.Syntax;

/** The questions by which the grammar chooses where a token's kind is not enough. */
abstract class Lookahead implements DialectParserConstants {
  @SuppressWarnings("NullAway.Init") // The generated constructor cannot take it.
  Syntax syntax;

  /** The token last read (0), or one of those to come. The generated parser supplies this. */
  abstract Token getToken(int index);

  final Token next() {
    return getToken(1);
  }

  /** Where a name is expected, turns a keyword that may be one into an identifier. */
  final boolean demoteKeyword() {
    if (next().nameable) {
      next().kind = IDENTIFIER;
    }
    return next().nameable;
  }

  /** At a select item's alias that has no AS. */
  final boolean atBareLabel() {
    Token label = next();
    Token after = label.next;
    if (label.nameable || (label.kind == STRING_LITERAL && syntax.has(Construct.STRING_AS_ALIAS))) {
      return after.alwaysEndsExpression();
    }

    return syntax.has(Construct.KEYWORD_AS_ALIAS)
        && label.isWord()
        && (after.kind == COMMA || after.kind == FROM);
  }

  final boolean atBareTableAlias() {
    Token alias = next();
    Token after = alias.next;
    return alias.nameable
        && switch (alias.kind) {
          case SET -> !after.nameable && after.kind != LPAREN;
          case KEY, VALUES -> after.kind != LPAREN;
          default -> true;
        };
  }

  /** At a hint, a list of partitions, a period or a sample that follows a table's name. */
  final boolean atTableModifier() {
    Token word = next();
    int second = word.next.kind;
    return switch (word.kind) {
      case USE, FORCE, IGNORE -> second == INDEX || second == KEY;
      case PARTITION, WITH -> !word.nameable && second == LPAREN;
      case FOR -> second == SYSTEM_TIME || second == PORTION;
      case TABLESAMPLE -> !word.nameable;
      default -> false;
    };
  }

  /** Tells the IGNORE of a write from a table of that name. */
  final boolean atIgnore() {
    return !next().nameable || next().next.kind == INTO;
  }

  final boolean atFunction() {
    Token name = next();
    if (!name.nameable) {
      return name.next.kind == LPAREN && Keywords.FUNCTIONS.contains(name.word);
    }
    while (name.next.kind == DOT && name.next.next.nameable) {
      name = name.next.next;
    }
    return name.next.kind == LPAREN;
  }

  /** At a type's name before a string, as in {@code uuid '…'}. To MySQL that is an alias. */
  final boolean atTypedString() {
    Token name = next();
    return !syntax.has(Construct.STRING_AS_ALIAS)
        && name.nameable
        && name.next.kind != COMMA
        && TypeNames.read(name, false).last().next.kind == STRING_LITERAL;
  }

  final boolean atQuantifier() {
    Token word = next();
    return word.next.kind == LPAREN
        && (word.kind == ALL || word.word.equals("ANY") || word.word.equals("SOME"));
  }

  final boolean atEscape() {
    Token word = next().kind == LBRACE ? next().next : next();
    return word.kind == ESCAPE && !word.next.alwaysEndsExpression();
  }

  /** At a row of VALUES, and not at a lone expression that begins with a parenthesis. */
  final boolean atRow() {
    Token open = next().kind == ROW ? next().next : next();
    boolean subquery =
        open.opensQuery && !(open.next.opensQuery && open.next.partner.next == open.partner);
    return open.kind == LPAREN && !subquery && open.partner.next.infixPower == 0;
  }

  final boolean atJoinPart(Joins joins) {
    Token word = next();
    return switch (word.kind) {
      case JOIN, INNER, CROSS, LEFT, RIGHT, NATURAL -> true;
      case FULL -> !word.nameable;
      case ON -> joins.awaitsCondition() && !atUpsert(word.next);
      case USING -> joins.awaitsCondition() && word.next.kind == LPAREN;
      default -> false;
    };
  }

  private static boolean atUpsert(Token word) {
    return word.kind == DUPLICATE && word.next.kind == KEY;
  }

  /** At a clause that ends a query or a write, known or not, and not at the statement's next. */
  final boolean atTrailingClause() {
    Token word = next();
    return switch (word.kind) {
      case ORDER, LIMIT, OFFSET, FETCH, FOR, LOCK, INTO, WITH, ROWS -> true;
      case LBRACE -> word.endsExpression;
      default -> word.isWord() && word.nameable && !word.endsExpression;
    };
  }
}
