package io.formlock.migrate;

import static io.formlock.jdbc.engine.ConnectionCatalog.dependencies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.formlock.jdbc.engine.ConnectionCatalog;
import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.operations.migrate.Migration;
import io.formlock.operations.migrate.Progress;
import io.formlock.operations.migrate.Progress.Phase;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What an application, and a second migration, meet while a migration runs. */
class RunningApplicationTest {
  private static final String KEY_1 = "ssn: {format: us-ssn, key: 1, columns: [people.ssn]}";
  private static final String KEY_2 = KEY_1.replace("key: 1", "key: 2");
  private static final String READ = "SELECT ssn FROM people WHERE id = 1";

  /** One row under the first key, which the policy still pins. */
  private static Estate estate(Server server) throws Exception {
    Estate estate =
        new Estate(
            server,
            KEY_1,
            "CREATE TABLE people (id INT PRIMARY KEY, ssn VARCHAR(11))",
            "CREATE TABLE leads (id INT)");
    try (Connection application = estate.application()) {
      application.createStatement().execute("INSERT INTO people VALUES (1, '219-44-1001')");
    }
    return estate;
  }

  static <T> Future<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }

  private static Future<Migration.Result> rotateOnceMarked(Estate estate) throws Exception {
    estate.protect(KEY_2);
    CountDownLatch marked = new CountDownLatch(1);
    Future<Migration.Result> result =
        inBackground(
            () -> {
              try {
                return estate.plan(
                    migration ->
                        migration.run(
                            (phase, table, done, total) -> {
                              if (phase == Phase.WAITING) {
                                marked.countDown();
                              }
                            }));
              } finally {
                marked.countDown();
              }
            });
    marked.await();
    return result;
  }

  private static void assertRetryable(ThrowingCallable call) {
    assertThatThrownBy(call).hasFieldOrPropertyWithValue("SQLState", "40001");
  }

  @ParameterizedTest
  @MethodSource(Server.ALL)
  @Execution(CONCURRENT)
  void aBatchPreparedBeforeARotationIsWrittenUnderTheNewKey(Server server) throws Exception {
    try (Estate estate = estate(server);
        Connection application = estate.application();
        PreparedStatement insert =
            application.prepareStatement("INSERT INTO people VALUES (2, ?)")) {
      insert.setString(1, "307-51-2002");
      insert.addBatch();
      Future<Migration.Result> rotation = rotateOnceMarked(estate);
      assertRetryable(() -> estate.seen("people"));
      assertThat(estate.seen("leads")).isEmpty();
      rotation.get();
      insert.executeBatch();
      assertThat(TestDatabase.query(application, READ)).containsExactly(List.of("219-44-1001"));
      assertThat(estate.seen("people")).contains(List.of("2", "307-51-2002"));
    }
  }

  @ParameterizedTest
  @MethodSource(Server.EACH)
  @Execution(CONCURRENT)
  void anOpenTransactionsWriteIsWaitedForAndMigrated(Server server) throws Exception {
    try (Estate estate = estate(server);
        Connection application = estate.application()) {
      application.setAutoCommit(false);
      application.createStatement().execute("INSERT INTO people VALUES (2, '307-51-2002')");
      Future<Migration.Result> rotation = rotateOnceMarked(estate);
      Thread.sleep(3_000); // past the lease
      assertThat(rotation).isNotDone();
      application.commit();
      assertThat(rotation.get().rows()).isEqualTo(2);
      assertThat(estate.seen("people")).contains(List.of("2", "307-51-2002"));
    }
  }

  @ParameterizedTest
  @MethodSource(Server.EACH)
  @Execution(CONCURRENT)
  void anOldSnapshotNeverMeetsTheWrongKey(Server server) throws Exception {
    try (Estate estate = estate(server);
        Connection application = estate.application()) {
      application.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      application.setAutoCommit(false);
      TestDatabase.query(application, READ);
      Future<Migration.Result> rotation = rotateOnceMarked(estate);
      String insert = "INSERT INTO people VALUES (2, '307-51-2002')";
      if (server.engine() == Engine.POSTGRESQL) { // The migration waits for the snapshot.
        Thread.sleep(3_000);
        application.createStatement().execute(insert);
        assertThat(rotation).isNotDone();
      } else { // The snapshot is turned away.
        rotation.get();
        estate.seen("people");
        assertRetryable(() -> TestDatabase.query(application, READ));
        assertRetryable(() -> application.createStatement().execute(insert));
        application.rollback();
        application.createStatement().execute(insert);
      }
      application.commit();
      rotation.get();
      assertThat(estate.seen("people"))
          .containsExactly(List.of("1", "219-44-1001"), List.of("2", "307-51-2002"));
    }
  }

  /**
   * Alone on PostgreSQL, a migration locks and rewrites at once. A client behind a connection
   * pooler can still hold a lease then, and believe that the column is in plaintext.
   */
  @Test
  @Execution(CONCURRENT)
  void aWriteThatQueuesBehindAnEarlyStartIsLetInAndMigrated() throws Exception {
    try (Estate estate =
        new Estate(
            Engine.POSTGRESQL,
            KEY_1,
            "CREATE TABLE people (id INT PRIMARY KEY, ssn VARCHAR(11))",
            "INSERT INTO people VALUES (1, '219-44-1001')")) {
      List<Future<?>> stale = new ArrayList<>();
      Progress interruption =
          (phase, table, done, total) -> {
            if (phase == Phase.CONVERTING && stale.isEmpty()) {
              stale.add(
                  inBackground(
                      () ->
                          estate.database.query(
                              "INSERT INTO people VALUES (2, '307-51-2002') RETURNING id")));
            }
          };
      assertThat(estate.plan(migration -> migration.run(interruption)).rows()).isEqualTo(2);
      stale.get(0).get();
      assertThat(estate.seen("people"))
          .containsExactly(List.of("1", "219-44-1001"), List.of("2", "307-51-2002"));
    }
  }

  private static Planned<List<ProtectedColumn>> planForPeople(ConnectionCatalog catalog)
      throws SQLException {
    List<Identifier> people = List.of(new Identifier("people", false));
    return catalog.plan(
        () ->
            List.copyOf(catalog.protectedColumns(catalog.relation(people).orElseThrow()).values()));
  }

  @Test
  @Execution(CONCURRENT)
  void aMigrationThatEndsBetweenAPlanAndItsCheckGivesARetryableError() throws Exception {
    try (Estate estate = estate(Engine.H2.server());
        Connection connection = estate.database.connect()) {
      ConnectionCatalog catalog = ConnectionCatalog.of(connection, estate.policy.formlock());
      Planned<List<ProtectedColumn>> stale = planForPeople(catalog);
      rotateOnceMarked(estate).get();
      assertRetryable(
          () -> catalog.ledger().guard().admit(dependencies(stale), stale.value(), List.of()));
      Planned<List<ProtectedColumn>> fresh = planForPeople(catalog);
      catalog.ledger().guard().admit(dependencies(fresh), fresh.value(), List.of());
      assertThat(fresh.value().get(0).field().keyVersion()).isEqualTo(2);
    }
  }

  /** Takes the driver's steps by hand, so as to stand still between the check and the statement. */
  @ParameterizedTest
  @MethodSource(Server.EACH)
  @Execution(CONCURRENT)
  void aClientThatSleepsThroughAMigrationHasItsWriteRolledBack(Server server) throws Exception {
    try (Estate estate = estate(server);
        Connection connection = estate.database.connect()) {
      connection.setAutoCommit(false);
      ConnectionCatalog catalog = ConnectionCatalog.of(connection, estate.policy.formlock());
      Planned<List<ProtectedColumn>> plan = planForPeople(catalog);
      catalog.ledger().guard().admit(dependencies(plan), List.of(), plan.value());
      rotateOnceMarked(estate).get();
      connection.createStatement().execute("INSERT INTO people VALUES (2, '000-00-0000')");
      assertRetryable(() -> catalog.ledger().guard().confirm(dependencies(plan)));
      connection.commit();
      assertThat(estate.stored("people")).hasSize(1);
    }
  }

  @ParameterizedTest
  @MethodSource(Server.EACH)
  @Execution(CONCURRENT)
  void ofTwoMigrationsAtOnceOnlyOneRewritesTheRows(Server server) throws Exception {
    try (Estate estate = estate(server)) {
      Future<Migration.Result> first = rotateOnceMarked(estate);
      long rows = estate.migrate().rows();
      try {
        rows += first.get().rows();
      } catch (ExecutionException overtaken) {
        assertThat(overtaken.getCause())
            .isInstanceOf(SQLException.class)
            .hasMessageContaining("another migration");
      }
      assertThat(rows).isEqualTo(1);
      assertThat(estate.seen("people")).containsExactly(List.of("1", "219-44-1001"));
    }
  }
}
