package io.formlock.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.formlock.jdbc.FormlockConnection;
import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** New connections of a running application outlive whatever happens to its two files. */
class BadEditTest {
  private static final String FIRST_FIELD = "fields:\n  name: {format: text}\n";
  private static final String YAML =
      FIRST_FIELD + "  ssn: {format: us-ssn, columns: [people.ssn]}\n";
  private static final String SSN = "219-44-1001";
  private static final String TABLE = "CREATE TABLE people (ssn CHAR(11))";

  private final TestPolicy policy = TestPolicy.of(YAML);
  private final String stored = policy.formlock().field("ssn").encrypt(SSN);

  private interface Damage {
    void to(Path file) throws Exception;
  }

  @ParameterizedTest
  @EnumSource
  void filesThatDoNotOpenAreReportedOnceAndTakenUpWhenMended(Engine engine) throws Exception {
    List<Damage> damages =
        List.of(
            file -> Files.writeString(file, Files.readString(file).replace("form", "from")),
            file -> Files.writeString(file, Files.readString(file).substring(0, 50)),
            file -> Files.writeString(file, ""),
            file -> Files.write(file, new byte[] {-1, -2}),
            Files::delete);
    List<String> logged = new CopyOnWriteArrayList<>();
    Logger logger = Logger.getLogger("io.formlock.Formlock");
    logger.setFilter(line -> !logged.add(line.getMessage()));
    try (TestDatabase database = engine.create()) {
      database.execute(TABLE);
      String url = database.protectedUrl(policy);
      for (Path file : List.of(policy.path(), policy.path().resolveSibling("formlock.keyring"))) {
        byte[] good = Files.readAllBytes(file);
        for (Damage damage : damages) {
          logged.clear();
          damage.to(file);
          assertThat(use(url)).singleElement().asString().contains("last good", file.toString());
          assertThat(use(url)).hasSize(1);
          assertThat(logged).filteredOn(line -> line.contains(file.toString())).hasSize(1);
          Files.write(file, good);
          assertThat(use(url)).isEmpty();
        }
      }
      assertThat(database.query("SELECT ssn FROM people")).containsOnly(List.of(stored));
    } finally {
      logger.setFilter(null);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aValidEditThatTheLedgerContradictsWaitsForItsMigration(Engine engine) throws Exception {
    try (TestDatabase database = engine.create()) {
      database.execute(TABLE);
      use(database.protectedUrl(policy));
      for (String edit : List.of(FIRST_FIELD, YAML.replace("us-ssn", "digits"))) {
        policy.rewrite(edit);
        use(database.protectedUrl(policy));
        use(database.protectedUrl(policy)); // The first must leave no plan that misleads it.
      }
      assertThat(database.query("SELECT ssn FROM people")).hasSize(5).containsOnly(List.of(stored));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aMisspeltNameStopsNothingAndIsReported(Engine engine) throws Exception {
    try (TestDatabase database = engine.create()) {
      database.execute(TABLE, "CREATE TABLE pets (name VARCHAR(20))");
      String url = database.protectedUrl(policy);
      use(url);
      for (String typo :
          List.of("people.snn", "peple.ssn", "people.ssn, people.phon", "people.ssn, pats.name")) {
        policy.rewrite(YAML.replace("people.ssn", typo));
        assertThat(use(url))
            .singleElement()
            .asString()
            .contains(typo.replace("people.ssn, ", "") + ", which does not exist");
        try (Connection db = DriverManager.getConnection(url)) {
          db.createStatement().execute("INSERT INTO pets VALUES ('Rex')");
          FormlockConnection health = db.unwrap(FormlockConnection.class);
          assertThat(health.problems()).containsExactly(health.reloadProblem().orElseThrow());
        }
      }
      policy.rewrite(YAML);
      assertThat(use(url)).isEmpty();
      assertThat(database.query("SELECT ssn FROM people")).hasSize(6).containsOnly(List.of(stored));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aColumnThatAnEditDropsIsProtectedBeforeItsFirstValue(Engine engine) throws Exception {
    try (TestDatabase database = engine.create();
        Connection older = database.connect(policy)) {
      database.execute(TABLE);
      policy.rewrite(FIRST_FIELD);
      assertThat(TestDatabase.query(older, "SELECT ssn FROM people")).isEmpty();
      assertThat(use(database.protectedUrl(policy)))
          .singleElement()
          .asString()
          .contains("no longer lists people.ssn");
      older.createStatement().execute("INSERT INTO people VALUES ('" + SSN + "')");
      assertThat(database.query("SELECT ssn FROM people")).hasSize(2).containsOnly(List.of(stored));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aColumnOfPlaintextIsFreeOnceItsListingIsTakenBack(Engine engine) throws Exception {
    try (TestDatabase database = engine.create()) {
      database.execute(TABLE, "INSERT INTO people VALUES ('" + SSN + "')");
      assertThatExceptionOfType(SQLException.class)
          .isThrownBy(() -> use(database.protectedUrl(policy)))
          .withMessageContaining("no entry in the ledger");
      policy.rewrite(FIRST_FIELD);
      assertThat(use(database.protectedUrl(policy))).isEmpty();
      assertThat(database.query("SELECT ssn FROM people")).hasSize(2).containsOnly(List.of(SSN));
    }
  }

  @Test
  void theLastGoodPolicyWritesNothingOnceTheLedgerNamesAnother() throws Exception {
    TestPolicy next = new TestPolicy(policy.path().resolveSibling("next.yaml"));
    next.rewrite(YAML.replace("us-ssn", "us-ssn, label: other"));
    try (TestDatabase database = Engine.H2.create()) {
      database.execute(TABLE);
      use(database.protectedUrl(next));
      policy.rewrite("");
      assertThatExceptionOfType(SQLException.class)
          .isThrownBy(() -> use(database.protectedUrl(policy)))
          .withMessageContaining("another format or key");
      assertThat(database.query("SELECT ssn FROM people")).hasSize(1);
    }
  }

  @Test
  void aPolicyMayVanishFromTheClassPath() throws Exception {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    URL folder = policy.path().getParent().toUri().toURL();
    try (TestDatabase database = Engine.H2.create();
        URLClassLoader loader = new URLClassLoader(new URL[] {folder}, null)) {
      database.execute(TABLE);
      thread.setContextClassLoader(loader);
      String url =
          database.protectedUrl(policy).replace("=" + policy.path(), "=classpath:formlock.yaml");
      assertThat(use(url)).isEmpty();
      Files.delete(policy.path());
      assertThat(use(url)).singleElement().asString().contains("no such file");
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  @Test
  void aFirstStartWithABadPolicyFails() throws Exception {
    TestPolicy bad = new TestPolicy(policy.path().resolveSibling("bad.yaml"));
    bad.rewrite(YAML.replace("fields", "feilds"));
    assertThatExceptionOfType(SQLException.class)
        .isThrownBy(() -> use("jdbc:formlock:h2:mem:;formlock.policy=" + bad.path()))
        .matches(e -> e.getSQLState().equals("08001"));
  }

  /** Writes and reads on a new connection, and gives its problems. */
  private static List<String> use(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("INSERT INTO people VALUES ('" + SSN + "')");
      assertThat(TestDatabase.query(connection, "SELECT ssn FROM people"))
          .containsOnly(List.of(SSN));
      return connection.unwrap(FormlockConnection.class).problems();
    }
  }
}
