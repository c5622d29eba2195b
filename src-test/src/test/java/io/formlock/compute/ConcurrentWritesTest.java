package io.formlock.compute;

import static io.formlock.testing.TestDatabase.query;
import static java.sql.Connection.TRANSACTION_READ_COMMITTED;
import static java.sql.Connection.TRANSACTION_REPEATABLE_READ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import io.formlock.testing.TestUser;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A computed statement that meets another transaction's change ends as the plain one does. */
@Execution(ExecutionMode.CONCURRENT)
class ConcurrentWritesTest {
  private static final TestPolicy POLICY =
      TestPolicy.of(
          """
          version: 1
          keyring: formlock.keyring
          fields:
            points: {format: integer, columns: [people.points]}
          """);
  private static final String ROWS = "(1, 500, 5), (2, 50, 5), (3, 700, 5)";
  private static final String RAISE = "UPDATE people SET points = 600 WHERE id = 1";
  private static final String LOWER = "UPDATE people SET points = 60 WHERE id = 1";
  private static final String GOLD = "UPDATE people SET score = 0 WHERE id = 1 AND points >= 100";
  private static final String PURGE = "DELETE FROM people WHERE points >= 100";

  /**
   * Each is the engines and keys that have it, a change that is not yet committed, and a statement.
   */
  private static final List<List<String>> RACES =
      List.of(
          List.of(".*", RAISE, GOLD),
          List.of(".*", LOWER, GOLD),
          List.of(".*", RAISE, PURGE),
          List.of(".*", LOWER, PURGE),
          List.of(".*", "UPDATE people SET points = 150 WHERE id = 2", PURGE),
          List.of(".*", "DELETE FROM people WHERE id = 1", PURGE),
          List.of("POSTGRESQL", "UPDATE people SET id = 14 WHERE id = 1", PURGE),
          List.of(".*", RAISE, "DELETE FROM people WHERE NOT (points < 100 OR score > 50)"),
          List.of(".*", "UPDATE people SET score = 6 WHERE id = 1", PURGE + " AND score = 5"),
          List.of(
              ".* PRIMARY KEY",
              "UPDATE people SET score = 5000 WHERE id = 3",
              "UPDATE people SET score = 0 WHERE points > score"),
          List.of(
              ".* PRIMARY KEY",
              "UPDATE people SET score = 5000 WHERE id = 3",
              "UPDATE people SET score = (SELECT count(*) FROM orders) WHERE points > score"),
          List.of(".*", RAISE, PURGE + " AND id IN (SELECT person FROM orders)"),
          List.of(".*", LOWER, PURGE + " AND id IN (SELECT person FROM orders)"),
          List.of(
              ".*", RAISE, "UPDATE people SET score = CASE WHEN points > 550 THEN 1 ELSE 2 END"),
          List.of(
              ".*",
              RAISE,
              "UPDATE people SET score = (SELECT count(*) FROM orders) WHERE points >= 100"),
          List.of(".*", RAISE, "SELECT * FROM people WHERE id = 1 AND points >= 100 FOR UPDATE"),
          List.of(".*", LOWER, "SELECT id FROM people WHERE points >= 100 ORDER BY id FOR UPDATE"),
          List.of(
              ".*",
              RAISE,
              "SELECT points FROM people WHERE points >= 100 ORDER BY id LIMIT 1 FOR UPDATE"),
          List.of(
              ".*",
              RAISE,
              "SELECT id FROM people WHERE points >= 100 ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED"),
          List.of(
              ".*",
              RAISE,
              "SELECT p.points FROM people p JOIN orders o ON o.person = p.id"
                  + " WHERE p.points >= 100 ORDER BY p.id FOR UPDATE"),
          List.of(
              "H2|POSTGRESQL",
              RAISE,
              "MERGE INTO people p USING orders o ON o.person = p.id"
                  + " WHEN MATCHED AND p.points >= 100 THEN UPDATE SET score = 0"),
          List.of(
              "POSTGRESQL",
              RAISE,
              "DELETE FROM people p USING orders o WHERE o.person = p.id AND p.points >= 100"),
          List.of(
              "POSTGRESQL",
              RAISE,
              "WITH gone AS (" + PURGE + " RETURNING id) SELECT id FROM gone ORDER BY id"),
          List.of(
              "MARIADB",
              RAISE,
              "UPDATE people p JOIN orders o ON o.person = p.id SET p.score = 0"
                  + " WHERE p.points >= 100"));

