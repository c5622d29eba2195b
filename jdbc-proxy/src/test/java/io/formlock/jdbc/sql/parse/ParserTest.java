package io.formlock.jdbc.sql.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.formlock.jdbc.dialect.h2.H2Language;
import io.formlock.jdbc.dialect.mariadb.MariaDbLanguage;
import io.formlock.jdbc.dialect.postgres.PostgresLanguage;
import io.formlock.jdbc.sql.lex.Language;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.util.Litmus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ParserTest {
  private static final Syntax POSTGRESQL = Syntax.of(PostgresLanguage.INSTANCE);

  private static final Map<String, Language> LANGUAGES =
      Map.of(
          "H2",
          H2Language.INSTANCE,
          "POSTGRESQL",
          PostgresLanguage.INSTANCE,
          "MARIADB",
          MariaDbLanguage.INSTANCE);

  record Case(Syntax syntax, String sql, String shape) {
    @Override
    public String toString() {
      return syntax.language().getClass().getSimpleName() + ": " + sql;
    }
  }

  /**
   * A line of == names a dialect and its settings. An indented line is the tree of the one above.
   */
  private static List<Case> read(String resource) throws IOException {
    List<Case> cases = new ArrayList<>();
    Syntax syntax = null;
    try (InputStream in = ParserTest.class.getResourceAsStream(resource)) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("== ")) {
          String[] words = line.split(" ");
          Setting[] settings =
              Stream.of(words).skip(2).map(Setting::valueOf).toArray(Setting[]::new);
          syntax = Syntax.of(LANGUAGES.get(words[1])).with(settings);
        } else if (line.startsWith("  ")) {
          cases.add(new Case(syntax, cases.remove(cases.size() - 1).sql(), line.trim()));
        } else if (!line.isEmpty()) {
          cases.add(new Case(syntax, line, ""));
        }
      }
    }
    return cases;
  }

  static List<Case> shapes() throws IOException {
    return read("shapes.txt");
  }

  static List<Case> applications() throws IOException {
    return read("applications.txt");
  }

  static Stream<Case> readable() throws IOException {
    return Stream.concat(shapes().stream(), applications().stream())
        .filter(c -> !c.shape().startsWith("refused"));
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void givesTheDatabasesOwnReading(Case c) {
    String shape;
    try {
      shape = Shapes.of(Parser.parse(c.sql(), c.syntax()).root());
    } catch (SQLException e) {
      assertThat(e.getSQLState()).isEqualTo("0A000");
      assertThat(e.getCause()).isNull();
      shape = "refused at " + e.getMessage().replaceAll(".*read at |\\. Correct.*", "");
    }
    assertThat(shape).isEqualTo(c.shape());
  }

  @ParameterizedTest
  @MethodSource("applications")
  void knowsEveryPartOfWhatFrameworksWrite(Case c) throws SQLException {
    assertThat(Shapes.of(Parser.parse(c.sql(), c.syntax()).root())).doesNotContain("OPAQUE");
  }

  @ParameterizedTest
  @MethodSource("readable")
  void everyNodeLeadsBackToItsOwnText(Case c) throws SQLException {
    SyntaxTree tree = Parser.parse(c.sql(), c.syntax());
    assertThat(tree.outerSpan(tree.root()).start()).isZero();
    checkBalance(tree, tree.root());
    checkPartsParseAlone(tree, tree.root());
  }

  private static void checkPartsParseAlone(SyntaxTree tree, SqlNode node) throws SQLException {
    List<SqlNode> standalone = new ArrayList<>();
    if (node instanceof Select select) {
      select
          .getSelectList()
          .forEach(
              item ->
                  standalone.add(
                      item.getKind() == SqlKind.AS ? SyntaxTree.children(item).get(0) : item));
      Stream.of(select.getWhere(), select.getHaving())
          .filter(e -> e != null)
          .forEach(standalone::add);
    } else if (node.getKind() == SqlKind.AND || node.getKind() == SqlKind.EQUALS) {
      standalone.addAll(SyntaxTree.children(node));
    }
    for (SqlNode part : standalone) {
      SyntaxTree alone =
          Nodes.isQuery(part)
              ? Parser.parse(tree.sql(), tree.tokens(part), tree.syntax())
              : Parser.parseExpression(tree.sql(), tree.tokens(part), tree.syntax());
      assertThat(Shapes.of(alone.root())).isEqualTo(Shapes.of(part));
    }
    for (SqlNode child : placedChildren(node)) {
      checkPartsParseAlone(tree, child);
    }
  }

  @Test
  void mangledStatementsGiveASoundTreeOrARefusal() throws IOException {
    List<Case> cases = readable().toList();
    List<List<String>> texts =
        cases.stream()
            .map(c -> Lexer.lex(c.sql(), c.syntax()).stream().map(Token::text).toList())
            .toList();
    Random random = new Random(1);
    int parsed = 0;
    for (int round = Integer.getInteger("mangled.count", 5000); round > 0; round--) {
      int chosen = random.nextInt(cases.size());
      List<String> words = new ArrayList<>(texts.get(chosen));
      List<String> donor = texts.get(random.nextInt(cases.size()));
      int at = random.nextInt(words.size());
      int from = random.nextInt(donor.size());
      words.subList(at, Math.min(words.size(), at + random.nextInt(3))).clear();
      words.addAll(at, donor.subList(from, Math.min(donor.size(), from + random.nextInt(3))));
      String sql = String.join(" ", words);
      try {
        SyntaxTree tree = Parser.parse(sql, cases.get(chosen).syntax());
        assertThatCode(() -> checkBalance(tree, tree.root())).as(sql).doesNotThrowAnyException();
        parsed++;
      } catch (SQLException refusal) {
        assertThat(refusal.getSQLState()).isEqualTo("0A000");
      }
    }
    assertThat(parsed).isGreaterThan(1000);
  }

  private static void checkBalance(SyntaxTree tree, SqlNode node) {
    int depth = 0;
    for (Token token : tree.tokens(node)) {
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      assertThat(depth).isNotNegative();
    }
    assertThat(depth).as(tree.text(node)).isZero();
    placedChildren(node).forEach(child -> checkBalance(tree, child));
  }

  /** An empty list stands nowhere, and an opaque node's lists gather items from all over it. */
  private static List<SqlNode> placedChildren(SqlNode node) {
    return SyntaxTree.children(node).stream()
        .flatMap(
            child ->
                child instanceof SqlNodeList list && (list.isEmpty() || node instanceof Opaque)
                    ? list.stream()
                    : Stream.of(child))
        .toList();
  }

  @Test
  void clausesAndLiteralsKnowTheirWholeText() throws SQLException {
    String sql =
        "SELECT (a + 1) * 2, {d '2020-01-31'}, - 5 FROM t ORDER BY (a) DESC LIMIT 1 OFFSET 2 FOR UPDATE";
    SyntaxTree tree = Parser.parse(sql, POSTGRESQL);
    Ordered ordered = (Ordered) tree.root();
    SqlNodeList items = ((Select) ordered.query).getSelectList();
    SqlNode sum = SyntaxTree.children(items.get(0)).get(0);

    assertThat(tree.text(sum)).isEqualTo("a + 1");
    assertThat(tree.literal((SqlLiteral) items.get(2)).value()).isEqualTo("-5");
    assertThat(
            Stream.of(
                    tree.outerSpan(sum),
                    tree.literal((SqlLiteral) items.get(1)).span(),
                    tree.span(ordered.orderList),
                    tree.span(ordered.orderClause),
                    tree.span(ordered.pagingClause),
                    tree.span(ordered.lockingClause))
                .map(span -> sql.substring(span.start(), span.end())))
        .containsExactly(
            "(a + 1)",
            "{d '2020-01-31'}",
            "(a) DESC",
            "ORDER BY (a) DESC",
            "LIMIT 1 OFFSET 2",
            "FOR UPDATE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          f(a, 1)::text     | F( A,1 )::TEXT      | true
          count(a)          | count(DISTINCT a)   | false
          a::text           | a::int              | false
          a = ('x')         | a = ('y')           | false
          a IS JSON         | a IS JSON           | false
          """)
  void expressionsAreEqualOnlyIfTheyMeanTheSame(String a, String b, boolean equal)
      throws SQLException {
    SqlNodeList items =
        ((Select) Parser.parse("SELECT " + a + ", " + b, POSTGRESQL).root()).getSelectList();
    assertThat(items.get(0).equalsDeep(items.get(1), Litmus.IGNORE)).isEqualTo(equal);
  }

  @Test
  void printingATreeShowsNoLiteral() throws SQLException {
    SyntaxTree tree =
        Parser.parse("SELECT 1 FROM t WHERE ssn = '219-44-1001' OR n = 771386116", POSTGRESQL);
    assertThat(tree.root() + " " + tree.tokens(tree.root()))
        .contains("ssn")
        .doesNotContain("219-44", "7713");
  }
}
