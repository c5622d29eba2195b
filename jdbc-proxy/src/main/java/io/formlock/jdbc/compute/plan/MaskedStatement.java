package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.eval.EvaluatingDialect;
import io.formlock.jdbc.eval.SortKeys;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Cast;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import io.formlock.jdbc.sql.tree.Upsert;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;

/**
 * A computed statement without its constants, and with {@code =} for each comparison. The database
 * finds the same faults in it as in the whole, and learns no value from it. It is never executed.
 */
public final class MaskedStatement {
  /** A number may be a time's precision, which goes up to 6. */
  private static final int DIFFERENT_MASKS = 6;

  private final SyntaxTree tree;
  private final ComputeRules rules;
  private final List<Token> tokens;
  private final Parameters parameters;

  /** Strings that are names, and numbers that are ordinals or the widths of types. */
  private final Set<Token> kept = new HashSet<>();

  /** Constants that must stay unlike, since the database matches their expressions by spelling. */
  private final Set<Token> matched = new HashSet<>();

  /** ON CONFLICT, whose constants choose an index, and which the write itself has judged. */
  private final Set<Token> dropped = new HashSet<>();

  /** The tokens of tests on protected values. Other operators are sent as they are anyway. */
  private final Set<Token> computed = new HashSet<>();

  /** Unprotected numbers that are selected as they are, and whose size gives a column its type. */
  private final Set<Token> selected = new HashSet<>();

  private final Map<String, Integer> masks = new HashMap<>();

  private MaskedStatement(Resolution resolution, EvaluatingDialect dialect, Parameters parameters) {
    this.tree = resolution.parsed();
    this.rules = dialect.computing();
    this.tokens = tree.tokens(tree.root());
    this.parameters = parameters;
    for (SqlNode node : TreeIndex.find(tree.root(), each -> true)) {
      if (node instanceof Select select) {
        select.getSelectList().stream()
            .map(item -> item.getKind() == SqlKind.AS ? SyntaxTree.children(item).get(0) : item)
            .filter(item -> item instanceof SqlLiteral && resolution.column(item) == null)
            .forEach(item -> selected.addAll(tree.tokens(item)));
      }
      if (Compiler.isPredicate(node, dialect)
          && !Clauses.isConnective(node)
          && Clauses.anywhere(node, part -> mayBeSecret(part, resolution))) {
        computed.addAll(tree.tokens(node));
      }
      if (node instanceof Upsert) {
        dropped.addAll(tree.tokens(node));
      } else if (node instanceof Cast cast) {
        List<Token> operand = tree.tokens(cast.operand);
        tree.tokens(cast).stream()
            .filter(token -> token.kind() == Token.Kind.NUMBER && !operand.contains(token))
            .forEach(kept::add);
      } else if (node instanceof SqlIdentifier
          || (node instanceof SqlLiteral && resolution.reference(node) != null)) {
        kept.addAll(tree.tokens(node));
      } else if (node instanceof Ordered ordered) {
        ordered.orderList.forEach(item -> keepOrdinal(SortKeys.undirected(item)));
        if (ordered.query instanceof Select select && isMatching(select)) {
          ordered.orderList.forEach(this::match);
        }
      } else if (node instanceof Select select && isMatching(select)) {
        List<SqlNode> keys = new ArrayList<>(Clauses.orEmpty(select.getGroup()));
        keys.addAll(select.distinctOn);
        keys.forEach(this::keepOrdinal);
        Stream.of(keys, select.getSelectList(), Clauses.conjuncts(select.getHaving()))
            .flatMap(List::stream)
            .forEach(this::match);
      }
    }
  }

  /** The text and, except on MariaDB and MySQL, where they are masked in it, its parameters. */
  public static Piece of(Resolution resolution, Session session, Parameters parameters)
      throws SQLException {
    return new MaskedStatement(resolution, Analysis.dialect(resolution, session), parameters)
        .write();
  }

  private static boolean mayBeSecret(SqlNode node, Resolution resolution) {
    Attribute named = resolution.reference(node);
    return named != null && !named.isPlain();
  }

  private static boolean isMatching(Select select) {
    return select.getGroup() != null || select.isDistinct() || !select.distinctOn.isEmpty();
  }

  private void keepOrdinal(SqlNode key) {
    if (key instanceof SqlLiteral && tree.text(key).matches("\\d{1,3}")) {
      kept.addAll(tree.tokens(key));
    }
  }

