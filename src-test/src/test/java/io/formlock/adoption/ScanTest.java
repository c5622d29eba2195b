package io.formlock.adoption;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.formlock.format.Format;
import io.formlock.operations.migrate.Migration;
import io.formlock.operations.migrate.Progress;
import io.formlock.operations.scan.Scan;
import io.formlock.policy.Policy;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Execution(CONCURRENT)
class ScanTest {
  private static final int ROWS = 40;
  private static final List<String> CARDS = Format.named("card-number").samples(ROWS, 1);

  static String rows(int count, IntFunction<String> row) {
    return IntStream.range(0, count).mapToObj(row).collect(joining("), (", " VALUES (", ")"));
  }

  private static TestDatabase shop(Server server) throws SQLException {
    TestDatabase database = server.create();
    database.execute(
        "CREATE TABLE customers (id INT PRIMARY KEY, lastName VARCHAR(40), ssn CHAR(11) UNIQUE,"
            + " mobile VARCHAR(20), dob DATE, salary DECIMAL(9,2), c17 VARCHAR(30), notes TEXT,"
            + " email_subject VARCHAR(40), has_email BOOLEAN, created DATE)",
        "CREATE TABLE loans (borrower CHAR(11), order_number CHAR(11), FOREIGN KEY (borrower) REFERENCES customers (ssn))",
        "CREATE TABLE products (name VARCHAR(40), phone VARCHAR(20), version VARCHAR(20))",
        "CREATE TABLE patients (name VARCHAR(40), work_email VARCHAR(80))",
        "INSERT INTO customers"
            + rows(
                ROWS,
                i ->
                    "%1$d, 'Quillfeather', '219-44-10%1$02d', '%2$s', '1984-02-29', 731%1$d.25, '%3$s', 'Wrote from quill%1$d@example.org', 'Hello', TRUE, '2020-01-01'"
                        .formatted(
                            i, i == 3 ? "N/A" : "+1 415 555 01%02d".formatted(i), CARDS.get(i))),
        "INSERT INTO loans" + rows(ROWS, "NULL, '307-51-20%02d'"::formatted),
        "INSERT INTO products" + rows(ROWS, "'Blue Chair', 'Pixel 9', '10.2.3.%d'"::formatted));
    return database;
  }

  private static Scan.Result scan(TestDatabase database, Policy existing) throws SQLException {
    try (Connection connection = database.connect()) {
      return Scan.run(connection, existing, Scan.DEFAULT_ROWS, (table, done, total) -> {});
    }
  }

  private static void migrate(TestDatabase database, TestPolicy policy) throws SQLException {
    try (Connection connection = database.connect()) {
      Migration.plan(connection, policy.formlock()).run(Progress.NONE);
    }
  }

  /** Each field's format, by its list of columns. */
  private static Map<String, Object> formats(Scan.Result result) {
    return Policy.parse(result.draft(), "draft").fields().stream()
        .collect(
            toMap(field -> lower(field.columns()), f -> f.format().definition().get("format")));
  }

  private static String lower(Object text) {
    return text.toString().toLowerCase(Locale.ROOT);
  }

