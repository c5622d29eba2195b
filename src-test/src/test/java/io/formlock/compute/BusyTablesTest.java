package io.formlock.compute;

import static io.formlock.testing.TestDatabase.query;
import static java.sql.Connection.TRANSACTION_READ_COMMITTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import io.formlock.testing.TestUser;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What keeps a computed statement right beside other writers does not stop it from working. */
class BusyTablesTest {
  private static final TestPolicy POLICY =
      TestPolicy.of(
          """
          version: 1
          keyring: formlock.keyring
          fields:
            points: {format: integer, columns: [people.points]}
            seen: {format: timestamp, scale: 3, columns: [people.seen]}
          """);
  private static final String COPY = "INSERT INTO audit SELECT id FROM people WHERE points >= 100";

  private TestDatabase database;
  private Connection writer;
  private Connection other;

  private void open(Engine engine, String options, String... more) throws SQLException {
    database = engine.create();
    String time = engine == Engine.MARIADB ? "DATETIME(3)" : "TIMESTAMP(3)";
    database.execute(
        "CREATE TABLE people (id INT PRIMARY KEY, points INT, score INT, seen %s, due %1$s) %s"
            .formatted(time, options),
        "CREATE TABLE audit (id INT)");
    database.execute(more);
    writer = database.connectDirectly(POLICY);
    other = database.connectDirectly(POLICY);
    run(
        other,
        "INSERT INTO people VALUES (1, 500, 5, '2001-02-03 04:05:06', '2001-02-03 04:05:06'),"
            + " (2, 50, 5, NULL, NULL), (3, 700, 6, NULL, '2999-01-01 00:00:00')");
  }

  @AfterEach
  void close() throws SQLException {
    other.close();
    writer.close();
    database.close();
  }