  /** A database, and the connections of a statement and of its rival. */
  private static final class Site implements AutoCloseable {
    final TestDatabase database;
    final Connection other;
    Connection writer;

    Site(Engine engine, boolean plain, String key) throws SQLException {
      database = engine.create(engine == Engine.H2 ? ";LOCK_TIMEOUT=60000" : "");
      writer = plain ? database.connect() : database.connectDirectly(POLICY);
      other = plain ? database.connect() : database.connectDirectly(POLICY);
      database.execute(
          "CREATE TABLE people (id INT " + key + ", points INT, score INT)",
          "CREATE TABLE orders (person INT PRIMARY KEY)",
          "INSERT INTO orders VALUES (1), (3)");
      run(other, "INSERT INTO people VALUES " + ROWS);
      other.setAutoCommit(false);
    }

    /** Commits a change only once the statement waits for it. Gives its answer and the table. */
    List<Object> race(String change, String sql) throws Exception {
      run(other, "DELETE FROM people", "INSERT INTO people VALUES " + ROWS);
      other.commit();
      run(other, change);
      FutureTask<Object> answer = new FutureTask<>(() -> answer(sql));
      new Thread(answer).start();
      while (!answer.isDone() && database.query(waiting()).isEmpty()) {
        Thread.sleep(10);
      }
      other.commit();
      Object given = answer.get();
      List<List<String>> table = query(other, "SELECT * FROM people ORDER BY id");
      other.commit();
      return List.of(given, table);
    }

    private Object answer(String sql) throws SQLException {
      Object answer = sql.matches("(SELECT|WITH).*") ? query(writer, sql) : run(writer, sql);
      if (!writer.getAutoCommit()) {
        writer.commit();
      }
      return answer;
    }

    private String waiting() {
      return switch (database.engine()) {
        case H2 -> "SELECT 1 FROM INFORMATION_SCHEMA.SESSIONS WHERE BLOCKER_ID IS NOT NULL";
        case POSTGRESQL ->
            "SELECT 1 FROM pg_stat_activity"
                + " WHERE datname = current_database() AND wait_event_type = 'Lock'";
        default ->
            "SELECT 1 FROM information_schema.PROCESSLIST WHERE DB = DATABASE()"
                + " AND ID <> CONNECTION_ID() AND COMMAND = 'Query' AND TIME_MS > 100";
      };
    }

    @Override
    public void close() throws SQLException {
      try (database;
          other) {
        writer.close();
      }
    }
  }

