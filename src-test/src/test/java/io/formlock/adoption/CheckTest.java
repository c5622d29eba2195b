package io.formlock.adoption;

import static io.formlock.adoption.ScanTest.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.formlock.Formlock;
import io.formlock.keys.Keyring;
import io.formlock.operations.check.Check;
import io.formlock.operations.check.Finding;
import io.formlock.operations.migrate.Migration;
import io.formlock.operations.migrate.Progress;
import io.formlock.policy.Policy;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Execution(CONCURRENT)
class CheckTest {
  private static final String TABLE =
      "CREATE TABLE t (id INT PRIMARY KEY, secret VARCHAR(11), other INT)";
  private static final String ROWS =
      "INSERT INTO t" + rows(30, "%1$d, '219-44-10%1$02d', 0"::formatted);

  private final Keyring keyring = Keyring.generate();

  private Formlock protecting(String format) {
    return Formlock.of(
        Policy.parse("fields: {f: {" + format + ", columns: [t.secret]}}", "test"), keyring);
  }

  private List<Finding> check(TestDatabase database, String format) throws SQLException {
    return check(database, format, Check.Depth.VALUES);
  }

  private List<Finding> check(TestDatabase database, String format, Check.Depth depth)
      throws SQLException {
    try (Connection connection = database.connect()) {
      return Check.run(connection, protecting(format), depth, Progress.NONE).findings();
    }
  }

