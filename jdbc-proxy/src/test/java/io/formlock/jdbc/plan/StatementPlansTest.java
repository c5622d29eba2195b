package io.formlock.jdbc.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Dialects;
import io.formlock.jdbc.resolve.MemoryCatalog;
import io.formlock.keys.Keyring;
import io.formlock.policy.Policy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Plans each statement of plans.txt in each dialect, with no database. */
class StatementPlansTest {
  private static final String SSN = "219-44-1001";
  private static final Formlock FORMLOCK =
      Formlock.of(
          Policy.parse(
              """
              version: 1
              keyring: unused
              fields:
                ssn: {format: us-ssn, columns: [people.ssn, cards.holder]}
                email: {format: email, columns: [people.email]}
                code: {regex: '[a-z]{8}', randomized: true, columns: [people.code]}
              """,
              "test"),
          Keyring.generate());

  private static MemoryCatalog catalog(Dialect dialect) {
    return new MemoryCatalog(dialect, FORMLOCK)
        .table(
            "people",
            "id int, ssn varchar(11), email varchar(80), code varchar(80), town varchar(20)")
        .table("cards", "id int, holder varchar(11)")
        .table("towns", "id int, name varchar(20)")
        .view("numbers", "id int, n varchar(11)", "SELECT id, ssn FROM people")
        .view("areas", "area varchar(3)", "SELECT substring(ssn, 1, 3) FROM people")
        .view("wide", "id int, n varchar(11)", "SELECT id, number_of(id) AS n FROM towns")
        .routine("number_of", "SELECT ssn FROM people WHERE id = i")
        .routine("is_known", "SELECT EXISTS (SELECT * FROM people WHERE id = i)")
        .routine("run", "BEGIN EXECUTE q; END");
  }

  static List<Dialect> dialects() {
    return Dialects.all();
  }

  static List<Arguments> cases() throws IOException, SQLException {
    List<Arguments> cases = new ArrayList<>();
    try (InputStream in = StatementPlansTest.class.getResourceAsStream("plans.txt")) {
      List<String> dialects = List.of();
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList()) {
        if (line.startsWith("== ")) {
          dialects = List.of(line.substring("== ".length()).split(" "));
        } else if (!line.isEmpty() && !line.startsWith("#")) {
          String[] cells = line.split(" +\\| ", 2);
          dialects.forEach(name -> cases.add(Arguments.of(name, cells[1], cells[0])));
        }
      }
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachStatementHasItsOutcome(String dialect, String sql, String outcome) throws SQLException {
    assertThat(outcome(sql, catalog(Dialects.named(dialect)))).isEqualTo(outcome);
  }

  @ParameterizedTest
  @MethodSource("dialects")
  void aCachedPlanFollowsTheCatalog(Dialect dialect) throws SQLException {
    MemoryCatalog catalog = catalog(dialect);
    Planner planner = new Planner();
    String sql = "SELECT name FROM towns";
    assertThat(planner.plan(sql, catalog.session(), catalog)).isInstanceOf(Plan.Untouched.class);

    catalog.view("towns", "name varchar(11)", "SELECT ssn FROM people");
    assertThat(((Plan.Rewritten) planner.plan(sql, catalog.session(), catalog)).reads())
        .singleElement()
        .asString()
        .isEqualToIgnoringCase("people.ssn");
  }

  @ParameterizedTest
  @MethodSource("dialects")
  void aCachedPlanDoesNotVouchForOtherSqlInAString(Dialect dialect) throws SQLException {
    MemoryCatalog catalog = catalog(dialect);
    Planner planner = new Planner();
    planner.plan("SELECT run('SELECT name FROM towns')", catalog.session(), catalog);
    assertThatThrownBy(
            () -> planner.plan("SELECT run('SELECT ssn FROM people')", catalog.session(), catalog))
        .hasMessageContaining("may run as SQL");
  }

  private static String outcome(String sql, MemoryCatalog catalog) {
    try {
      Plan plan = new Planner().plan(sql, catalog.session(), catalog);
      if (plan instanceof Plan.Computed computed) {
        return "computed " + computed.resolution().needs().get(0).reason();
      } else if (plan instanceof Plan.Rewritten rewritten) {
        assertThat(rewritten.sql()).doesNotContain(SSN);
        String literal =
            rewritten.sql().contains(FORMLOCK.field("ssn").encrypt(SSN)) ? " literal" : "";
        return "native"
            + literal
            + rewritten.parameters().stream()
                .map(each -> " " + treatment(each))
                .collect(Collectors.joining());
      }
      return "untouched";
    } catch (SQLException refusal) {
      assertThat(refusal.getMessage()).startsWith("Formlock: ").doesNotContain(SSN);
      return "refused " + refusal.getSQLState();
    }
  }

  private static String treatment(Parameter parameter) {
    if (parameter instanceof Parameter.Encrypted encrypted) {
      return encrypted.role().name();
    }
    return parameter instanceof Parameter.Masked ? "masked" : "plain";
  }
}
