package io.formlock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.formlock.cli.Shell.Outcome;
import io.formlock.jdbc.dialect.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ExplainCommandTest {
  private final Shell shell = new Shell();
  private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
  private Connection connection;

  @BeforeAll
  void createDatabaseAndKeys(@TempDir Path folder) throws Exception {
    Path policy = folder.resolve("formlock.yaml");
    Files.writeString(
        policy,
        """
        fields:
          name: {format: text, columns: [people.name]}
          card: {format: card-number, keep: {last: 4}, columns: [people.card]}
        """);
    shell.environment.put("FORMLOCK_PASSPHRASE", "a passphrase for this test");
    shell.environment.put("FORMLOCK_POLICY", policy.toString());
    assertThat(shell.run("keys", "init").code()).isZero();
    connection = DriverManager.getConnection(url);
    new Sql(connection)
        .run(
            "CREATE TABLE people (id INT PRIMARY KEY, tenant INT, name VARCHAR(40), card CHAR(19), note VARCHAR(40))");
  }

  @AfterAll
  void closeDatabase() throws Exception {
    connection.close();
  }

  @Test
  void printsTheOperatorsThatRun() {
    Outcome outcome =
        shell.run(
            "explain",
            "--url",
            url,
            "SELECT a.id FROM people a LEFT JOIN people b ON a.name = b.note"
                + " WHERE a.name LIKE 'Ada Q%' ORDER BY a.name LIMIT 5");

    assertThat(outcome.out())
        .containsIgnoringCase(
            """
              Project, sort by a.name, limit
                Join (left) on a.name, b.note
                  Filter by a.name
                    Scan a
                  Scan b
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT 1                                          | UNTOUCHED | 1 | The whole statement
          SELECT id FROM people WHERE name = 'Ada Quill'    | NATIVE    | 1 | which values are equal
          SELECT id FROM people WHERE name LIKE 'Ada Q%'    | COMPUTED  | 1 | not which the driver keeps
          DELETE FROM people WHERE name > 'Ada Quill'       | COMPUTED  | 3 | Lock those rows
          INSERT INTO people (id) SELECT -id FROM people WHERE name > 'Ada Q' | COMPUTED | 2 | Which ciphertexts satisfy
          DELETE FROM people WHERE name = note              | COMPUTED  | 3 | Which rows satisfy
          UPDATE people SET tenant = 1 WHERE name > 'Ada Q' ORDER BY name | COMPUTED | 3 | Which rows satisfy
          SELECT SOUNDEX(name) FROM people                  | REFUSED   | 0 | SOUNDEX()
          UPDATE people SET note = CONCAT(name, 'Ada Q')    | REFUSED   | 0 | PEOPLE.NAME
          """)
  void saysWhoAnswersAndWhatShows(String sql, String route, int sent, String words) {
    Outcome outcome = shell.run("explain", "--url", url, "--json", sql);

    JsonObject explanation = JsonParser.parseString(outcome.out()).getAsJsonObject();
    assertThat(explanation.get("route").getAsString()).isEqualTo(route);
    assertThat(explanation.getAsJsonArray("sent")).hasSize(sent);
    assertThat(outcome.out()).contains(words).doesNotContain("Ada Q");
  }

  @Test
  void showsTheFilterThatStaysInTheDatabaseAndChangesNothing() throws Exception {
    Outcome outcome =
        shell.run(
            "explain", "--url", url, "SELECT id FROM people WHERE tenant = ? AND name LIKE ?");

    assertThat(outcome.code()).isZero();
    assertThat(outcome.out())
        .contains(
            "FROM people WHERE (tenant = ?)",
            "Parameter 2 stays in the JVM.",
            "LIKE on PEOPLE.NAME, because")
        .doesNotContain("Parameter 1");
    try (var ledger = connection.getMetaData().getTables(null, "PUBLIC", "FORMLOCK%", null)) {
      assertThat(ledger.next()).isFalse();
    }
  }
}