  @ParameterizedTest
  @MethodSource(Server.ALL)
  void countsAndLocatesBadValuesBeforeAMigrationAndAfter(Server server) throws Exception {
    try (TestDatabase database = server.create()) {
      database.execute(TABLE, ROWS);
      assertThat(check(database, "format: us-ssn")).isEmpty();
      String spoil = "INSERT INTO t VALUES (71, 'N/A', 0), (72, '455-62-300', 0)";
      database.execute(spoil);
      assertThat(check(database, "format: us-ssn").toString())
          .containsIgnoringCase("has 2 bad values, as at id=71; id=72")
          .contains("pass: ['N/A']")
          .doesNotContain("455", "index");
      assertOnly(
          check(database, "format: us-ssn, pass: [N/A]", Check.Depth.SAMPLE),
          "ERROR VALUES",
          "1 of 32");

      database.execute("DELETE FROM t WHERE id > 70");
      try (Connection connection = database.connect()) {
        Migration.plan(connection, protecting("format: us-ssn")).run(Progress.NONE);
      }
      assertThat(check(database, "format: us-ssn")).isEmpty();
      database.execute(spoil);
      assertThat(check(database, "format: us-ssn").toString())
          .containsIgnoringCase("has 2 bad values, as at id=71; id=72")
          .doesNotContain("455");
      assertOnly(check(database, "format: us-ssn", Check.Depth.SAMPLE), "ERROR VALUES", "2 of 32");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          H2         | VARCHAR(12)                     | format: ipv4           | WARNING WIDTH       | can be 15 long
          POSTGRESQL | VARCHAR(12)                     | format: ipv4           | WARNING WIDTH       | can be 15 long
          MARIADB    | VARCHAR(12)                     | format: ipv4           | WARNING WIDTH       | can be 15 long
          MYSQL      | VARCHAR(12)                     | format: ipv4           | WARNING WIDTH       | can be 15 long
          MARIADB    | VARCHAR(9) COLLATE latin1_bin   | regex: '[a-zα-ω]{9}'   | WARNING CHARSET     | latin1
          MYSQL      | VARCHAR(9) COLLATE latin1_bin   | regex: '[a-zα-ω]{9}'   | WARNING CHARSET     | latin1
          MARIADB    | TEXT COLLATE utf8mb4_general_ci | format: text           | WARNING COLLATION   | decrypt the column
          MYSQL      | TEXT COLLATE utf8mb4_0900_ai_ci | format: text           | WARNING COLLATION   | decrypt the column
          MARIADB    | TEXT COLLATE utf8mb4_general_ci | format: email          | WARNING COLLATION   | only ASCII
          MYSQL      | TEXT COLLATE utf8mb4_0900_ai_ci | format: email          | WARNING COLLATION   | only ASCII
          H2         | VARCHAR_IGNORECASE(20)          | regex: '[a-zA-Z]{9}'   | WARNING COLLATION   | ignores case
          POSTGRESQL | CHAR(4)                         | regex: '[0-9]{4}'      | WARNING WEAK_DOMAIN | 10,000
          POSTGRESQL | INT                             | format: us-ssn         | ERROR SCHEMA        | cannot hold
          MARIADB    | CHAR(11) DEFAULT '000-00-0000'  | format: us-ssn         | ERROR SCHEMA        | has a default
          MYSQL      | CHAR(11) DEFAULT '000-00-0000'  | format: us-ssn         | ERROR SCHEMA        | has a default
          """)
  void judgesAColumnsDefinition(
      Server server, String type, String format, String kind, String words) throws Exception {
    try (TestDatabase database = server.create()) {
      database.execute("CREATE TABLE t (secret " + type + ")");
      assertOnly(check(database, format), kind, words);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          H2         | ERROR   | check x       | ALTER TABLE t ADD CONSTRAINT x CHECK (secret LIKE '219%')
          POSTGRESQL | ERROR   | check x       | ALTER TABLE t ADD CONSTRAINT x CHECK (secret LIKE '219%')
          MARIADB    | ERROR   | check x       | ALTER TABLE t ADD CONSTRAINT x CHECK (secret LIKE '219%')
          MYSQL      | ERROR   | check x       | ALTER TABLE t ADD CONSTRAINT x CHECK (secret LIKE '219%')
          H2         | WARNING | check x       | ALTER TABLE t ADD CONSTRAINT x CHECK (secret LIKE '___-__-____')
          POSTGRESQL | WARNING | check x       | ALTER TABLE t ADD CONSTRAINT x CHECK (secret LIKE '___-__-____')
          MARIADB    | WARNING | check x       | ALTER TABLE t ADD CONSTRAINT x CHECK (secret LIKE '___-__-____')
          MYSQL      | WARNING | check x       | ALTER TABLE t ADD CONSTRAINT x CHECK (secret LIKE '___-__-____')
          MYSQL      | WARNING | check x       | ALTER TABLE t ADD CONSTRAINT x CHECK (CHAR_LENGTH(CONCAT(secret, 'é山''\\\\')) = 15)
          H2         | ERROR   | check x       | CREATE DOMAIN d AS VARCHAR(11) CONSTRAINT x CHECK (VALUE < '3'); ALTER TABLE t ALTER secret SET DATA TYPE d
          POSTGRESQL | ERROR   | check x       | CREATE DOMAIN d AS VARCHAR(11) CONSTRAINT x CHECK (VALUE < '3'); ALTER TABLE t ALTER secret SET DATA TYPE d
          H2         | WARNING | column x      | ALTER TABLE t ADD x CHAR(4) GENERATED ALWAYS AS (RIGHT(secret, 4))
          POSTGRESQL | WARNING | column x      | ALTER TABLE t ADD x CHAR(4) GENERATED ALWAYS AS (RIGHT(secret, 4)) STORED
          MARIADB    | WARNING | column x      | ALTER TABLE t ADD x CHAR(4) GENERATED ALWAYS AS (RIGHT(secret, 4))
          MYSQL      | WARNING | column x      | ALTER TABLE t ADD x CHAR(4) GENERATED ALWAYS AS (RIGHT(secret, 4))
          H2         | WARNING | trigger x     | CREATE TRIGGER x AFTER UPDATE ON t FOR EACH ROW AS 'org.h2.api.Trigger create() { return (c, old, row) -> {}; }'
          POSTGRESQL | WARNING | trigger x     | CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM to_json(NEW); RETURN NEW; END'; CREATE TRIGGER x BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()
          MARIADB    | WARNING | trigger x     | CREATE TRIGGER x BEFORE INSERT ON t FOR EACH ROW SET NEW.other = LEFT(NEW.secret, 3)
          MYSQL      | WARNING | trigger x     | CREATE TRIGGER x BEFORE INSERT ON t FOR EACH ROW SET NEW.other = LEFT(NEW.secret, 3)
          POSTGRESQL | WARNING | routine x     | CREATE FUNCTION x() RETURNS SETOF t LANGUAGE sql AS 'SELECT * FROM t'
          POSTGRESQL | WARNING | routine x     | CREATE FUNCTION x() RETURNS text RETURN (SELECT max(secret) FROM t)
          MARIADB    | WARNING | routine x     | CREATE PROCEDURE x() SELECT secret FROM t
          MYSQL      | WARNING | routine x     | CREATE PROCEDURE x() SELECT secret FROM t
          MARIADB    | WARNING | event x       | CREATE EVENT x ON SCHEDULE EVERY 1 DAY DISABLE DO UPDATE t SET secret = NULL
          MYSQL      | WARNING | event x       | CREATE EVENT x ON SCHEDULE EVERY 1 DAY DISABLE DO UPDATE t SET secret = NULL
          POSTGRESQL | WARNING | index x       | CREATE INDEX x ON t (right(secret, 4))
          MYSQL      | WARNING | index x       | CREATE INDEX x ON t ((right(secret, 4)))
          POSTGRESQL | WARNING | policy x      | CREATE POLICY x ON t USING (secret = current_user)
          POSTGRESQL | WARNING | view x        | CREATE MATERIALIZED VIEW x AS TABLE t
          """)
  void findsTheCodeThatWouldSeeCiphertext(Server server, String severity, String words, String sql)
      throws Exception {
    assumeFalse(
        sql.contains("text RETURN") && server.majorVersion() < 14, "no SQL-standard bodies");
    try (TestDatabase database = server.create()) {
      database.execute(TABLE, ROWS, sql);
      assertOnly(check(database, "format: us-ssn"), severity + " DATABASE_CODE", words);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          H2         | ALTER TABLE t ADD CHECK (other >= 0)
          POSTGRESQL | CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.other = 1; RETURN NEW; END'; CREATE TRIGGER x BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION f()
          POSTGRESQL | CREATE FUNCTION x() RETURNS bigint LANGUAGE sql AS 'SELECT count(*) FROM t'
          MARIADB    | CREATE TABLE u (secret TEXT); CREATE PROCEDURE x() SELECT secret FROM u
          MYSQL      | CREATE TABLE u (secret TEXT); CREATE PROCEDURE x() SELECT secret FROM u
          """)
  void passesOverCodeThatWouldNot(Server server, String sql) throws Exception {
    try (TestDatabase database = server.create()) {
      database.execute(TABLE, ROWS, sql);
      assertThat(check(database, "format: us-ssn")).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource(Server.EACH)
  void warnsOfValuesThatTheirFrequencyGivesAway(Server server) throws Exception {
    try (TestDatabase database = server.create()) {
      database.execute(
          TABLE, "INSERT INTO t" + rows(200, i -> i + ", '219-44-100" + i % 3 + "', 0"));
      assertOnly(check(database, "format: us-ssn"), "WARNING WEAK_DOMAIN", "3 different");
    }
  }

  private static void assertOnly(List<Finding> findings, String kind, String words) {
    assertThat(findings).hasSize(1);
    Finding finding = findings.get(0);
    assertThat(finding.severity() + " " + finding.topic()).as(finding.toString()).isEqualTo(kind);
    assertThat(finding.problem()).containsIgnoringCase(words);
  }
}
