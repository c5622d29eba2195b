package io.formlock.migrate;

import static io.formlock.migrate.Estate.NOTHING;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.formlock.operations.migrate.BadValues;
import io.formlock.operations.migrate.BadValuesException;
import io.formlock.operations.migrate.Migration;
import io.formlock.operations.migrate.MigrationOptions;
import io.formlock.operations.migrate.Progress;
import io.formlock.operations.migrate.Step;
import io.formlock.policy.ColumnName;
import io.formlock.testing.Engine;
import io.formlock.testing.Programs;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestUser;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MigrationTest {
  private static final String SSN = "ssn: {format: us-ssn, columns: [people.ssn]}";
  private static final String PEOPLE = "CREATE TABLE people (id INT PRIMARY KEY, ssn VARCHAR(20))";
  private static final String ROWS =
      "INSERT INTO people VALUES (1, '219-44-1001'), (2, '307-51-2002'), (3, NULL)";

  private static boolean hasInnoDb(Engine engine) {
    return engine == Engine.MARIADB || engine == Engine.MYSQL_DRIVER;
  }

  private static String values(int count, String row) {
    return IntStream.range(0, count).mapToObj(row::formatted).collect(joining(", "));
  }

  /** Every code is taken, so each ciphertext is some other row's plaintext. */
  @ParameterizedTest
  @MethodSource(Server.ALL)
  @Execution(CONCURRENT)
  void encryptsRotatesAndDecryptsKeysOfEveryKind(Server server) throws Exception {
    String fields =
        """
        code: {format: integer, min: 0, max: 299, key: K,
          columns: [people.code, people.boss, visits.code]},
        ssn: {format: us-ssn, pass: [N/A], key: K, columns: [people.ssn, notes.ssn]},
        name: {format: text, key: K, columns: [notes.name]},
        born: {format: date, key: K, columns: [notes.born]},
        pay: {format: decimal, min: 0, max: 9999, key: K, columns: [notes.pay]},
        seen: {format: timestamp, key: K, columns: [notes.seen]}
        """;
    List<String> tables = List.of("people", "visits", "notes");
    String identity =
        hasInnoDb(server.engine()) ? "AUTO_INCREMENT" : "GENERATED ALWAYS AS IDENTITY";
    try (Estate estate =
        new Estate(
            server,
            NOTHING,
            "CREATE TABLE people (code INT PRIMARY KEY, ssn CHAR(12) NOT NULL UNIQUE, boss INT,"
                + " FOREIGN KEY (boss) REFERENCES people (code) ON DELETE CASCADE)",
            "CREATE TABLE visits (n INT %s UNIQUE, code INT, slot INT, twice INT GENERATED ALWAYS AS (slot * 2) %s,"
                    .formatted(identity, server.engine() == Engine.H2 ? "" : "STORED")
                + " PRIMARY KEY (code, slot),"
                + " FOREIGN KEY (code) REFERENCES people (code) ON DELETE CASCADE ON UPDATE CASCADE)",
            "CREATE TABLE notes (ssn VARCHAR(11), name TEXT, born DATE, pay DECIMAL(8,2), seen %s(6))"
                .formatted(hasInnoDb(server.engine()) ? "DATETIME" : "TIMESTAMP"),
            "CREATE TABLE unprotected (n INT, FOREIGN KEY (n) REFERENCES visits (n) ON DELETE CASCADE)",
            "INSERT INTO people VALUES " + values(300, "(%1$d, '219-44-1%1$03d', 0)"),
            "INSERT INTO visits (code, slot) VALUES " + values(300, "(%1$d, 1), (%1$d, 2)"),
            "INSERT INTO unprotected VALUES (5)",
            "INSERT INTO notes VALUES "
                + values(
                    2,
                    "('307-51-2002', 'José O''Dell ', '1984-02-29', 12.5, '2020-03-29 01:30:00.123456')")
                + ", ('N/A', '', NULL, NULL, NULL), (NULL, '山田 😀', '1600-01-01', 0, '1999-12-31 00:00:00.000001')")) {
      List<List<List<String>>> plain = new ArrayList<>();
      for (String table : tables) {
        plain.add(estate.stored(table));
      }
      List<List<String>> before = plain.get(0);
      for (String key : List.of("key: 1", "key: 2")) {
        estate.protect(fields.replace("key: K", key));
        Migration.Result result = estate.migrate();
        assertThat(result.rows()).isEqualTo(904);
        assertThat(result.steps())
            .hasSize(9)
            .extracting(Step::action)
            .containsOnly(key.endsWith("1") ? Step.Action.ENCRYPT : Step.Action.REENCRYPT);
        assertThat(estate.stored("people")).doesNotContainAnyElementsOf(before);
        before = estate.stored("people");
        for (int i = 0; i < tables.size(); i++) {
          assertThat(estate.seen(tables.get(i))).isEqualTo(plain.get(i));
        }
        assertThat(estate.migrate().steps()).isEmpty();
        assertThat(estate.stored("people")).isEqualTo(before);
      }
      estate.protect(NOTHING);
      assertThat(estate.migrate().steps())
          .extracting(Step::action)
          .containsOnly(Step.Action.DECRYPT);
      for (int i = 0; i < tables.size(); i++) {
        assertThat(estate.stored(tables.get(i))).isEqualTo(plain.get(i));
      }
      assertThat(estate.stored("unprotected")).hasSize(1);
      assertThat(estate.stored("formlock_ledger")).isEmpty();
      assertThatThrownBy(() -> estate.database.execute("INSERT INTO unprotected VALUES (-1)"))
          .isInstanceOf(SQLException.class);
    }
  }

  /** Every code is taken, so an update in place would collide. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE UNIQUE INDEX ON t ((code + 1))",
        "CREATE UNIQUE INDEX ON t (kind) WHERE code = 7",
        "ALTER TABLE t ADD twice INT GENERATED ALWAYS AS (code * 2) STORED UNIQUE",
        "ALTER TABLE t ADD EXCLUDE (code WITH =)"
      })
  @Execution(CONCURRENT)
  void postgresKeysThatDependOnAColumnIndirectlySurvive(String key) throws Exception {
    try (Estate estate =
        new Estate(
            Engine.POSTGRESQL,
            "code: {format: integer, min: 0, max: 299, columns: [t.code]}",
            "CREATE TABLE t (id INT PRIMARY KEY, code INT, kind INT)",
            "INSERT INTO t VALUES " + values(300, "(%1$d, %1$d, 0)"),
            key)) {
      assertThat(estate.migrate().rows()).isEqualTo(300);
      assertThat(estate.seen("t")).hasSize(300).allMatch(row -> row.get(0).equals(row.get(1)));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  @Execution(CONCURRENT)
  void sendsNoPlaintextWhenItRotates(Engine engine) throws Exception {
    try (Estate estate = new Estate(engine, SSN, PEOPLE);
        Connection application = estate.application()) {
      application.createStatement().execute(ROWS);
      estate.protect(SSN.replace("format", "key: 2, format"));
      assertThat(estate.migrate().rows()).isEqualTo(3);
      assertThat(estate.database.traffic()).contains("formlock_row").doesNotContain("219-44-1001");
    }
  }

  @ParameterizedTest
  @MethodSource(Server.WITH_INNODB)
  @Execution(CONCURRENT)
  void leavesTriggersTimestampsAndOddRowsAsTheyWere(Server server) throws Exception {
    String triggers =
        "SELECT TRIGGER_NAME, ACTION_ORDER, ACTION_STATEMENT, SQL_MODE, DEFINER, COLLATION_CONNECTION"
            + " FROM information_schema.TRIGGERS WHERE TRIGGER_SCHEMA = DATABASE() ORDER BY 1";
    String others =
        "SELECT id, CAST(touched AS CHAR), CAST(never AS CHAR), hidden, weight FROM people";
    try (Estate estate =
        new Estate(
            server,
            SSN,
            "SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO,ANSI_QUOTES'",
            "CREATE TABLE people (id INT AUTO_INCREMENT PRIMARY KEY, ssn VARCHAR(11), never DATE,"
                + " touched TIMESTAMP ON UPDATE CURRENT_TIMESTAMP, hidden INT INVISIBLE, weight FLOAT)",
            "CREATE TABLE audit (what TEXT)",
            "INSERT INTO people (id, ssn, never, touched, hidden, weight)"
                + " VALUES (0, '219-44-1001', '0000-00-00', '2001-01-01', 7, 1.2345678)",
            "CREATE TRIGGER b AFTER INSERT ON people FOR EACH ROW INSERT INTO \"audit\" VALUES ('it''s \\\\ b')",
            "CREATE TRIGGER a AFTER INSERT ON people FOR EACH ROW PRECEDES b"
                + " BEGIN INSERT INTO audit VALUES ('a'); END",
            "SET collation_connection = utf8mb4_bin",
            "CREATE TRIGGER c BEFORE DELETE ON people FOR EACH ROW SIGNAL SQLSTATE '45000'")) {
      List<List<String>> triggersBefore = estate.database.query(triggers);
      List<List<String>> othersBefore = estate.database.query(others);
      estate.migrate();
      assertThat(estate.database.query(triggers)).isEqualTo(triggersBefore);
      assertThat(estate.database.query(others)).isEqualTo(othersBefore);
      assertThat(estate.stored("audit")).isEmpty();
      estate.database.execute("INSERT INTO people (id) VALUES (1)");
      assertThat(estate.database.query("SELECT * FROM audit"))
          .containsExactly(List.of("a"), List.of("it's \\ b"));
    }
  }

  @Test
  @Execution(CONCURRENT)
  void takesInPostgresPartitionsChildrenTriggersAndMaterializedViews() throws Exception {
    String fields =
        "ssn: {format: us-ssn, columns: [people.ssn, cards.ssn, staff.ssn]},"
            + " id: {format: uuid, columns: [staff.id]}, ip: {format: ipv4, columns: [staff.ip]}";
    String rules =
        "SELECT conname, pg_get_constraintdef(oid), obj_description(oid) FROM pg_constraint"
            + " WHERE contype = 'f' AND conparentid = 0"
            + " UNION ALL SELECT tgname, tgenabled::text, NULL FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1, 2";
    try (Estate estate =
        new Estate(
            Engine.POSTGRESQL,
            fields,
            "CREATE DOMAIN tax_id AS CHAR(11)",
            "CREATE TABLE people (ssn tax_id PRIMARY KEY) PARTITION BY HASH (ssn)",
            "CREATE TABLE even PARTITION OF people FOR VALUES WITH (MODULUS 2, REMAINDER 0)",
            "CREATE TABLE odd PARTITION OF people FOR VALUES WITH (MODULUS 2, REMAINDER 1)",
            "CREATE TABLE cards (ssn tax_id CONSTRAINT holder REFERENCES people ON DELETE CASCADE DEFERRABLE)",
            "COMMENT ON CONSTRAINT holder ON cards IS 'who''s card?'",
            "CREATE TABLE staff (ssn TEXT, id UUID, ip INET)",
            "CREATE TABLE chiefs (title TEXT) INHERITS (staff)",
            "INSERT INTO people VALUES " + values(20, "('219-44-10%02d')"),
            "INSERT INTO cards TABLE people",
            "INSERT INTO staff VALUES ('307-51-2002', gen_random_uuid(), '10.0.0.1')",
            "INSERT INTO chiefs VALUES ('455-62-3003', NULL, NULL, 'head')",
            "CREATE MATERIALIZED VIEW copies AS TABLE people",
            "CREATE MATERIALIZED VIEW copies_of_copies AS TABLE copies",
            "CREATE FUNCTION no() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE division_by_zero; END'",
            "CREATE TRIGGER frozen BEFORE INSERT OR DELETE ON people FOR EACH ROW EXECUTE FUNCTION no()",
            "CREATE TRIGGER always AFTER DELETE ON cards EXECUTE FUNCTION no()",
            "ALTER TABLE cards ENABLE ALWAYS TRIGGER always",
            "CREATE RULE keep AS ON DELETE TO chiefs DO INSTEAD NOTHING")) {
      List<String> relations = List.of("people", "cards", "staff", "chiefs", "copies_of_copies");
      List<List<List<String>>> plain = new ArrayList<>();
      for (String relation : relations) {
        plain.add(estate.stored(relation));
      }
      List<List<String>> rulesBefore = estate.database.query(rules);
      estate.migrate();
      for (int i = 0; i < relations.size(); i++) {
        assertThat(estate.stored(relations.get(i))).doesNotContainAnyElementsOf(plain.get(i));
        assertThat(estate.seen(relations.get(i))).isEqualTo(plain.get(i));
      }
      assertThat(estate.database.query(rules)).isEqualTo(rulesBefore);
    }
  }

  @ParameterizedTest
  @MethodSource(Server.EACH)
  @Execution(CONCURRENT)
  void turnsTextIntoBytesAndBack(Server server) throws Exception {
    String fields =
        "pan: {format: card-number, max-length: 16, output: {bytes: 7}, columns: [t.pan]}";
    boolean postgres = server.engine() == Engine.POSTGRESQL;
    try (Estate estate =
        new Estate(
            server,
            fields,
            "CREATE TABLE t (pan " + (postgres ? "BYTEA" : "VARBINARY(16)") + ")",
            "INSERT INTO t VALUES ('4111111111111111'), (NULL)")) {
      List<List<String>> plain = estate.stored("t");
      estate.migrate();
      assertThat(estate.database.query("SELECT MAX(OCTET_LENGTH(pan)) FROM t"))
          .containsExactly(List.of("7"));
      assertThat(estate.seen("t").toString()).contains("4111111111111111");
      estate.protect(NOTHING);
      estate.migrate();
      assertThat(estate.stored("t")).isEqualTo(plain);
    }
  }

  @ParameterizedTest
  @MethodSource(Server.ALL)
  void findsBadValuesBeforeAnythingChanges(Server server) throws Exception {
    try (Estate estate =
        new Estate(
            server,
            SSN,
            PEOPLE,
            ROWS + ", (4, 'N/A'), (5, 'unknown'), (6, '455-62-300'), (7, 'N/A'), (8, '')")) {
      BadValues bad = estate.plan(migration -> migration.checkValues(Progress.NONE)).get(0);
      assertThat(bad.count()).isEqualTo(4);
      assertThat(bad.rows().toString()).isEqualToIgnoringCase("[id=4, id=5, id=6, id=7]");
      assertThat(bad.placeholders()).containsExactly("N/A", "unknown");
      assertThat(bad.toString()).contains("outside the format").doesNotContain("455");
      assertThatThrownBy(estate::migrate).isInstanceOf(BadValuesException.class);
      assertThatThrownBy(() -> estate.stored("formlock_ledger")).isInstanceOf(SQLException.class);
    }
  }

  @Test
  void bytesThatAreNotTextAreABadValue() throws Exception {
    try (Estate estate =
        new Estate(
            Engine.POSTGRESQL,
            "code: {regex: '[^a]{1,4}', output: {bytes: 12}, columns: [t.code]}",
            "CREATE TABLE t (code BYTEA)",
            "INSERT INTO t VALUES ('\\x42ff'), ('BC')")) {
      BadValues bad = estate.plan(migration -> migration.checkValues(Progress.NONE)).get(0);
      assertThat(bad.count()).isEqualTo(1);
      assertThat(bad.reasons()).containsExactly("the bytes are not UTF-8 text");
    }
  }

  @ParameterizedTest
  @MethodSource(Server.WITH_INNODB)
  void aZeroDateIsABadValueAndNotANull(Server server) throws Exception {
    try (Estate estate =
        new Estate(
            server,
            "born: {format: date, columns: [t.born]}",
            "SET sql_mode = ''",
            "CREATE TABLE t (born DATE PRIMARY KEY)",
            "INSERT INTO t VALUES ('0000-00-00'), ('2001-01-01')")) {
      BadValues bad = estate.plan(migration -> migration.checkValues(Progress.NONE)).get(0);
      assertThat(bad.count()).isEqualTo(1);
      assertThat(bad.rows()).isEmpty();
      assertThat(bad.toString()).contains("not a real date");
    }
  }

  @Test
  void aBadValueIsNotLocatedByAKeyThatIsComputedFromIt() throws Exception {
    try (Estate estate =
        new Estate(
            Engine.POSTGRESQL,
            SSN,
            "CREATE TABLE people (ssn TEXT, bare TEXT GENERATED ALWAYS AS (replace(ssn, '-', '')) STORED NOT NULL UNIQUE)",
            "INSERT INTO people VALUES ('455-62-300')")) {
      BadValues bad = estate.plan(migration -> migration.checkValues(Progress.NONE)).get(0);
      assertThat(bad.toString()).doesNotContain("455");
    }
  }

  /** The collation equates the two spellings, but not their ciphertexts. */
  @ParameterizedTest
  @MethodSource(Server.WITH_INNODB)
  @Execution(CONCURRENT)
  void rowsNeverLoseTheirParents(Server server) throws Exception {
    try (Estate estate =
        new Estate(
            server,
            "mail: {format: email, match: exact, columns: [people.mail, visits.mail]}",
            "CREATE TABLE people (mail VARCHAR(40), n INT, PRIMARY KEY (mail, n)) COLLATE utf8mb4_general_ci",
            "CREATE TABLE visits (mail VARCHAR(40), n INT, CONSTRAINT guest FOREIGN KEY (mail, n) REFERENCES people (mail, n)) COLLATE utf8mb4_general_ci",
            "INSERT INTO people VALUES ('jose.garcia@example.com', 1), ('jose.garcia@example.com', 2)",
            "SET foreign_key_checks = 0",
            "INSERT INTO visits VALUES ('josé.garcia@example.com', 1), ('orphan@example.com', 3), (NULL, 4)")) {
      List<List<String>> plain = estate.stored("visits");
      assertThatThrownBy(estate::migrate)
          .hasMessageContaining("guest would no longer hold for 1 of the rows");
      assertThat(estate.stored("visits")).isEqualTo(plain);
      estate.database.execute("UPDATE visits SET mail = 'jose.garcia@example.com' WHERE n = 1");
      assertThat(estate.migrate().rows()).isEqualTo(5);
    }
  }

  /** The child is in another database, which the user has no right to. */
  @ParameterizedTest
  @MethodSource(Server.WITH_INNODB)
  void aForeignKeyThatTheUserCannotSeeIsNeverBroken(Server server) throws Exception {
    try (Estate estate = new Estate(server, SSN, PEOPLE);
        TestDatabase elsewhere = server.create();
        TestUser user = new TestUser(estate.database).grant("ALL ON *")) {
      estate.database.execute(ROWS);
      assertThat(estate.obstaclesFor(user)).as("with no index").isEmpty();
      estate.database.execute(
          "DELETE FROM people",
          "CREATE INDEX by_ssn ON people (ssn, id)",
          "CREATE UNIQUE INDEX one_ssn ON people (ssn)");
      assertThat(estate.obstaclesFor(user)).as("with no values").isEmpty();
      estate.database.execute(ROWS);
      elsewhere.execute(
          "CREATE TABLE child (ssn VARCHAR(20), FOREIGN KEY (ssn) REFERENCES %s.people (ssn) ON DELETE CASCADE)"
              .formatted(estate.database.name()));
      user.grant("PROCESS ON *.*");
      assertThat(estate.obstaclesFor(user))
          .singleElement()
          .asString()
          .contains("GRANT REFERENCES ON *.*");
      for (String privilege : List.of("SELECT", "INSERT", "UPDATE", "REFERENCES")) {
        try (TestUser wider =
            new TestUser(estate.database).grant("ALL ON *", privilege + " ON *.*")) {
          assertThat(estate.obstaclesFor(wider))
              .as(privilege)
              .singleElement()
              .asString()
              .contains("child.ssn refers to");
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SELECT, `DB`.*, false",
    "TRIGGER, `DB`.other, false",
    "TRIGGER, `DB_other`.*, false",
    "TRIGGER, `DB`.people, true",
    "'TRIGGER, EVENT', `DB%`.*, true",
    "ALL, `DB`.*, true"
  })
  void mariaDbTriggersMustBeWithinTheUsersReach(String privilege, String scope, boolean enough)
      throws Exception {
    try (Estate estate = new Estate(Engine.MARIADB, SSN, PEOPLE, "CREATE TABLE other (n INT)")) {
      String name = estate.database.name();
      estate.database.execute(
          "CREATE ROLE " + name,
          "CREATE USER %s@localhost".formatted(name),
          "GRANT SELECT, INSERT, DELETE ON %1$s.people TO %1$s@localhost".formatted(name),
          "GRANT %s ON %s TO %s".formatted(privilege, scope.replace("DB", name), name),
          "GRANT %1$s TO %1$s@localhost".formatted(name),
          "SET DEFAULT ROLE %1$s FOR %1$s@localhost".formatted(name));
      String url = estate.database.url().replace("user=root", "user=" + name);
      try (Connection connection = DriverManager.getConnection(url)) {
        assertThat(Migration.plan(connection, estate.policy.formlock()).obstacles())
            .hasSize(enough ? 0 : 1)
            .allMatch(obstacle -> obstacle.toString().contains("TRIGGER privilege"));
      } finally {
        estate.database.execute("DROP USER " + name + "@localhost", "DROP ROLE " + name);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          H2 | t.sn  | CREATE TABLE t (ssn CHAR(11))                         | PUBLIC.T has no such column
          H2 | u.ssn | CREATE TABLE t (ssn CHAR(11))                         | no such table
          H2 | t.ssn | CREATE TABLE t (ssn INT)                              | cannot hold
          H2 | t.ssn | CREATE TABLE t (ssn CHAR(11) DEFAULT '000-00-0000')   | has a default
          H2 | t.ssn | CREATE TABLE t (ssn CHAR(11) UNIQUE, boss CHAR(11) REFERENCES t (ssn)) | one field
          MARIADB | t.ssn | CREATE TABLE t (ssn CHAR(11)) ENGINE=MyISAM          | InnoDB
          MYSQL   | t.ssn | CREATE TABLE t (ssn CHAR(11)) ENGINE=MyISAM          | InnoDB
          MARIADB | t.ssn | CREATE TABLE t (ssn CHAR(11)) WITH SYSTEM VERSIONING | history
          """)
  void namesWhatStandsInTheWay(Server server, String column, String schema, String words)
      throws Exception {
    try (Estate estate = new Estate(server, SSN.replace("people.ssn", column), schema)) {
      assertThat(estate.plan(Migration::obstacles).toString()).contains(words);
      assertThatThrownBy(estate::migrate).hasMessageContaining(words);
    }
  }

  @ParameterizedTest
  @MethodSource(Server.EACH)
  @Execution(CONCURRENT)
  void aRefusedRowLeavesEverythingAsItWasAndIsNotQuoted(Server server) throws Exception {
    try (Estate estate =
        new Estate(
            server,
            SSN,
            PEOPLE,
            ROWS,
            "ALTER TABLE people ADD CONSTRAINT known CHECK (ssn LIKE '219%' OR ssn LIKE '307%')")) {
      List<List<String>> plain = estate.stored("people");
      String ciphertext = estate.policy.formlock().field("ssn").encrypt("219-44-1001");
      assertThatThrownBy(estate::migrate)
          .hasMessageContaining("nothing was changed")
          .hasMessageNotContaining(ciphertext)
          .hasNoCause();
      assertThat(estate.stored("people")).isEqualTo(plain);
      assertThat(estate.stored("formlock_ledger")).isEmpty();
    }
  }

  @Test
  @Execution(CONCURRENT)
  void doesNotEncryptARenamedColumnTwice() throws Exception {
    try (Estate estate = new Estate(Engine.H2, SSN, PEOPLE)) {
      try (Connection application = estate.application()) {
        application.createStatement().execute(ROWS);
      }
      estate.database.execute("ALTER TABLE people RENAME COLUMN ssn TO tax_id");
      estate.protect(SSN.replace("people.ssn", "people.tax_id"));
      assertThatThrownBy(estate::migrate).hasMessageContaining("--encrypted");
      MigrationOptions renamed =
          new MigrationOptions(
              List.of(), List.of(ColumnName.parse("people.tax_id")), Duration.ofSeconds(9));
      assertThat(estate.plan(renamed, migration -> migration.run(Progress.NONE)).rows()).isZero();
      assertThat(estate.seen("people")).contains(List.of("1", "219-44-1001"));
      assertThat(estate.stored("formlock_ledger")).hasSize(1);
    }
  }

  @Test
  @Execution(CONCURRENT)
  void aDumpRestoredIntoAnotherDatabaseOpensWithTheSameKeyring(@TempDir Path folder)
      throws Exception {
    try (Estate estate = new Estate(Engine.POSTGRESQL, SSN, PEOPLE, ROWS);
        TestDatabase restored = Engine.POSTGRESQL.create()) {
      estate.migrate();
      String dump = folder.resolve("dump").toString();
      postgres("pg_dump", "-Fc", "-f", dump, estate.database.name());
      postgres("pg_restore", "-d", restored.name(), dump);
      try (Connection application = restored.connect(estate.policy)) {
        assertThat(
                TestDatabase.query(application, "SELECT id FROM people WHERE ssn = '307-51-2002'"))
            .containsExactly(List.of("2"));
      }
      try (Connection connection = restored.connect()) {
        assertThat(Migration.plan(connection, estate.policy.formlock()).steps()).isEmpty();
      }
    }
  }

  private static void postgres(String program, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(Programs.require(program).toString()));
    command.addAll(
        List.of("-h", "127.0.0.1", "-U", "postgres", "-p", "" + Engine.POSTGRESQL.port()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes());
    assertThat(process.waitFor()).as(output).isZero();
  }
}