  private static int run(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.executeUpdate(sql);
    }
  }

  private void beginReadCommitted() throws SQLException {
    writer.setTransactionIsolation(TRANSACTION_READ_COMMITTED);
    writer.setAutoCommit(false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        COPY + "|2",
        "UPDATE people SET score = 0 WHERE points >= 100|2",
        "UPDATE people SET score = (SELECT count(*) FROM people WHERE points > 99) WHERE id = 1|1"
      })
  void aWriteOnPostgresqlGetsItsTurnAmongSteadyInserts(String sql, int count) throws Exception {
    open(
        Engine.POSTGRESQL,
        "PARTITION BY RANGE (id)",
        "CREATE TABLE people_all PARTITION OF people DEFAULT");
    AtomicBoolean over = new AtomicBoolean();
    FutureTask<Integer> inserts =
        new FutureTask<>(
            () -> {
              int id = 10;
              while (!over.get()) {
                run(other, "INSERT INTO people (id, points) VALUES (%d, -%1$d)".formatted(id++));
              }
              return id;
            });
    new Thread(inserts).start();
    try {
      while (query(writer, "SELECT id FROM people WHERE id = 1500").isEmpty()
          && !inserts.isDone()) {
        Thread.sleep(20);
      }
      beginReadCommitted();
      assertThat(run(writer, sql)).isEqualTo(count);
      assertThat(query(writer, "SHOW lock_timeout")).containsExactly(List.of("0"));
    } finally {
      over.set(true);
      writer.rollback();
      inserts.get();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "H2|UPDATE people SET score = 0 WHERE due < CURRENT_TIMESTAMP AND points >= 100",
        "POSTGRESQL|UPDATE people SET score = 0 WHERE due < CURRENT_TIMESTAMP AND points >= 100",
        "MARIADB|UPDATE people SET score = 0 WHERE due < CURRENT_TIMESTAMP AND points >= 100",
        "MARIADB|UPDATE people SET score = 0 WHERE score = 5 AND points >= 100",
        "MARIADB|DELETE FROM people WHERE points >= 100 ORDER BY id LIMIT 1"
      })
  void aWriteDoesNotWaitForARowThatItLeavesAlone(Engine engine, String sql) throws Exception {
    open(engine, "");
    other.setAutoCommit(false);
    run(other, "UPDATE people SET score = 7 WHERE id = 3");
    beginReadCommitted();
    try (Statement statement = writer.createStatement()) {
      statement.setQueryTimeout(30);
      assertThat(statement.executeUpdate(sql)).isOne();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MARIADB"})
  void aCheckIsNotMovedByTheClock(Engine engine) throws Exception {
    open(engine, "");
    beginReadCommitted();
    String limit =
        engine == Engine.MARIADB
            ? "NOW(6) - INTERVAL score DAY"
            : "LOCALTIMESTAMP - score * INTERVAL '1' DAY";

    assertThat(run(writer, "INSERT INTO audit SELECT id FROM people WHERE seen < " + limit))
        .isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        COPY,
        "INSERT INTO audit SELECT id FROM (SELECT * FROM people) p WHERE points >= 100",
        "INSERT INTO audit WITH p AS (SELECT DISTINCT * FROM people) SELECT id FROM p WHERE points > 99"
      })
  void aWriteOnInnoDbSeesWhatIsNewerThanItsSnapshot(String sql) throws Exception {
    open(Engine.MARIADB, "");
    writer.setAutoCommit(false);
    query(writer, "SELECT count(*) FROM people");
    run(other, "UPDATE people SET points = 150 WHERE id = 2");

    assertThat(run(writer, sql)).isEqualTo(3);
  }

  @Test
  void workersWithOldSnapshotsTakeDifferentRowsOfAQueue() throws Exception {
    open(Engine.MARIADB, "");
    String take =
        "SELECT id FROM people WHERE points >= 100 ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED";
    for (Connection worker : List.of(writer, other)) {
      worker.setAutoCommit(false);
      query(worker, "SELECT count(*) FROM people");
    }

    assertThat(query(writer, take)).containsExactly(List.of("1"));
    assertThat(query(other, take)).containsExactly(List.of("3"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"MyISAM", "Aria"})
  void aTableWithoutTransactionsIsReadButNotWritten(String engine) throws Exception {
    open(Engine.MARIADB, "ENGINE=" + engine);

    assertThat(query(writer, "SELECT * FROM people WHERE points >= 100")).hasSize(2);
    assertThatThrownBy(() -> run(writer, "DELETE FROM people WHERE points >= 100"))
        .hasFieldOrPropertyWithValue("SQLState", "0A000")
        .hasMessageContaining("InnoDB");
    assertThat(query(writer, "SELECT id FROM people")).hasSize(3);
  }

  @Test
  void aWriteWorksUnderTheApplicationsTableLocks() throws Exception {
    open(Engine.MARIADB, "");
    beginReadCommitted();
    run(writer, "LOCK TABLES people READ, audit WRITE");

    assertThat(run(writer, COPY)).isEqualTo(2);
  }

  @Test
  void aQueryInAutoCommitStillStreams() throws Exception {
    open(Engine.MARIADB, "");
    try (Statement statement = writer.createStatement()) {
      statement.setFetchSize(1);
      ResultSet rows = statement.executeQuery("SELECT * FROM people WHERE points >= 100");

      assertThat(rows.getFetchSize()).isOne();
      assertThat(List.of(rows.next(), rows.next(), rows.next())).containsExactly(true, true, false);
    }
  }

  @Test
  void aWriteNeedsNoRightToTheKey() throws Exception {
    open(Engine.POSTGRESQL, "");
    try (TestUser user = new TestUser(database);
        Connection limited =
            user.grant("SELECT (points, score), UPDATE (score) ON people").connect(POLICY)) {
      assertThat(run(limited, "UPDATE people SET score = 0 WHERE points >= 100")).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        COPY + " ON CONFLICT (id) WHERE id > 70 DO NOTHING",
        COPY + " AND point(id, score) <> point(0, 0)",
        "INSERT INTO audit WITH RECURSIVE n (i) AS (SELECT 5000000000 UNION ALL"
            + " SELECT i + count(*) OVER () FROM n WHERE FALSE)"
            + " SELECT id FROM people, n WHERE points >= 100"
      })
  void hidingConstantsFromTheServerSpoilsNoValidStatement(String sql) throws Exception {
    open(Engine.POSTGRESQL, "", "CREATE UNIQUE INDEX ON audit (id) WHERE id > 70");

    assertThat(run(writer, sql)).isEqualTo(2);
  }
}
