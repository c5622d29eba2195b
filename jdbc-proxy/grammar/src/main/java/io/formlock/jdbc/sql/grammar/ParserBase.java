package io.formlock.jdbc.sql.grammar;

import io.formlock.jdbc.sql.tree.Cast;
import io.formlock.jdbc.sql.tree.Constant;
import io.formlock.jdbc.sql.tree.Constant.Form;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.TypeName;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * What the grammar's actions call: making nodes, limiting depth, and falling back on opaque text.
 */
abstract class ParserBase extends Lookahead {
  /** Converting a longer number, or one with a vast exponent, could take minutes. */
  private static final int MAX_NUMBER_LENGTH = 1000;

  private static final Pattern VAST_EXPONENT = Pattern.compile("[eE][+-]?\\d{5}");

  /** A subquery's tree, or null and the last token read before it failed. */
  private record Attempt(@Nullable SqlNode query, Token last) {}

  /** The nodes that stand in parentheses, and where with them. */
  final IdentityHashMap<SqlNode, SqlParserPos> parenthesized = new IdentityHashMap<>();

  private final Map<Token, Attempt> subqueries = new HashMap<>();
  private int depth;

  /** How many more tokens may be read as opaque text. Without it, nested failures are quadratic. */
  int opaqueBudget;

  /** Makes {@code last} the token last read. */
  abstract void moveTo(Token last);

  /** The generated parser's production for a statement. */
  abstract SqlNode SqlStmt() throws ParseException;

  static void require(boolean condition) throws ParseException {
    if (!condition) {
      throw new ParseException();
    }
  }

  final void descend() {
    if (++depth > Grammar.MAX_DEPTH) {
      throw Grammar.tooDeep(next().number);
    }
  }

  final void ascend() {
    depth--;
  }

  /** From the given token to the one last read. */
  final SqlParserPos since(Token first) {
    return first.through(getToken(0));
  }

  final Token bracket() throws ParseException {
    require(next().kind == LPAREN);
    return next();
  }

  /** Parses a statement in parentheses once only, however often the text around it is retried. */
  final SqlNode subquery() throws ParseException {
    Token open = bracket();
    Attempt attempt = subqueries.get(open);
    if (attempt == null) {
      moveTo(open);
      try {
        SqlNode query = SqlStmt();
        require(next() == open.partner);
        moveTo(open.partner);
        attempt = new Attempt(grouped(open, query), open.partner);
      } catch (ParseException e) {
        attempt = new Attempt(null, getToken(0));
      }
      subqueries.put(open, attempt);
    }
    moveTo(attempt.last());
    if (attempt.query() == null) {
      throw new ParseException();
    }
    return attempt.query();
  }

  final SqlNode grouped(Token open, SqlNode node) {
    parenthesized.put(node, since(open));
    return node;
  }

  /** Reads the tokens from {@code first} to {@code last} as opaque, and moves on past them. */
  final Opaque opaque(Token first, Token last) throws ParseException {
    opaqueBudget -= last.number - first.number;
    if (opaqueBudget < 0) {
      throw new UnreadableException("it nests too much unknown syntax", first.number);
    }
    Opaque opaque = new OpaqueReader(this).read(first, last);
    moveTo(last);
    return opaque;
  }

  final Opaque opaquePredicate(Token first, ExprContext context) throws ParseException {
    Token last = OpaqueReader.predicateEnd(first, context == ExprContext.SELECT_ITEM);
    require(last.number >= first.number);
    return opaque(first, last);
  }

  /** Reads what is inside a bracket as opaque, and moves on past the bracket. */
  final Opaque opaqueBracket(Token open) throws ParseException {
    require(open.next != open.partner);
    Opaque opaque = opaque(open.next, open.partner.previous);
    moveTo(open.partner);
    return opaque;
  }

  /** Reads a clause as opaque, from its first word up to the next clause. */
  final Opaque opaqueClause(Token first, boolean isList) throws ParseException {
    Token last = first;
    while (!last.next.alwaysEndsExpression()
        || (isList && (last.next.kind == COMMA || last.next.kind == SET))) {
      last = last.next.partner;
    }
    return opaque(first, last);
  }

  final TypeName typeName(boolean enclosed) throws ParseException {
    require(next().isWord() || next().nameable);
    TypeNames.Reading reading = TypeNames.read(next(), enclosed);
    moveTo(reading.last());
    return reading.type();
  }

  final void skipType() throws ParseException {
    if (next().kind != COMMA && next().kind != RPAREN) {
      typeName(true);
    }
  }

  final SqlNode castTo(Token first, SqlNode operand, TypeName type) {
    return new Cast(since(first), operand, type);
  }

  final SqlNode call(SqlOperator operator, Token first, SqlNode... operands) {
    return new SqlBasicCall(operator, List.of(operands), since(first));
  }

  /** A sign that stands right before a number becomes part of it. */
  final SqlNode prefixCall(Token operator, SqlNode operand) {
    if (operand instanceof Constant number
        && number.form == Form.NUMBER
        && operator.next == getToken(0)) {
      if (operator.word.equals("-") || operator.word.equals("+")) {
        String sign = operator.word.equals("-") ? "-" : "";
        return new Constant(Form.NUMBER, sign + number.text, since(operator));
      }
    }
    return call(Operators.prefix(operator), operator, operand);
  }

  final SqlNode row(Token first, List<SqlNode> values) {
    return new SqlBasicCall(SqlStdOperatorTable.ROW, values, since(first));
  }

  /** The words from {@code first} to the one last read, as a literal. */
  final Constant word(Token first) {
    StringBuilder text = new StringBuilder();
    for (Token token = first; token != next(); token = token.next) {
      text.append(token == first ? "" : " ").append(token.isWord() ? token.word : token.value());
    }
    return new Constant(Form.WORD, text.toString(), since(first));
  }

  static Constant constant(Token token) {
    String text = token.isWord() ? token.word : token.value();
    Form form =
        switch (token.kind) {
          case STRING_LITERAL -> Form.STRING;
          case NUMERIC_LITERAL ->
              text.length() > MAX_NUMBER_LENGTH
                      || (text.length() > 6 && VAST_EXPONENT.matcher(text).find())
                  ? Form.BYTES
                  : Form.NUMBER;
          case BYTES_LITERAL -> Form.BYTES;
          case NULL -> Form.NULL;
          case TRUE, FALSE -> Form.BOOLEAN;
          default -> Form.WORD;
        };
    return new Constant(form, text, token.position());
  }

  static SqlDynamicParam parameter(Token token) {
    return new SqlDynamicParam(
        Objects.requireNonNull(token.source).parameter() - 1, token.position());
  }

  static SqlIdentifier identifier(Token token) {
    SqlParserPos position = token.position();
    return new SqlIdentifier(List.of(token.value()), null, position, List.of(position));
  }

  static SqlNodeList list(SqlNode... nodes) {
    return list(List.of(nodes));
  }

  static SqlNodeList list(List<SqlNode> nodes) {
    SqlParserPos position =
        nodes.isEmpty()
            ? SqlParserPos.ZERO
            : nodes
                .get(0)
                .getParserPosition()
                .plus(nodes.get(nodes.size() - 1).getParserPosition());
    return new SqlNodeList(nodes, position);
  }
}