  /** Only arguments and terms, so that nothing shows which bounds and search values are equal. */
  private void match(SqlNode expression) {
    for (SqlNode call : TreeIndex.find(expression, MaskedStatement::isCalculation)) {
      (call instanceof FunctionCall function ? function.arguments : SyntaxTree.children(call))
          .stream()
              .filter(Clauses::isConstant)
              .forEach(constant -> matched.addAll(tree.tokens(constant)));
    }
  }

  private static boolean isCalculation(SqlNode node) {
    return node instanceof FunctionCall
        || node.getKind().belongsTo(SqlKind.BINARY_ARITHMETIC)
        || (node instanceof SqlCall call && call.getOperator().getName().equals("||"));
  }

  private Piece write() throws SQLException {
    StringBuilder text = new StringBuilder();
    List<Integer> indexes = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (dropped.contains(token)) {
        continue;
      } else if (i > 0 && tokens.get(i - 1).end() < token.start()) {
        text.append(' ');
      }
      if (token.kind() == Token.Kind.PARAMETER && !rules.has(Quirk.COMPILES_WITHOUT_PARAMETERS)) {
        indexes.add(token.parameter());
        text.append('?');
      } else {
        text.append(kept.contains(token) ? token.text() : mask(i));
      }
    }
    return new Piece(text.toString(), indexes, sql -> sql);
  }

  private String mask(int at) throws SQLException {
    Token token = tokens.get(at);
    return switch (token.kind()) {
      case WORD, QUOTED_NAME, VARIABLE -> token.text();
      // MariaDB has <> ALL for rows, and no = ALL.
      case SYMBOL ->
          computed.contains(token) && is(at, "<", ">", "<=", ">=", "<>", "!=") && !is(at + 1, "ALL")
              ? " = "
              : token.text();
      case NUMBER ->
          selected.contains(token) && token.value().matches("\\d{10,}")
              ? ofSameType(new BigInteger(token.value()))
              : number(token, token.value()) + (token.value().contains(".") ? ".0 " : " ");
      case STRING -> " " + string(at, token.value()) + " ";
      case PARAMETER -> {
        Object value = parameters.get(token.parameter());
        yield " "
            + (value instanceof Number ? number(token, value) : string(at, String.valueOf(value)))
            + " ";
      }
      case BYTES, UNCLEAR -> " NULL ";
    };
  }

  private static String ofSameType(BigInteger number) {
    int bits = number.bitLength();
    return BigInteger.ONE.shiftLeft(bits < Integer.SIZE ? 0 : bits < Long.SIZE ? 32 : 64) + " ";
  }

  private int number(Token token, Object value) {
    return matched.contains(token)
        ? masks.computeIfAbsent(value.toString(), unseen -> masks.size() % DIFFERENT_MASKS + 1)
        : 1;
  }

  private String string(int at, String value) {
    Token token = tokens.get(at);
    boolean unit =
        is(at - 1, "(")
            && is(at - 2, "EXTRACT", "DATE_TRUNC", "DATEADD", "DATEDIFF", "TIMESTAMPADD")
            && value.matches("(?i)year|quarter|month|week|day|hour|minute|second|epoch|do[wy]");
    if (unit || (is(at - 1, "COLLATE") && token.kind() == Token.Kind.STRING)) {
      return "'" + (unit ? "day" : value.replaceAll("\\W", "")) + "'";
    } else if (is(at - 1, "DATE", "D")) {
      return "'2000-01-01'";
    } else if (is(at - 1, "TIMESTAMP", "TS")) {
      return "'2000-01-01 00:00:00'";
    } else if (is(at - 1, "TIME", "T")) {
      return "'00:00:00'";
    } else if (is(at - 1, "INTERVAL", "ESCAPE")) {
      return "'1'";
    } else if (rules.has(Quirk.COMPILES_WITHOUT_PARAMETERS) && is(at - 1, ",")) {
      return "'" + "-".repeat(number(token, value)) + "'"; // It may have to be a date's pattern.
    }
    // PostgreSQL types NULL as it does a string, and needs no spelling of it for each type.
    boolean operand =
        at > 0
            && ((tokens.get(at - 1).kind() == Token.Kind.SYMBOL && !is(at - 1, ")"))
                || is(at - 1, "SELECT", "AND", "OR", "BETWEEN", "WHEN", "THEN", "ELSE"))
            && !is(at - 2, "EXTRACT");
    // The other mask reads as a text, a number and a date.
    return rules.has(Quirk.TYPES_NULL_AS_LITERAL) && operand && !matched.contains(token)
        ? "NULL"
        : "'2000010" + number(token, value) + "'";
  }

  private boolean is(int at, String... words) {
    return at >= 0 && at < tokens.size() && Stream.of(words).anyMatch(tokens.get(at)::is);
  }
}
