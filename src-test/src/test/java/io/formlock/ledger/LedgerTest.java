package io.formlock.ledger;

import static io.formlock.jdbc.engine.ConnectionCatalog.dependencies;
import static io.formlock.ledger.Client.KEYRING;
import static io.formlock.ledger.Client.PEOPLE;
import static io.formlock.ledger.Client.SSN;
import static io.formlock.ledger.Client.formlock;
import static io.formlock.ledger.Client.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.jdbc.engine.ConnectionCatalog;
import io.formlock.jdbc.ledger.Leases;
import io.formlock.jdbc.ledger.LedgerClient;
import io.formlock.jdbc.ledger.Ticker;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.keys.Keyring;
import io.formlock.keys.KeyringFile;
import io.formlock.keys.MasterKey;
import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LedgerTest {
  private static final String ROW = "INSERT INTO people VALUES (1, '111-11-1111')";
  private static final String ENTRIES = "SELECT state FROM formlock_ledger";
  private static final String DIGITS = "ssn: {format: digits, columns: [people.ssn]}";

  private static void assertRefused(ThrowingCallable call, String... words) {
    assertThatThrownBy(call)
        .hasMessageContainingAll(words)
        .hasFieldOrPropertyWithValue("SQLState", "0A000");
  }

  @ParameterizedTest
  @EnumSource
  void enrolsAnEmptyColumnOnItsFirstWriteAndNotBefore(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN)) {
      database.execute(PEOPLE);
      client.read("people");
      assertThat(client.catalog.relation(words("formlock_ledger"))).isEmpty();
      try (Client early = new Client(database, SSN)) {
        early.read("people");
        client.write("people", ROW);
        early.read("people");
      }
      assertThat(database.query(ENTRIES)).containsExactly(List.of("encrypted"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void refusesPlaintextAndChangesNothing(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN)) {
      database.execute(PEOPLE, ROW);
      assertRefused(() -> client.read("people"), "no entry", "formlock migrate");
      assertRefused(() -> client.write("people"), "no entry", "formlock migrate");
      assertThat(client.catalog.relation(words("formlock_ledger"))).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MARIADB"})
  void refusesWhateverDisagreesWithAnEntry(Engine engine) throws SQLException {
    String both = "ssn: {format: us-ssn, columns: [people.ssn, spare.ssn]}";
    try (TestDatabase database = engine.create();
        Client client = new Client(database, both);
        Client changed = new Client(database, both.replace("us-ssn", "digits"));
        Client dropped = new Client(database, "other: {format: text, columns: [spare.ssn]}");
        Client stranger = new Client(database.connect(), formlock(both, Keyring.generate()))) {
      database.execute(PEOPLE, PEOPLE.replace("people", "spare"));
      client.write("people", ROW);
      assertRefused(() -> changed.read("people"), "another format or key");
      assertRefused(() -> changed.write("spare"), "another format or key");
      assertRefused(() -> stranger.read("people"), "another keyring");
      assertRefused(() -> stranger.write("spare"), "another keyring");
      assertThat(dropped.reaches("people")).isTrue();
      assertRefused(() -> dropped.read("people"), "the policy does not list it");
      assertThat(database.query(ENTRIES)).hasSize(1);

      database.execute(
          "UPDATE formlock_ledger SET definition = REPLACE(definition, 'us-ssn', 'digits')");
      changed.catalog.lookAgain();
      assertRefused(() -> changed.read("people"), "fails its MAC");
    }
  }

  @Test
  void tellsApartTwoCopiesOfAKeyringThatWereRotatedSeparately(@TempDir Path folder)
      throws SQLException {
    String second = "ssn: {format: us-ssn, key: 2, columns: [people.ssn]}";
    try (TestDatabase database = Engine.H2.create();
        Client one =
            new Client(database.connect(), formlock(second, rotated(folder.resolve("a"))));
        Client other =
            new Client(database.connect(), formlock(second, rotated(folder.resolve("b"))))) {
      database.execute(PEOPLE);
      one.write("people", ROW);
      assertRefused(() -> other.read("people"), "this copy of the keyring lacks");
    }
  }

  private static Keyring rotated(Path copy) {
    MasterKey master = MasterKey.passphrase("a passphrase for this test");
    KeyringFile.create(copy, master, KEYRING);
    return KeyringFile.rotate(copy, master);
  }

  @ParameterizedTest
  @EnumSource
  void anEnrolmentInsideATransactionNeitherCommitsItNorOutlivesIt(Engine engine)
      throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN);
        Client other = new Client(database, SSN)) {
      database.execute(PEOPLE, "CREATE TABLE leads (id INT)");
      client.begin();
      client.write("leads", "INSERT INTO leads VALUES (1)");
      client.write("people", ROW);
      client.rollback();
      assertThat(database.query("SELECT * FROM leads")).isEmpty();
      database.execute(ROW);
      assertRefused(() -> other.read("people"), "no entry");
      assertRefused(() -> client.read("people"), "no entry");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSavepointSurvivesTheFirstEnrolment(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN)) {
      database.execute(PEOPLE);
      client.begin();
      client.catalog.ledger().events().beforeTransactionControl();
      Savepoint start = client.connection.setSavepoint();
      client.write("people", ROW);
      client.catalog.ledger().events().beforeTransactionControl();
      client.connection.rollback(start);
      client.write("people", ROW);
      client.connection.commit();
      assertThat(database.query(ENTRIES)).hasSize(1);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL_DRIVER"})
  void itsQueriesBeginNoTransaction(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN)) {
      database.execute(PEOPLE);
      client.begin();
      client.write("people");
      client.catalog.lookAgain();
      client.read("people");
      client.sql.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
      database.execute(ROW);
      assertThat(client.sql.strings("SELECT ssn FROM people")).hasSize(1);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aPlanInItsLeaseCostsNoQueryOnAnyConnection(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create()) {
      database.execute(PEOPLE);
      var formlock = formlock(SSN, KEYRING);
      try (Client one = new Client(DriverManager.getConnection(database.tappedUrl()), formlock);
          Client two = new Client(DriverManager.getConnection(database.tappedUrl()), formlock)) {
        one.write("people", ROW);
        Planned<List<ProtectedColumn>> plan = one.plan("people");
        int quiet = 0;
        for (int i = 0; i < 100; i++) {
          ConnectionCatalog borrowed = ConnectionCatalog.of(two.connection, formlock);
          database.traffic();
          assertThat(borrowed.isCurrent(plan)).isTrue();
          borrowed.ledger().guard().admit(dependencies(plan), plan.value(), plan.value());
          borrowed.ledger().guard().confirm(dependencies(plan));
          quiet += database.traffic().isEmpty() ? 1 : 0;
        }
        assertThat(quiet).isGreaterThan(80);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MARIADB"})
  void aTruncatedColumnTakesAChangedPolicy(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Client before = new Client(database, SSN);
        Client after = new Client(database, DIGITS)) {
      database.execute(PEOPLE);
      before.write("people", ROW);
      database.execute("TRUNCATE TABLE people");
      after.write("people", ROW);
      assertRefused(() -> before.write("people"), "another format or key");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MARIADB"})
  void aNewTableDoesNotInheritADroppedOnesEntry(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN)) {
      database.execute(PEOPLE);
      client.write("people", ROW);
      if (engine == Engine.POSTGRESQL) { // the only one that notices another client's drop
        database.execute("DROP TABLE people");
      } else {
        client.catalog.plan(
            () ->
                client.catalog.mayReach(words("drop people"), List.of())
                    ? client.plan("people")
                    : 0);
        client.sql.run("DROP TABLE people");
        client.catalog.ledger().events().schemaChanged();
      }
      database.execute(PEOPLE, ROW);
      client.catalog.lookAgain();
      assertRefused(() -> client.read("people"), "dropped and created again");
      database.execute("DELETE FROM people");
      try (Client fresh = new Client(database.connect(), formlock(DIGITS, Keyring.generate()))) {
        fresh.write("people", ROW);
        fresh.read("people");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          H2         | INT                        | format: us-ssn                 | cannot hold
          H2         | SMALLINT                   | format: integer                | cannot hold
          H2         | DECIMAL(5,2)               | format: decimal, min: 0, max: 1000 | cannot hold
          H2         | DECIMAL(9,1)               | format: decimal, min: 0, max: 1000 | cannot hold
          H2         | VARCHAR(9)                 | format: date                   | cannot hold
          H2         | CHAR(9)                    | regex: '[a-z ]{9}'             | trailing spaces
          H2         | VARCHAR(11) DEFAULT 'none' | format: text                   | has a default
          H2         | INT AUTO_INCREMENT         | format: integer                | identity
          H2         | INT AS (id + 1)            | format: integer                | generated
          H2         | VARCHAR_IGNORECASE UNIQUE  | regex: '[A-Za-z]{9}'           | binary collation
          H2         | VARCHAR UNIQUE             | format: us-ssn, randomized: true | randomized
          POSTGRESQL | SERIAL                     | format: integer                | has a default
          POSTGRESQL | TIMESTAMPTZ                | format: timestamp              | cannot hold
          POSTGRESQL | TIMESTAMP(3)               | format: timestamp              | cannot hold
          POSTGRESQL | TIMESTAMP                  | format: date                   | cannot hold
          MARIADB    | DATETIME                   | format: timestamp, scale: 3    | cannot hold
          MARIADB    | INT UNSIGNED               | format: integer                | cannot hold
          MARIADB    | ENUM('a', 'b')             | format: text                   | cannot hold
          MARIADB    | VARCHAR(20) UNIQUE         | format: text                   | binary collation
          """)
  void refusesAColumnThatWouldSpoilCiphertext(
      Engine engine, String type, String options, String reason) throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, "f: {" + options + ", columns: [t.c]}")) {
      database.execute("CREATE TABLE t (id INT, c " + type + ")");
      assertRefused(() -> client.write("t"), reason);
    }
  }

  @Test
  void aLooseKeyIsRefusedOnlyWhereCiphertextsCanCollide() throws SQLException {
    String fields =
        "e: {format: email, columns: [t.email]}, s: {format: us-ssn, columns: [t.ssn]},"
            + " n: {format: text, columns: [t.name, parent.name, child.name]}";
    try (TestDatabase database = Engine.MARIADB.create();
        Client client = new Client(database, fields)) {
      database.execute(
          "CREATE TABLE t (email VARCHAR(80) UNIQUE, ssn CHAR(11) UNIQUE, name VARCHAR(9), KEY (name))",
          "CREATE TABLE parent (name VARCHAR(9), KEY (name))",
          "CREATE TABLE child (name VARCHAR(9), FOREIGN KEY (name) REFERENCES parent (name))");
      client.write("t");
      assertRefused(() -> client.write("parent"), "referenced");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MARIADB"})
  void aMisspeltNameStopsWritesButNotReads(Engine engine) throws SQLException {
    String column = "ssn: {format: us-ssn, columns: [people.snn]}";
    try (TestDatabase database = engine.create();
        Client badColumn = new Client(database, column);
        Client badTable = new Client(database, SSN.replace("people", "peeple"));
        Connection seeding = database.connect()) {
      database.execute(PEOPLE, "CREATE TABLE leads (id INT)");
      badColumn.read("people");
      assertRefused(() -> badColumn.write("people"), "people.snn", "no such column");
      assertThat(badTable.reaches("people")).isFalse();
      assertThat(badTable.catalog.mayReach(words("insert into people"), List.of())).isTrue();
      assertThat(badTable.catalog.mayReach(words("insert into leads"), List.of())).isFalse();
      assertRefused(() -> badTable.write("people"), "peeple.ssn", "no such table");
      ConnectionCatalog partial =
          new ConnectionCatalog(
              LedgerClient.open(
                  seeding, new Leases(Ticker.SYSTEM), formlock(column, KEYRING), true, false));
      partial.checkWrite(badColumn.relation("people"), List.of("id"));
    }
  }

  @Test
  void aRoleWithFewRightsIsToldWhatToAskForAndKeepsItsTransaction() throws SQLException {
    try (TestDatabase database = Engine.POSTGRESQL.create()) {
      database.execute(PEOPLE);
      Connection limited = database.connect();
      limited.createStatement().execute("SET ROLE pg_read_all_data");
      try (Client client = new Client(limited, formlock(SSN, KEYRING))) {
        client.read("people");
        client.begin();
        client.sql.run("SELECT 1");
        assertRefused(() -> client.write("people"), "CREATE TABLE IF NOT EXISTS", "GRANT");
        assertThat(client.sql.strings("SELECT 1")).containsExactly("1");
        client.rollback();
        database.execute(ROW, "ALTER TABLE people ENABLE ROW LEVEL SECURITY");
        assertRefused(() -> client.write("people"), "row security");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aReadOnlyConnectionReadsAnEmptyColumnWithoutEnrolling(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN)) {
      database.execute(PEOPLE, "INSERT INTO people VALUES (1, NULL), (2, '')");
      client.sql.run(
          engine == Engine.MARIADB
              ? "SET SESSION TRANSACTION READ ONLY"
              : "SET default_transaction_read_only = on");
      client.read("people");
      client.begin();
      client.read("people");
      assertThat(client.catalog.relation(words("formlock_ledger"))).isEmpty();
    }
  }
}