  private static int run(Connection connection, String... statements) throws SQLException {
    int count = 0;
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        count = statement.executeUpdate(sql);
      }
    }
    return count;
  }

  static Stream<Arguments> settings() {
    List<Arguments> all = new ArrayList<>();
    for (boolean autoCommit : List.of(true, false)) {
      all.add(Arguments.of(Engine.MARIADB, TRANSACTION_REPEATABLE_READ, autoCommit, "PRIMARY KEY"));
      for (Engine engine : List.of(Engine.H2, Engine.POSTGRESQL, Engine.MARIADB)) {
        all.add(Arguments.of(engine, TRANSACTION_READ_COMMITTED, autoCommit, "PRIMARY KEY"));
        all.add(Arguments.of(engine, TRANSACTION_READ_COMMITTED, autoCommit, "UNIQUE"));
      }
    }
    return all.stream();
  }

  @ParameterizedTest
  @MethodSource("settings")
  void endsAsOnThePlainDatabase(Engine engine, int level, boolean autoCommit, String key)
      throws Exception {
    try (Site plain = new Site(engine, true, key);
        Site site = new Site(engine, false, key)) {
      for (Connection writer : List.of(plain.writer, site.writer)) {
        writer.setTransactionIsolation(level);
        writer.setAutoCommit(autoCommit);
      }
      for (List<String> race : RACES) {
        if ((engine + " " + key).matches("(" + race.get(0) + ").*")) {
          assertThat(site.race(race.get(1), race.get(2)))
              .as(race.toString())
              .isEqualTo(plain.race(race.get(1), race.get(2)));
        }
      }
      assertThat(site.writer.getTransactionIsolation()).isEqualTo(level);
      assertThat(site.writer.getAutoCommit()).isEqualTo(autoCommit);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"PRIMARY KEY", "UNIQUE"})
  void aUserWhoMayOnlyDeleteNeedsNoLock(String key) throws Exception {
    try (Site site = new Site(Engine.POSTGRESQL, false, key);
        TestUser user = new TestUser(site.database)) {
      site.writer.close();
      site.writer = user.grant("SELECT, DELETE ON people").connect(POLICY);
      site.writer.setAutoCommit(false);

      assertThat(site.race(RAISE, PURGE).get(0)).isEqualTo(2);
      assertThat(site.race(LOWER, PURGE).get(0)).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"always", "always&cleanupSavepoints=true", "conservative"})
  void aTryIsUndoneBesidePgjdbcsOwnSavepoints(String autosave) throws Exception {
    try (Site site = new Site(Engine.POSTGRESQL, false, "UNIQUE")) {
      site.writer.close();
      site.writer =
          DriverManager.getConnection(site.database.protectedUrl(POLICY) + "&autosave=" + autosave);
      site.writer.setAutoCommit(false);
      run(site.writer, "INSERT INTO orders VALUES (7)");

      assertThat(site.race(RAISE, GOLD).get(0)).isEqualTo(1);
      assertThat(site.database.query("SELECT 1 FROM orders WHERE person = 7")).hasSize(1);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MARIADB"})
  void aWriteLocksOnlyTheRowsThatItChanges(Engine engine) throws Exception {
    try (Site site = new Site(engine, false, "PRIMARY KEY")) {
      site.writer.setTransactionIsolation(TRANSACTION_READ_COMMITTED);
      site.writer.setAutoCommit(false);

      assertThat(run(site.writer, PURGE)).isEqualTo(2);
      assertThat(query(site.other, "SELECT id FROM people WHERE id = 2 FOR UPDATE NOWAIT"))
          .hasSize(1);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MARIADB"})
  void workersTakeDifferentRowsOfAQueue(Engine engine) throws Exception {
    String take =
        "SELECT id FROM people WHERE points >= 100 ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED";
    try (Site site = new Site(engine, false, "PRIMARY KEY")) {
      query(site.writer, take);
      site.writer.setAutoCommit(false);

      assertThat(query(site.writer, take)).containsExactly(List.of("1"));
      assertThat(query(site.other, take)).containsExactly(List.of("3"));
    }
  }

  @Test
  void aLockingReadOnInnoDbSeesWhatIsNewerThanItsSnapshot() throws Exception {
    try (Site site = new Site(Engine.MARIADB, false, "PRIMARY KEY")) {
      site.writer.setAutoCommit(false);
      query(site.writer, "SELECT count(*) FROM people");
      run(site.other, "UPDATE people SET points = 150 WHERE id = 2");
      site.other.commit();

      for (String patience : List.of("", " NOWAIT", " SKIP LOCKED")) {
        assertThat(
                query(site.writer, "SELECT id FROM people WHERE points > 99 FOR UPDATE" + patience))
            .hasSize(3);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MARIADB"})
  void aWriteThatFailsChangesNothing(Engine engine) throws Exception {
    try (Site site = new Site(engine, false, "PRIMARY KEY")) {
      assertThatThrownBy(() -> run(site.writer, "UPDATE people SET id = 77 WHERE points > 10"))
          .extracting("SQLState")
          .asString()
          .startsWith("23");
      assertThat(query(site.writer, "SELECT id FROM people WHERE id = 77")).isEmpty();
      assertThat(site.writer.getAutoCommit()).isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MARIADB"})
  void aWriteBelongsToTheApplicationsTransaction(Engine engine) throws Exception {
    try (Site site = new Site(engine, false, "PRIMARY KEY")) {
      site.writer.setAutoCommit(false);
      run(site.writer, "INSERT INTO people VALUES (20, 900, 5)");

      assertThat(run(site.writer, PURGE)).isEqualTo(3);
      assertThat(query(site.other, "SELECT id FROM people WHERE points > 100")).hasSize(2);
      site.writer.rollback();
      assertThat(query(site.writer, "SELECT id FROM people")).hasSize(3);
    }
  }
}
