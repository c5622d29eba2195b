package io.formlock.driver;

import static java.sql.Statement.RETURN_GENERATED_KEYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Once a write has run, the application gets its rows or an error that nobody would retry. */
class AfterWritingTest {
  private static final TestPolicy POLICY =
      TestPolicy.of(
          """
          version: 1
          keyring: formlock.keyring
          fields:
            ssn: {format: us-ssn, columns: [people.ssn]}
          """);
  private static final String SSN = "662-19-7340";

  private TestDatabase database;
  private Connection connection;
  private Statement statement;

  @BeforeEach
  void create() throws SQLException {
    database = Server.POSTGRESQL_18.create();
    database.execute(
        "CREATE TABLE people (id INT PRIMARY KEY, visits INT, ssn VARCHAR(20), note TEXT)",
        "CREATE TABLE guests (id INT, ssn TEXT)",
        "INSERT INTO guests VALUES (1, 'open')",
        "CREATE FUNCTION visit() RETURNS INT LANGUAGE sql AS 'UPDATE people SET visits = visits + 1 RETURNING 1'");
    connection = database.connect(POLICY);
    statement = connection.createStatement();
    statement.execute("INSERT INTO people VALUES (1, 0, '" + SSN + "', 'first')");
  }

  @AfterEach
  void drop() throws SQLException {
    if (database != null) {
      try (TestDatabase dropped = database) {
        connection.close();
      }
    }
  }

  private void assertVisits(int visits) throws SQLException {
    assertThat(database.query("SELECT visits FROM people")).containsExactly(List.of("" + visits));
  }

  private static void assertFails(String state, ThrowingCallable call) {
    assertThatThrownBy(call).hasFieldOrPropertyWithValue("SQLState", state);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MERGE INTO people p USING guests g ON p.id = g.id WHEN MATCHED THEN UPDATE SET visits = visits + 1",
        "MERGE INTO people p USING guests g ON p.id = g.id WHEN MATCHED THEN UPDATE SET visits = visits + 1 RETURNING *",
        "MERGE INTO people USING guests g (n, m) ON id = n WHEN MATCHED THEN UPDATE SET visits = visits + 1",
        "UPDATE people SET visits = visits + 1 FROM (SELECT 1, 2 AS two) g",
        "UPDATE people p SET visits = visits + 1 FROM guests",
        "UPDATE people SET visits = visits + 1 RETURNING *",
        "UPDATE people SET visits = visits + 1 RETURNING WITH (OLD AS o) o.*"
      })
  void generatedKeysAreFoundEvenIfTheTableHasJustChanged(String sql) throws SQLException {
    for (int visit = 1; visit <= 2; visit++) {
      statement.executeUpdate(sql, RETURN_GENERATED_KEYS);
      ResultSet keys = statement.getGeneratedKeys();
      assertThat(keys.next()).isTrue();
      int last = keys.getMetaData().getColumnCount() - (sql.contains("FROM") ? 2 : 0);
      assertThat(keys.getString(last - visit)).isEqualTo(SSN);
      assertVisits(visit);
      database.execute("ALTER TABLE people ADD more" + visit + " INT");
    }
  }

  /** The table changes as the statement runs, so that no plan describes the rows it gave. */
  @Test
  void rowsThatNoPlanDescribesDoNotAskForARetry() throws SQLException {
    String sql = "UPDATE people SET visits = visits + 1 RETURNING *";
    statement.execute(sql);
    database.execute("ALTER TABLE people ADD more INT");
    statement.execute(sql);
    database.execute("ALTER TABLE people ADD still_more INT");
    try {
      ResultSet rows = statement.getResultSet();
      assertThat(rows.next()).isTrue();
      assertThat(rows.getString("ssn")).isEqualTo(SSN); // The lease ran out between the two.
    } catch (SQLException e) {
      assertThat(e.getSQLState()).isEqualTo("55000");
    }
    assertVisits(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE people SET visits = visits + 1 RETURNING ssn",
        "WITH w AS (UPDATE people SET visits = visits + 1 RETURNING ssn) SELECT ssn FROM w",
        "SELECT ssn, visit() FROM people",
        "SELECT ssn FROM people; UPDATE people SET visits = visits + 1"
      })
  void aRefusalThatComesAfterAWriteSaysSo(String sql) throws SQLException {
    statement.setMaxFieldSize(4);
    assertFails(
        "55000",
        () -> {
          statement.execute(sql);
          statement.getResultSet();
        });
    assertVisits(1);
  }

  @Test
  void aRefusalThatComesAfterAReadStaysOne() throws SQLException {
    statement.setMaxFieldSize(4);
    assertFails(
        "0A000", () -> statement.executeQuery("SELECT ssn, abs(id) FROM people FOR UPDATE"));
  }
}