  @ParameterizedTest
  @MethodSource(Server.ALL)
  void draftsAPolicyByNameContentAndForeignKeyThatMigratesAsItIs(Server server) throws Exception {
    try (TestDatabase database = shop(server)) {
      Scan.Result result = scan(database, null);
      assertThat(formats(result))
          .isEqualTo(
              Map.of(
                  "[customers.lastname]", "text",
                  "[customers.ssn, loans.borrower]", "us-ssn",
                  "[customers.mobile]", "phone",
                  "[customers.dob]", "date",
                  "[customers.salary]", "decimal",
                  "[customers.c17]", "card-number",
                  "[customers.notes]", "text",
                  "[patients.name]", "text",
                  "[patients.work_email]", "email"));
      assertThat(result.omissions()).isEmpty();
      assertThat(result.toString())
          .contains("pass: [N/A]")
          .doesNotContain("Quill", "quill", "219-44", "555", "1984", "731", CARDS.get(0));

      String query = "SELECT * FROM customers ORDER BY id";
      List<List<String>> plain = database.query(query);
      TestPolicy policy = TestPolicy.of(result.draft());
      migrate(database, policy);
      assertThat(database.query(query)).doesNotContainAnyElementsOf(plain);
      try (Connection application = database.connect(policy)) {
        assertThat(TestDatabase.query(application, query)).isEqualTo(plain);
      }

      // With the policy lost, the draft must keep what is encrypted as it is.
      Scan.Result again = scan(database, null);
      assertThat(again.tables()).isEqualTo(4);
      assertThat(again.suggestions()).isEmpty();
      policy.rewrite(again.draft());
      try (Connection connection = database.connect()) {
        assertThat(Migration.plan(connection, policy.formlock()).steps()).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @MethodSource(Server.EACH)
  void leavesOutWhatAMigrationWouldRefuseAndSaysWhy(Server server) throws Exception {
    try (TestDatabase database = server.create()) {
      database.execute(
          "CREATE TABLE t (email VARCHAR(40) DEFAULT 'none', ssn CHAR(11), CONSTRAINT known CHECK (ssn LIKE '219%'))",
          "INSERT INTO t" + rows(ROWS, "'a%1$d@example.org', '219-44-10%1$02d'"::formatted));
      Scan.Result result = scan(database, null);
      assertThat(result.suggestions()).isEmpty();
      assertThat(result.omissions())
          .extracting(omission -> lower(omission.subject() + ": " + omission.reason()))
          .satisfiesExactly(
              first -> assertThat(first).startsWith("t.email:").contains("has a default"),
              second -> assertThat(second).startsWith("t.ssn:").contains("the check known"));
    }
  }

  @Test
  void aZeroDateDoesNotKeepItsColumnOutOfTheDraft() throws Exception {
    try (TestDatabase database = Engine.MARIADB.create()) {
      database.execute(
          "CREATE TABLE t (dob DATE)", "INSERT INTO t VALUES ('0000-00-00'), ('1984-02-29')");
      assertThat(formats(scan(database, null))).isEqualTo(Map.of("[t.dob]", "date"));
    }
  }

  @Test
  void addsToAPolicyKeepingItsCommentsAndJoiningItsFields() throws Exception {
    String text =
        "# ours\nfields:\n  tax:\n    format: us-ssn # reviewed\n    columns: [loans.borrower]\n";
    try (TestDatabase database = shop(Engine.POSTGRESQL.server())) {
      Scan.Result result = scan(database, Policy.parse(text, "ours"));
      assertThat(result.draft())
          .contains("# ours", "# reviewed", "[loans.borrower, customers.ssn]");
    }
  }

  @Test
  void samplesBothEndsOfALargeTableAndFindsRareValues() throws Exception {
    try (TestDatabase database = Engine.POSTGRESQL.create()) {
      database.execute(
          "CREATE TABLE t (id INT PRIMARY KEY, late TEXT, phone TEXT)",
          "INSERT INTO t SELECT n, CASE WHEN n > 4000 THEN n || '@example.org' END,"
              + " CASE WHEN n = 2500 THEN 'Pixel 9' END FROM generate_series(1, 5000) n");
      assertThat(formats(scan(database, null))).isEqualTo(Map.of("[t.late]", "email"));
    }
  }

  @Test
  void spellsOddNamesNamesakesAndPartitionsSoThatThePolicyFindsThem() throws Exception {
    try (TestDatabase database = Engine.POSTGRESQL.create()) {
      database.execute(
          "CREATE SCHEMA old",
          "CREATE TABLE old.people (ssn TEXT)",
          "CREATE TABLE people (id INT, ssn TEXT) PARTITION BY LIST (id)",
          "CREATE TABLE everyone PARTITION OF people DEFAULT",
          "CREATE TABLE \"it's: a \"\"list\"\", #1?\" (\"E-Mail Address\" TEXT)");
      TestPolicy policy = TestPolicy.of(scan(database, null).draft());
      try (Connection connection = database.connect()) {
        assertThat(Migration.plan(connection, policy.formlock()).steps())
            .extracting(step -> step.column())
            .containsExactlyInAnyOrder(
                "old.people.ssn",
                "public.people.ssn",
                "public.it's: a \"list\", #1?.E-Mail Address");
      }
    }
  }

  @Test
  void goesOnPastATableThatItsUserMayNotRead() throws Exception {
    try (TestDatabase database = Engine.POSTGRESQL.create()) {
      database.execute(
          "CREATE TABLE hidden (ssn TEXT)",
          "CREATE TABLE shown (ssn TEXT)",
          "GRANT SELECT ON shown TO pg_monitor");
      try (Connection connection = DriverManager.getConnection(database.url())) {
        connection.createStatement().execute("SET ROLE pg_monitor");
        Scan.Result result = Scan.run(connection, null, 10, (table, done, total) -> {});
        assertThat(formats(result)).containsOnlyKeys("[shown.ssn]");
        assertThat(result.omissions().toString()).contains("public.hidden", "could not be read");
      }
    }
  }
}
