package io.formlock.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.engine.ConnectionCatalog;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.plan.Planner;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A real catalog, read by a planner that is told that the server is a release from the future. */
class NewerServersTest {
  private static final TestPolicy POLICY =
      TestPolicy.of(
          """
          version: 1
          keyring: formlock.keyring
          fields:
            ssn: {format: us-ssn, columns: [people.ssn]}
          """);

  /** None of these touches a protected column in any way that is known today. */
  private static final List<String> NOT_UNDERSTOOD =
      List.of(
          "UPDATE people SET id = 2 RETURNING EVERYTHING THAT CHANGED JOIN",
          "SELECT id, f(THE WHOLE ROW) FROM people",
          "SELECT previous FROM people, rows_of(1) r",
          "EXPORT people");

  private static final List<String> UNDERSTOOD =
      List.of(
          "SELECT id, abs(id), now(), ssn FROM people WHERE ssn = '219-44-1001' ORDER BY id LIMIT 3 FOR UPDATE",
          "INSERT INTO people VALUES (1, ?)",
          "SELECT r.n FROM people, rows_of(1) r",
          "SELECT f(THE WHOLE ROW) FROM towns",
          "GRANT SELECT ON people TO PUBLIC");

  private static final List<String> NEVER_HARMLESS =
      List.of(
          "UPDATE people SET id = 2 WHERE json_of(previous) = '219-44-1001'",
          "SELECT f(previous.ssn AS JSON) FROM people");

  @AutoClose private TestDatabase database;
  private ConnectionCatalog catalog;

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL@PG18, 190000, PostgreSQL 18",
    "MARIADB, 120101, MariaDB 11",
    "MARIADB@MYSQL, 260700, MySQL 9"
  })
  void whatIsNotUnderstoodIsRefused(String server, int future, String known) throws SQLException {
    database = Server.valueOf(server).create();
    database.execute("CREATE TABLE people (id INT, ssn CHAR(11))", "CREATE TABLE towns (id INT)");
    try (Connection connection = database.connect()) {
      catalog = ConnectionCatalog.of(connection, POLICY.formlock());
      int today = catalog.session().syntax().serverVersion();
      assertThat(today / 10_000).isEqualTo(connection.getMetaData().getDatabaseMajorVersion());
      for (String sql : NOT_UNDERSTOOD) {
        assertThat(plan(sql, today)).as(sql).isNotInstanceOf(Plan.Computed.class);
        assertThatThrownBy(() -> plan(sql, future), sql)
            .hasFieldOrPropertyWithValue("SQLState", "0A000")
            .hasMessageContaining("newer than " + known);
      }
      for (String sql : UNDERSTOOD) {
        assertThat(plan(sql, future)).as(sql).isEqualTo(plan(sql, today));
      }
      for (String sql : NEVER_HARMLESS) {
        assertThatThrownBy(() -> plan(sql, today), sql)
            .hasFieldOrPropertyWithValue("SQLState", "0A000");
      }
    }
  }

  private Plan plan(String sql, int version) throws SQLException {
    Session real = catalog.session();
    Session told = real.with(real.syntax().withServerVersion(version));
    return catalog.plan(() -> new Planner().plan(sql, told, catalog)).value();
  }
}
