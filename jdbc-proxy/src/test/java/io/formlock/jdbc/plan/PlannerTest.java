package io.formlock.jdbc.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.Formlock;
import io.formlock.jdbc.engine.ConnectionCatalog;
import io.formlock.jdbc.plan.token.LexedSql;
import io.formlock.jdbc.resolve.InputRole;
import io.formlock.jdbc.resolve.Need;
import io.formlock.keys.Keyring;
import io.formlock.policy.Policy;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlannerTest {
  private static final String POLICY =
      """
      version: 1
      keyring: unused
      fields:
        ssn: {format: us-ssn, columns: [people.ssn]}
        code: {regex: '[a-z]{8}', randomized: true, columns: [people.code]}
      """;
  private static final String SCHEMA =
      "CREATE TABLE people (id INT, ssn VARCHAR(11), code VARCHAR(80)); CREATE TABLE towns (id INT, ssn VARCHAR(11))";
  private static final String SSN = "219-44-1001";

  private final Formlock formlock = Formlock.of(Policy.parse(POLICY, "test"), Keyring.generate());
  private final Planner planner = new Planner();
  @AutoClose private final Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
  private final ConnectionCatalog catalog;

  PlannerTest() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(SCHEMA);
    }
    catalog = ConnectionCatalog.of(connection, formlock);
  }

  private Plan plan(String sql) throws SQLException {
    return catalog.plan(() -> planner.plan(sql, catalog.session(), catalog)).value();
  }

  private Plan.Rewritten rewritten(String sql) throws SQLException {
    return (Plan.Rewritten) plan(sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ssn FROM towns WHERE ssn LIKE '2%' /* people */",
        "this is not SQL 'at all",
        "SELECT id FROM people WHERE id ~~~ 3 EMIT CHANGES EVERY SO OFTEN JOIN",
        "GRANT SELECT ON people TO PUBLIC"
      })
  void whatCannotTouchAProtectedColumnIsSentAsItIs(String sql) throws SQLException {
    Plan plan = plan(sql);
    assertThat(plan instanceof Plan.Rewritten rewritten ? rewritten.sql() : sql).isEqualTo(sql);
    assertThat(plan).isNotInstanceOf(Plan.Computed.class);
  }

  @Test
  void statementsOfOneShapeEachGetTheirOwnCiphertext() throws SQLException {
    for (String ssn : List.of(SSN, "307-51-2002", SSN)) {
      assertThat(
              rewritten("SELECT id FROM people WHERE ssn='" + ssn + "' AND id > " + ssn.charAt(0))
                  .sql())
          .isEqualTo(
              "SELECT id FROM people WHERE ssn='%s' AND id > %s",
              formlock.field("ssn").encrypt(ssn), ssn.charAt(0));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT id FROM people WHERE ssn = ? AND id = 7              | true
          SELECT id FROM people WHERE ssn = '219-44-1001'             | false
          SELECT id FROM people WHERE ssn = ? /* 219-44-1001 */       | false
          SELECT id FROM people WHERE ssn LIKE ? ESCAPE '!' LIMIT 10  | true
          SELECT id FROM people WHERE ssn LIKE '219%'                 | false
          """)
  void textThatMayHoldPlaintextIsNotToBeCached(String sql, boolean cacheable) throws SQLException {
    assertThat(plan(sql).cacheable()).isEqualTo(cacheable);
  }

  @Test
  void aTemplateHoldsNoLiteralOfAValue() throws SQLException {
    LexedSql script =
        new LexedSql(
            "SELECT ssn, 'tag' FROM people WHERE ssn = '" + SSN + "' GROUP BY 1",
            catalog.session(),
            catalog);
    Template template = new StatementDispatcher(script, new TemplateBuilder(script)).read();

    assertThat(template.fixed().values()).containsExactly("1");
    assertThat(script.shape(1000) + template).doesNotContain(SSN, "tag");
  }

  @Test
  void parametersTakeTheRoleOfWhereTheyGo() throws SQLException {
    List<Object> roles = new ArrayList<>();
    for (Parameter parameter :
        rewritten(
                "UPDATE people SET ssn = COALESCE(?, ssn), id = ? WHERE ? IS NULL OR ? = '' OR COALESCE(ssn, ?) = ?")
            .parameters()) {
      roles.add(
          parameter instanceof Parameter.Encrypted encrypted
              ? encrypted.role()
              : parameter.getClass());
    }
    assertThat(roles)
        .containsExactly(
            InputRole.STORE,
            Parameter.Plain.class,
            Parameter.Masked.class,
            Parameter.Masked.class,
            InputRole.CARRY,
            InputRole.SEARCH);
  }

  @Test
  void whatGoesByPositionIsSpeltOutAndHintsAreKept() throws SQLException {
    assertThat(rewritten("INSERT /*+ fast */ INTO people SELECT * FROM people p -- why").sql())
        .isEqualToNormalizingWhitespace(
            "INSERT /*+ fast */ INTO people (\"ID\", \"SSN\", \"CODE\") SELECT \"P\".\"ID\", \"P\".\"SSN\", \"P\".\"CODE\" FROM people p");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT id FROM people ORDER BY ssn DESC                  | ssn DESC         | ORDER
          SELECT upper(left(ssn, 3)) FROM people                   | left(ssn, 3)     | OPERATION
          SELECT id FROM people WHERE id = 1 AND code = ?          | code = ?         | EQUALITY
          SELECT 1 FROM people p JOIN towns t ON p.ssn = t.ssn     | p.ssn = t.ssn    | MIXED
          SELECT id, nvl(ssn, 'none') FROM people                  | nvl(ssn, 'none') | MIXED
          """)
  void theInnermostPlaceThatNeedsPlaintextIsNamed(String sql, String place, Need.Reason reason)
      throws SQLException {
    var resolution = ((Plan.Computed) plan(sql)).resolution();
    assertThat(resolution.needs())
        .singleElement()
        .matches(need -> need.reason() == reason)
        .extracting(need -> resolution.parsed().text(need.node()))
        .isEqualTo(place);
  }

  @ParameterizedTest
  @CsvSource({
    "COMMIT, TRANSACTION",
    "SET AUTOCOMMIT OFF, TRANSACTION",
    "SET SCHEMA elsewhere, SESSION",
    "SET MODE MySQL, SESSION",
    "DROP TABLE towns, SCHEMA"
  })
  void effectsAreReported(String sql, Effect effect) throws SQLException {
    assertThat(plan(sql).effects()).contains(effect);
  }

  @Test
  void aMisspeltOrMisquotedNameIsRefusedWithoutBeingRepeated() {
    assertThatThrownBy(() -> plan("SELECT id FROM people WHERE ssn = \"" + SSN + "\""))
        .isInstanceOf(SQLFeatureNotSupportedException.class)
        .hasMessageContaining("character 35")
        .hasMessageNotContaining(SSN);
  }

  @Test
  void aLongListIsEncryptedWhole() throws SQLException {
    IntFunction<String> ssn = i -> "219-%02d-%04d".formatted(i / 10_000, i % 10_000);
    assertThat(
            rewritten(
                    "SELECT id FROM people WHERE ssn IN ("
                        + joined(30_000, i -> "'" + ssn.apply(i) + "'", ",")
                        + ")")
                .sql())
        .endsWith(
            joined(30_000, i -> "'" + formlock.field("ssn").encrypt(ssn.apply(i)) + "'", ",")
                + ")");
  }

  @Test
  void whatWouldTakeTooLongToFollowIsRefused() {
    String doubling =
        joined(40, i -> "t%d AS (SELECT * FROM t%2$d a, t%2$d b)".formatted(i + 1, i), ",");
    for (String sql :
        List.of(
            "SELECT " + "(".repeat(10_000) + "ssn" + ")".repeat(10_000) + " FROM people",
            "WITH t0 AS (SELECT ssn FROM people), " + doubling + " SELECT * FROM t40",
            "WITH "
                + joined(20_000, i -> "t" + i + " AS (SELECT 1)", ",")
                + " SELECT ssn FROM people")) {
      assertThatThrownBy(() -> plan(sql)).isInstanceOf(SQLFeatureNotSupportedException.class);
    }
  }

  @Test
  void anUnrelatedStatementLoadsNoCalcite() throws Exception {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.contains("calcite")) {
        classPath.add(Path.of(entry).toUri().toURL());
      }
    }
    try (var loader =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      var task =
          (Callable<?>)
              loader.loadClass(WithoutCalcite.class.getName()).getConstructor().newInstance();
      assertThat(task.call()).isEqualTo("Untouched");
    }
  }

  /** Plans a statement in a class loader of its own. */
  public static final class WithoutCalcite implements Callable<String> {
    @Override
    public String call() throws SQLException {
      try (Connection connection = new org.h2.Driver().connect("jdbc:h2:mem:", new Properties());
          Statement statement = connection.createStatement()) {
        statement.execute(SCHEMA);
        var catalog =
            ConnectionCatalog.of(
                connection, Formlock.of(Policy.parse(POLICY, "test"), Keyring.generate()));
        return new Planner()
            .plan("SELECT ssn FROM towns", catalog.session(), catalog)
            .getClass()
            .getSimpleName();
      }
    }
  }

  private static String joined(int count, IntFunction<String> item, String separator) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
  }
}
