package io.formlock.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.jdbc.dialect.h2.H2Language;
import io.formlock.jdbc.dialect.mariadb.MariaDbLanguage;
import io.formlock.jdbc.dialect.postgres.PostgresLanguage;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Literals;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.Parser;
import io.formlock.jdbc.sql.parse.Span;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Select;
import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The lexer and the parser read text as the real drivers and servers do. */
class AgreementTest {
  private static final int ROUNDS = Integer.getInteger("formlock.agreement.rounds", 600);
  private static final List<String> NOISE =
      List.of(
          "'", "''", "\"", "`", "\\", "\\'", "?", "--", "-- ", "#", "//", "/*", "*/", "\n", "\r",
          " ", "$$", "a", "n", "é", "%", ";");
  private static final List<String> VALUES =
      List.of(
          "?",
          "?",
          "'%s'",
          "'%s'",
          "\"%s\"",
          "E'%s'",
          "N'%s'",
          "$$%s$$",
          "$t$%s$t$",
          "'%s'\n'b'",
          "_utf8mb4'%s'");
  private static final List<String> GAPS = List.of("", " ", "/*%s*/", "-- %s\n", "#%s\n", "//%s\n");

  private final Random random = new Random(1);

  private static Syntax syntax(Engine engine) {
    return switch (engine) {
      case H2 -> Syntax.of(H2Language.INSTANCE);
      case POSTGRESQL -> Syntax.of(PostgresLanguage.INSTANCE);
      default -> Syntax.of(MariaDbLanguage.INSTANCE);
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String noisy(List<String> forms) {
    return pick(forms)
        .formatted(
            String.join("", Stream.generate(() -> pick(NOISE)).limit(random.nextInt(4)).toList()));
  }

  @ParameterizedTest
  @CsvSource({
    "H2,",
    "POSTGRESQL,",
    "POSTGRESQL,NONSTANDARD_STRINGS",
    "MARIADB,",
    "MARIADB,NO_BACKSLASH_ESCAPES",
    "MYSQL_DRIVER,",
    "MYSQL_DRIVER,ANSI_QUOTES"
  })
  void stringsAndParametersAreWhereTheDriverAndServerFindThem(Engine engine, Setting setting)
      throws SQLException {
    Syntax syntax = setting == null ? syntax(engine) : syntax(engine).with(setting);
    int compared = 0;
    try (TestDatabase database = engine.create();
        Connection connection = database.connect()) {
      if (setting != null) {
        connection
            .createStatement()
            .execute(
                engine == Engine.POSTGRESQL
                    ? "SET standard_conforming_strings = off"
                    : "SET sql_mode = " + setting);
      }
      for (int round = 0; round < ROUNDS; round++) {
        String sql = "SELECT " + noisy(VALUES) + noisy(GAPS) + "," + noisy(GAPS) + noisy(VALUES);
        Optional<List<String>> expected = plainValues(sql, syntax);
        if (expected.isPresent()) {
          assertThat(run(connection, sql, syntax)).as(sql).isEqualTo(expected.get());
          compared++;
        }
      }
    }
    assertThat(compared).isGreaterThan(ROUNDS / 20);
  }

  /** What the statement gives, if the lexer finds just strings and parameters between commas. */
  private static Optional<List<String>> plainValues(String sql, Syntax syntax) {
    List<Token> tokens = Lexer.lex(sql, syntax);
    List<String> values = new ArrayList<>();
    for (int i = 1; i < tokens.size(); i += 2) {
      Token token = tokens.get(i);
      boolean parameter = token.kind() == Token.Kind.PARAMETER;
      if ((!parameter && token.kind() != Token.Kind.STRING)
          || (i > 1 && !tokens.get(i - 1).is(","))) {
        return Optional.empty();
      }
      values.add(parameter ? "p" + token.parameter() : token.value());
    }
    return tokens.size() % 2 == 0 ? Optional.of(values) : Optional.empty();
  }

  /** The first row, or the error. */
  private static List<String> run(Connection connection, String sql, Syntax syntax) {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (Token token : Lexer.lex(sql, syntax)) {
        if (token.parameter() > 0) {
          statement.setString(token.parameter(), "p" + token.parameter());
        }
      }
      ResultSet result = statement.executeQuery();
      List<String> row = new ArrayList<>();
      for (int i = 1; (i > 1 || result.next()) && i <= result.getMetaData().getColumnCount(); i++) {
        row.add(result.getString(i));
      }
      return row;
    } catch (SQLException e) {
      return List.of("error", e.getMessage());
    }
  }

  private static boolean failed(List<String> row) {
    return !row.isEmpty() && "error".equals(row.get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "H2; ||,%,LIKE,NOT LIKE,IS DISTINCT FROM",
        "POSTGRESQL; ^,%,&,|,<<,#,IS DISTINCT FROM",
        "MARIADB; ^,%,&,|,<<,DIV,XOR,&&,||,<=>,LIKE,NOT LIKE,REGEXP"
      })
  void parenthesesAroundEveryNodeChangeNoAnswer(Engine engine, String vendorOperators)
      throws SQLException {
    List<String> operators =
        List.of((vendorOperators + ",+,-,*,=,=,<>,<,AND,OR,BETWEEN 0 AND").split(","));
    List<String> prefixes =
        List.of("", "", "", "", "NOT ", "- ", engine == Engine.MARIADB ? "! " : "");
    List<String> suffixes =
        List.of(
            "",
            "",
            "",
            "",
            "",
            " IS NULL",
            " IS TRUE",
            " IN (1, 2)",
            engine == Engine.MARIADB ? "" : "::int");
    Syntax syntax = syntax(engine);
    int compared = 0;
    try (TestDatabase database = engine.create();
        Connection connection = database.connect()) {
      for (int round = 0; round < 2 * ROUNDS; round++) {
        StringBuilder sql = new StringBuilder("SELECT ");
        for (int terms = 2 + random.nextInt(2); terms > 0; terms--) {
          sql.append(pick(prefixes)).append(pick(List.of("0", "1", "2", "3", "TRUE", "NULL")));
          sql.append(pick(suffixes)).append(terms > 1 ? " " + pick(operators) + " " : "");
        }
        List<String> answer = run(connection, sql.toString(), syntax);
        if (!failed(answer)) {
          String explicit = parenthesized(Parser.parse(sql.toString(), syntax));
          assertThat(run(connection, explicit, syntax))
              .as("%s as %s", sql, explicit)
              .isEqualTo(answer);
          compared++;
        }
      }
    }
    assertThat(compared).isGreaterThan(ROUNDS / 10);
  }

  private static String parenthesized(SyntaxTree tree) {
    record Mark(int offset, char bracket) {}
    List<Mark> marks = new ArrayList<>();
    for (SqlNode node : nodes(((Select) tree.root()).getSelectList()).toList()) {
      if (!(node instanceof SqlNodeList) && !(node instanceof SqlLiteral)) {
        Span span = tree.span(node);
        marks.addAll(List.of(new Mark(span.start(), '('), new Mark(span.end(), ')')));
      }
    }
    marks.sort(Comparator.comparing(Mark::offset).reversed());
    StringBuilder sql = new StringBuilder(tree.sql());
    marks.forEach(mark -> sql.insert(mark.offset(), mark.bracket()));
    return sql.toString();
  }

  private static Stream<SqlNode> nodes(SqlNode node) {
    return Stream.concat(
        Stream.of(node), SyntaxTree.children(node).stream().flatMap(AgreementTest::nodes));
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MARIADB"})
  void everyWordThatTheDatabaseTakesForANameIsOne(Engine engine) throws SQLException {
    Syntax syntax = syntax(engine);
    Set<String> words = new TreeSet<>();
    try (TestDatabase postgres = Engine.POSTGRESQL.create();
        TestDatabase maria = Engine.MARIADB.create()) {
      postgres.query("SELECT upper(word) FROM pg_get_keywords()").forEach(words::addAll);
      maria
          .query("SELECT word FROM information_schema.keywords WHERE word REGEXP '^[A-Z]'")
          .forEach(words::addAll);
    }
    List<String> misread = new ArrayList<>();
    int legal = 0;
    try (TestDatabase database = engine.create();
        Connection connection = database.connect()) {
      for (String word : words) {
        String table = "(SELECT 7 AS " + Literals.name(syntax.fold(word), syntax) + ")";
        String sql =
            "SELECT @, (@), abs(@) @, CASE WHEN @ = 7 THEN @ END FROM # @ WHERE @ IN (@) AND @.@ - @ = 0 GROUP BY @"
                .replace("@", word)
                .replace("#", table);
        if (run(connection, sql, syntax).equals(List.of("7", "7", "7", "7"))) {
          legal++;
          if (occurrences(word, sql, syntax) != 13) {
            misread.add(word);
          }
        }
      }
    }
    assertThat(legal).isGreaterThan(400);
    assertThat(misread).isEmpty();
  }

  private static long occurrences(String word, String sql, Syntax syntax) {
    try {
      List<SqlNode> nodes = nodes(Parser.parse(sql, syntax).root()).toList();
      return nodes.stream().anyMatch(Opaque.class::isInstance)
          ? 0
          : nodes.stream()
              .filter(
                  node ->
                      node instanceof SqlIdentifier name
                          && name.names.get(0).equalsIgnoreCase(word))
              .count();
    } catch (SQLException refused) {
      return 0;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "H2, SELECT view_definition FROM information_schema.views WHERE table_name = 'V'",
    "POSTGRESQL, SELECT pg_get_viewdef('v')",
    "MARIADB, SELECT view_definition FROM information_schema.views WHERE table_schema = database()"
  })
  void viewsParseAsTheCatalogPrintsThem(Engine engine, String definition) throws SQLException {
    List<String> views =
        List.of(
            "SELECT a.*, b.s AS other FROM t a LEFT JOIN t b ON a.s = b.s JOIN t c ON c.n = a.n, t d WHERE a.s IN ('x', 'é') AND NOT a.s LIKE 'y%'",
            "SELECT DISTINCT s, count(*) AS c FROM t WHERE d > DATE '2020-01-01' AND n BETWEEN -1 AND 2 GROUP BY s HAVING max(n) > 1 ORDER BY 1 DESC LIMIT 5 OFFSET 1",
            "SELECT s FROM t UNION ALL (SELECT lower(s) FROM t WHERE NOT EXISTS (SELECT 1 FROM t u WHERE u.s = t.s) EXCEPT SELECT NULL)",
            "WITH RECURSIVE w(k, s) AS (SELECT n, s FROM t UNION SELECT k + 1, s FROM w WHERE k < 3) SELECT s FROM w WHERE k <> ALL (SELECT n FROM t)",
            "SELECT CASE s WHEN 'a' THEN s ELSE coalesce(s, 'b') END AS c, CAST(n AS CHAR(3)) AS e, extract(YEAR FROM d) AS y, trim(LEADING 'a' FROM s) AS r, substring(s FROM 2) AS u, d + INTERVAL '1' DAY AS i, current_date AS o FROM t",
            "SELECT x.s, sum(n) OVER (PARTITION BY d ORDER BY n ROWS 1 PRECEDING) AS r FROM (SELECT * FROM t) x JOIN (SELECT s FROM t) y USING (s) WHERE (x.s, n) IN (SELECT s, n FROM t)");
    try (TestDatabase database = engine.create()) {
      database.execute("CREATE TABLE t (s VARCHAR(9), n INT, d DATE)");
      for (String view : views) {
        database.execute("DROP VIEW IF EXISTS v", "CREATE VIEW v AS " + view);
        String printed = database.query(definition).get(0).get(0);
        assertThat(nodes(Parser.parse(printed, syntax(engine)).root()))
            .as(printed)
            .noneMatch(Opaque.class::isInstance);
      }
    }
  }
}
