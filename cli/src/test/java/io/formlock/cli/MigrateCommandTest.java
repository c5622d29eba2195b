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
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MigrateCommandTest {
  private static final String STORED = "SELECT ssn FROM people ORDER BY id";

  private final Shell shell = new Shell();
  private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
  private Path policy;
  private Connection connection;
  private Sql sql;

  @BeforeEach
  void createDatabaseAndKeys(@TempDir Path folder) throws Exception {
    policy = folder.resolve("formlock.yaml");
    Files.writeString(policy, "fields: {ssn: {format: us-ssn, columns: [people.ssn]}}");
    shell.environment.put("FORMLOCK_PASSPHRASE", "a passphrase for this test");
    shell.environment.put("FORMLOCK_POLICY", policy.toString());
    shell.environment.put("FORMLOCK_DB_PASSWORD", "secret");
    assertThat(shell.run("keys", "init").code()).isZero();
    connection = DriverManager.getConnection(url, "owner", "secret");
    sql = new Sql(connection);
    sql.run("CREATE TABLE people (id INT PRIMARY KEY, ssn VARCHAR(11))");
    sql.run("INSERT INTO people VALUES (1, '219-44-1001')");
  }

  @AfterEach
  void closeDatabase() throws Exception {
    connection.close();
  }

  private Outcome run(String... words) {
    return shell.run(
        Stream.concat(Stream.of(words), Stream.of("--url", url, "--user", "owner"))
            .toArray(String[]::new));
  }

  private static JsonObject json(Outcome outcome) {
    return JsonParser.parseString(outcome.out()).getAsJsonObject();
  }

  @Test
  void showsItsPlanAndChangesNothingUnlessToldTo() throws Exception {
    Outcome dryRun = run("migrate", "--dry-run");
    assertThat(dryRun.code()).isZero();
    assertThat(dryRun.out()).contains("PUBLIC.PEOPLE.SSN", "encrypt", "Nothing was changed");
    Outcome unasked = run("migrate");
    assertThat(unasked.code()).isEqualTo(ExitCode.USAGE.code);
    assertThat(unasked.err()).contains("--yes");
    assertThat(run("status").out()).contains("plaintext", "formlock migrate");
    assertThat(sql.strings(STORED)).containsExactly("219-44-1001");
  }

  @Test
  void locatesBadValuesAndProposesPlaceholders() throws Exception {
    sql.run("INSERT INTO people VALUES (2, 'N/A'), (3, '307-51-200')");
    Outcome outcome = run("migrate", "--yes");
    assertThat(outcome.code()).isEqualTo(ExitCode.DATA.code);
    assertThat(outcome.err()).contains("2 values", "ID=2; ID=3", "pass: [\"N/A\"]");
    assertThat(outcome.out() + outcome.err()).doesNotContain("307-51");
    assertThat(json(run("migrate", "--yes", "--json")).getAsJsonArray("badValues")).hasSize(1);
    assertThat(sql.strings(STORED)).contains("219-44-1001");
  }

  @Test
  void encryptsOnceAndThenReportsARotationAsPending() throws Exception {
    JsonObject report = json(run("migrate", "--yes", "--json"));
    assertThat(report.get("applied").getAsBoolean()).isTrue();
    assertThat(report.get("rows").getAsLong()).isEqualTo(1);
    List<String> stored = sql.strings(STORED);
    assertThat(stored)
        .containsExactly(shell.run("encrypt", "-f", "ssn", "219-44-1001").out().strip());
    assertThat(run("migrate").out()).contains("Nothing to do");
    assertThat(json(run("status", "--json")).get("ready").getAsBoolean()).isTrue();

    assertThat(shell.run("keys", "rotate").code()).isZero();
    assertThat(run("status").out()).contains("changed", "\"key\":\"1\"");
    assertThat(run("migrate", "--dry-run").out()).contains("reencrypt", "from key 1 to key 2");
    assertThat(sql.strings(STORED)).isEqualTo(stored);
  }

  @Test
  void scanDraftsBesideThePolicyAndOverwritesNothing() throws Exception {
    sql.run("CREATE TABLE leads (email VARCHAR(80))");
    assertThat(json(run("scan", "--json")).getAsJsonArray("suggestions")).hasSize(1);
    assertThat(policy.resolveSibling("formlock.draft.yaml"))
        .content()
        .contains("people.ssn", "LEADS.EMAIL");
    assertThat(run("scan").err()).contains("already exists");
    assertThat(policy).content().doesNotContain("EMAIL");
  }

  @Test
  void checkTellsErrorsFromWarningsByItsExitCode() throws Exception {
    assertThat(run("check", "--strict").code()).isZero();
    sql.run("ALTER TABLE people ADD CHECK (ssn <> '')");
    assertThat(run("check").code()).isZero();
    assertThat(run("check", "--strict").code()).isEqualTo(ExitCode.WARNINGS.code);
    sql.run("INSERT INTO people VALUES (2, '307-51-200')");
    assertThat(run("check").code()).isEqualTo(ExitCode.DATA.code);
    assertThat(json(run("check", "--json")).get("errors").getAsInt()).isEqualTo(1);
    assertThat(run("check", "--depth", "catalog").code()).isZero();
  }

  @Test
  void aMistypedH2PathDoesNotBecomeADatabase() {
    Path missing = policy.resolveSibling("shpo");
    assertThat(shell.run("status", "--url", "jdbc:h2:" + missing).code())
        .isEqualTo(ExitCode.DATABASE.code);
    assertThat(policy.getParent()).isDirectoryNotContaining("glob:**shpo*");
  }

  @Test
  void aTypoInThePolicyDecryptsNothing() throws Exception {
    assertThat(run("migrate", "--yes").code()).isZero();
    List<String> stored = sql.strings(STORED);
    Files.writeString(policy, Files.readString(policy).replace("people.ssn", "poeple.ssn"));
    Outcome outcome = run("migrate", "--yes");
    assertThat(outcome.code()).isEqualTo(ExitCode.DATA.code);
    assertThat(outcome.err()).contains("poeple.ssn", "no such table");
    assertThat(sql.strings(STORED)).isEqualTo(stored);
  }
}
