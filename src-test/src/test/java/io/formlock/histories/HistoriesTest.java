package io.formlock.histories;

import static java.sql.Connection.TRANSACTION_READ_COMMITTED;
import static java.sql.Connection.TRANSACTION_REPEATABLE_READ;
import static java.sql.Connection.TRANSACTION_SERIALIZABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Computed statements run beside writers, and each must find what is true at every instant.
 *
 * <p>The system properties {@code histories.seconds} (for each database and isolation level),
 * {@code histories.seed} and {@code histories.engines} choose a longer run. {@code histories.plain}
 * leaves Formlock out, to show that the plain database keeps the invariants.
 */
class HistoriesTest {
  private static final int SECONDS = Integer.getInteger("histories.seconds", 0);
  private static final long SEED = Long.getLong("histories.seed", 0);
  private static final boolean PLAIN = Boolean.getBoolean("histories.plain");
  private static final int WRITERS = 2;
  private static final int LEAST_ROUNDS = 4;
  private static final int CHANGES_TO_A_LEASE = 10;

  private final Map<String, Integer> broken = new ConcurrentSkipListMap<>();
  private final Map<String, Integer> retried = new ConcurrentSkipListMap<>();
  private final Tally alone = new Tally();
  private final Tally inTransaction = new Tally();
  private final AtomicInteger changes = new AtomicInteger();
  private final AtomicInteger hits = new AtomicInteger();
  private volatile boolean over;

  private static final class Tally {
    int run;
    int retried;

    @Override
    public String toString() {
      return retried + " of " + run + " told to retry";
    }
  }

  static Stream<Arguments> runs() {
    return Stream.of(System.getProperty("histories.engines", "H2,POSTGRESQL,MARIADB").split(","))
        .flatMap(
            engine ->
                Stream.of(
                        TRANSACTION_READ_COMMITTED,
                        TRANSACTION_REPEATABLE_READ,
                        TRANSACTION_SERIALIZABLE)
                    .map(level -> Arguments.of(Engine.valueOf(engine), level)));
  }

  @ParameterizedTest
  @MethodSource("runs")
  void keepEveryInvariant(Engine engine, int level) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (TestDatabase database = engine.create(engine == Engine.H2 ? ";LOCK_TIMEOUT=10000" : "");
        Connection db = connect(database, level)) {
      Bank.create(db);
      List<Future<?>> writers = new ArrayList<>();
      for (int i = 0; i < WRITERS; i++) {
        writers.add(threads.submit(writer(database, new Random(SEED + 10 + i))));
      }
      try {
        Future<?> other = threads.submit(checker(database, level, inTransaction, SEED + 1));
        checker(database, level, alone, SEED).call();
        other.get();
      } finally {
        over = true;
        for (Future<?> writer : writers) {
          writer.get();
        }
      }
      System.out.printf(
          "%s, level %d: %d changes; in auto-commit %s; in transactions %s%n",
          engine, level, changes.get(), alone, inTransaction);
      if (SECONDS > 0) {
        retried.forEach((sql, count) -> System.out.printf("%7d %s%n", count, sql));
      }
      assertThat(broken).isEmpty();
      assertThat(Bank.number(db, "SELECT sum(hits) FROM acct")).isEqualTo(hits.get());
      assertThat(changes).hasValueGreaterThan(LEAST_ROUNDS);
      assertThat(100 * alone.retried).as(retried.toString()).isLessThan(alone.run);
    } finally {
      threads.shutdown();
    }
  }

  private static Connection connect(TestDatabase database, int level) throws SQLException {
    Connection db = PLAIN ? database.connect() : database.connectDirectly(Bank.POLICY);
    db.setTransactionIsolation(level);
    return db;
  }

  private Callable<?> writer(TestDatabase database, Random random) {
    return () -> {
      try (Connection db = connect(database, TRANSACTION_READ_COMMITTED)) {
        db.setAutoCommit(false);
        while (!over) {
          try {
            Bank.change(db, random);
            db.commit();
            if (changes.incrementAndGet() % CHANGES_TO_A_LEASE == 0) {
              // This ends the lease, so the driver asks the catalog in the midst of its statements.
              assertThatThrownBy(() -> Bank.run(db, "DELETE FROM turn WHERE nothing"));
              db.rollback();
            }
          } catch (SQLException e) {
            db.rollback();
            if (!isConflict(e) && !e.getSQLState().startsWith("23")) {
              throw e;
            }
          }
        }
      }
      return null;
    };
  }

  private Callable<?> checker(TestDatabase database, int level, Tally tally, long seed) {
    return () -> {
      Random random = new Random(seed);
      Instant end = Instant.now().plusSeconds(SECONDS);
      List<Invariant> invariants = new ArrayList<>(Invariant.on(database.engine()));
      try (Connection db = connect(database, level)) {
        db.setAutoCommit(tally == alone);
        for (int round = 0; round < LEAST_ROUNDS || Instant.now().isBefore(end); round++) {
          Collections.shuffle(invariants, random);
          for (Invariant invariant : invariants) {
            check(db, invariant, tally, random);
          }
        }
      }
      return null;
    };
  }

  private void check(Connection db, Invariant invariant, Tally tally, Random random)
      throws SQLException {
    String name = (tally == alone ? "alone: " : "in a transaction: ") + invariant.sql();
    tally.run++;
    try {
      if (tally == inTransaction && random.nextBoolean()) {
        Bank.number(db, "SELECT count(*) FROM turn"); // The snapshot is then older than the check.
      }
      int outcome = invariant.outcome(db, 1 + random.nextInt(Bank.ACCOUNTS));
      if (outcome != invariant.expected()) {
        broken.merge(name + " gave " + outcome, 1, Integer::sum);
      }
      if (tally == inTransaction) {
        db.commit();
      }
      hits.addAndGet(invariant.hits());
    } catch (SQLException e) {
      if (!isConflict(e)) {
        throw new SQLException(name, e);
      } else if (tally == inTransaction) {
        db.rollback();
      }
      tally.retried++;
      retried.merge(name, 1, Integer::sum);
    }
  }

  private static boolean isConflict(SQLException e) {
    return String.valueOf(e.getSQLState()).startsWith("40");
  }
}
