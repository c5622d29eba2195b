package io.formlock.jdbc.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.jdbc.dialect.postgres.PostgresLanguage;
import io.formlock.jdbc.sql.lex.Syntax;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ParserLimitsTest {
  private static final Syntax SYNTAX = Syntax.of(PostgresLanguage.INSTANCE);

  private static String nest(String open, String core, String close, int depth) {
    return open.repeat(depth) + core + close.repeat(depth);
  }

  static Stream<Named<String>> large() {
    return Stream.of(
        Named.of("a 10 MB string", "SELECT '" + "x".repeat(10_000_000) + "'"),
        Named.of("a 10 MB number", "SELECT " + "7".repeat(10_000_000)),
        Named.of("a long IN list", "SELECT a IN (?" + ", ?".repeat(30_000) + ")"),
        Named.of("many rows", "INSERT INTO t VALUES (1, 'a')" + ", (?, 'a')".repeat(10_000)),
        Named.of("a long OR", "SELECT a = 1" + " OR a = ? AND b".repeat(5_000)),
        Named.of("a long UNION", "SELECT 1" + " UNION ALL SELECT ?".repeat(5_000)),
        Named.of("a long CASE", "SELECT CASE a" + " WHEN ? THEN ?".repeat(10_000) + " END"),
        Named.of("many unknown items", "SELECT 1" + ", a IS JSON".repeat(10_000)),
        Named.of("nested conditions", "SELECT " + nest("(", "a", " OR b)", 300)),
        Named.of("nested unknown syntax", nest("SELECT (", "SELECT 1", ") IS JSON", 100)));
  }

  static Stream<Named<String>> tooLarge() {
    return Stream.of(
        Named.of("10 MB of tokens", "SELECT 1" + ",1".repeat(5_000_000)),
        Named.of("parentheses", "SELECT " + nest("(", "1", ")", 10_000)),
        Named.of("subqueries", nest("SELECT (", "SELECT 1", ")", 10_000)),
        Named.of("derived tables", nest("SELECT * FROM (", "SELECT 1", ") t", 10_000)),
        Named.of("nested joins", "SELECT * FROM " + nest("(", "a", " CROSS JOIN b)", 10_000)),
        Named.of(
            "chained joins", "SELECT * FROM a" + " JOIN b".repeat(10_000) + " ON c".repeat(10_000)),
        Named.of("calls", "SELECT " + nest("f(", "1", ")", 10_000)),
        Named.of("CASE", "SELECT " + nest("CASE WHEN a THEN ", "1", " END", 10_000)),
        Named.of("NOT", "SELECT " + "NOT ".repeat(10_000) + "a"),
        Named.of("a sum", "SELECT 1" + " + 1".repeat(10_000)),
        Named.of("grouping sets", "SELECT 1 GROUP BY " + nest("GROUPING SETS (", "a", ")", 10_000)),
        Named.of("failing subqueries", nest("SELECT f((", "SELECT FROM FROM", "))", 100)),
        Named.of(
            "repeated fallback",
            "SELECT " + nest("(", "f(a" + ",a".repeat(50_000) + ")", " IS JSON)", 200)));
  }

  @ParameterizedTest
  @MethodSource("large")
  void largeStatementsGiveATreeLowEnoughToWalk(String sql) throws SQLException {
    assertThat(height(Parser.parse(sql, SYNTAX).root())).isBetween(3, 501);
  }

  private static int height(SqlNode node) {
    int below = 0;
    for (SqlNode child : SyntaxTree.children(node)) {
      below = Math.max(below, height(child));
    }
    return below + 1;
  }

  @ParameterizedTest
  @MethodSource("tooLarge")
  void pastALimitTheAnswerIsARefusal(String sql) {
    assertThatThrownBy(() -> Parser.parse(sql, SYNTAX))
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("0A000"));
  }

  @Test
  void aSmallStackGivesARefusalToo() throws SQLException {
    Parser.parse("SELECT f(1)", SYNTAX); // Classes must not be initialized on a full stack.
    FutureTask<SyntaxTree> parse =
        new FutureTask<>(() -> Parser.parse("SELECT " + nest("f(", "1", ")", 10_000), SYNTAX));
    new Thread(null, parse, "small stack", 64 * 1024).start();
    assertThatThrownBy(parse::get)
        .cause()
        .isInstanceOf(SQLException.class)
        .hasMessageContaining("nests");
  }
}
