package io.formlock.jdbc.sql.grammar;

import io.formlock.jdbc.sql.lex.Construct;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token.Kind;
import io.formlock.jdbc.sql.lex.Vocabulary;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** How tightly the operators below AND bind, and the Calcite operator for each spelling. */
final class Operators implements DialectParserConstants {
  static final int WEAKEST = 1;

  private static final Set<String> NEGATABLE =
      Vocabulary.words("IN BETWEEN LIKE ILIKE SIMILAR REGEXP RLIKE");

  private Operators() {}

  private static int power(String operator, Syntax syntax) {
    return syntax.language().vocabulary().power(operator);
  }

  /** The weakest power that leaves out IN. */
  static int aboveIn(Syntax syntax) {
    return power("IN", syntax) + 1;
  }

  /** Sets how tightly a token binds. The token after it must have been done. */
  static void setPowers(Token token, Syntax syntax) {

    String word = token.word;
    Token next = token.next;
    if (word.isEmpty() || token.endsExpression || (token.isWord() && !mayOperate(token))) {
      return;
    }
    if (token.kind == NOT) {
      token.prefixPower = power(syntax.has(Setting.HIGH_NOT_PRECEDENCE) ? "'!" : "'NOT", syntax);
      token.infixPower = NEGATABLE.contains(next.word) ? next.infixPower : 0;
      return;
    }
    token.infixPower = power(word, syntax);
    if (token.is(Kind.SYMBOL) || word.equals("BINARY")) {
      token.prefixPower = power("'" + word, syntax);
    }
    if (token.infixPower == 0 && power("other", syntax) > 0 && isUserOperator(token)) {
      token.infixPower = power("other", syntax);
      token.prefixPower = power("'other", syntax);
    }
  }

  /** Tells an operator from a name that is spelt like it, as in {@code t.like} or {@code x at,}. */
  private static boolean mayOperate(Token word) {
    if (word.previous.kind == DOT || word.next.kind == DOT) {
      return false;
    }
    return switch (word.kind) {
      case ISNULL, NOTNULL -> true;
      case AT -> word.next.kind == TIME;
      default -> !word.next.alwaysEndsExpression();
    };
  }

  private static boolean isUserOperator(Token token) {
    return token.is(Kind.SYMBOL)
        && "+-*/<>=~!@#%^&|`?".indexOf(token.word.charAt(0)) >= 0
        && !token.word.equals("=>");
  }

  /** An operator that Calcite does not have, or has with another meaning. */
  static SqlOperator other(String name) {
    return new SqlSpecialOperator(name, SqlKind.OTHER);
  }

  static SqlOperator prefix(Token token) {
    return switch (token.word) {
      case "NOT" -> SqlStdOperatorTable.NOT;
      case "!" -> token.infixPower == 0 ? SqlStdOperatorTable.NOT : other("!");
      case "-" -> SqlStdOperatorTable.UNARY_MINUS;
      case "+" -> SqlStdOperatorTable.UNARY_PLUS;
      default -> other(token.word);
    };
  }

  static SqlOperator binary(Token token, boolean not, Syntax syntax) {
    String name = not ? "NOT " + token.word : token.word;
    return switch (name) {
      case "=" -> SqlStdOperatorTable.EQUALS;
      case "<>", "!=" -> SqlStdOperatorTable.NOT_EQUALS;
      case "<" -> SqlStdOperatorTable.LESS_THAN;
      case "<=" -> SqlStdOperatorTable.LESS_THAN_OR_EQUAL;
      case ">" -> SqlStdOperatorTable.GREATER_THAN;
      case ">=" -> SqlStdOperatorTable.GREATER_THAN_OR_EQUAL;
      case "<=>" ->
          syntax.has(Construct.NULL_SAFE_EQUALS)
              ? SqlStdOperatorTable.IS_NOT_DISTINCT_FROM
              : other(name);
      case "+" -> SqlStdOperatorTable.PLUS;
      case "-" -> SqlStdOperatorTable.MINUS;
      case "*" -> SqlStdOperatorTable.MULTIPLY;
      case "/" -> SqlStdOperatorTable.DIVIDE;
      case "%", "MOD" -> SqlStdOperatorTable.PERCENT_REMAINDER;
      case "||" -> SqlStdOperatorTable.CONCAT;
      // PostgreSQL prints a view's LIKE with tildes.
      case "LIKE", "~~" -> SqlStdOperatorTable.LIKE;
      case "NOT LIKE", "!~~" -> SqlStdOperatorTable.NOT_LIKE;
      case "ILIKE", "~~*" -> SqlLibraryOperators.ILIKE;
      case "NOT ILIKE", "!~~*" -> SqlLibraryOperators.NOT_ILIKE;
      case "SIMILAR", "NOT SIMILAR" -> other(name + " TO");
      default -> other(name);
    };
  }

  static boolean takesEscape(SqlOperator operator) {
    return operator.getKind() == SqlKind.LIKE || operator.getName().endsWith("SIMILAR TO");
  }

  static SqlOperator between(boolean not, boolean symmetric) {
    if (symmetric) {
      return not
          ? SqlStdOperatorTable.SYMMETRIC_NOT_BETWEEN
          : SqlStdOperatorTable.SYMMETRIC_BETWEEN;
    }
    return not ? SqlStdOperatorTable.NOT_BETWEEN : SqlStdOperatorTable.BETWEEN;
  }

  /** The operator followed by ALL, or by ANY or SOME. */
  static SqlOperator quantified(SqlOperator operator, boolean all) {
    return switch (operator.getKind()) {
      case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
          all
              ? SqlStdOperatorTable.all(operator.getKind())
              : SqlStdOperatorTable.some(operator.getKind());
      default -> other(operator.getName() + (all ? " ALL" : " ANY"));
    };
  }
}
