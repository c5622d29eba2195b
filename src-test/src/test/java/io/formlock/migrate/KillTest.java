package io.formlock.migrate;

import static io.formlock.migrate.RunningApplicationTest.inBackground;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.formlock.cli.Main;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Kills the command with SIGKILL at random moments while applications write through the driver. For
 * a longer run: {@code -Dtest=KillTest -Dmigration.kills=10 -Dmigration.seed=7}.
 */
class KillTest {
  private static final int KILLS = Integer.getInteger("migration.kills", 1);
  private static final long SEED = Long.getLong("migration.seed", 1);
  private static final int ROWS = 2_000;
  private static final int WRITERS = 2;
  private static final String KEY_1 = "ssn: {format: us-ssn, key: 1, columns: [people.ssn]}";

  /** What the table should read back as. Each writer has its own rows. */
  private final Map<Integer, String> expected = new ConcurrentHashMap<>();

  private final AtomicIntegerArray writes = new AtomicIntegerArray(WRITERS);
  private volatile boolean stop;

  private static String ssn(int number) {
    return "219-%02d-%04d".formatted(1 + number / 9_999, 1 + number % 9_999);
  }

  @ParameterizedTest
  @MethodSource(Server.EACH)
  @Execution(CONCURRENT)
  void everyRowReadsBackAfterEncryptionRotationAndDecryption(Server server) throws Exception {
    Random random = new Random(SEED * 31 + server.engine().ordinal());
    IntStream.range(0, ROWS).forEach(id -> expected.put(id, ssn(id)));
    String rows =
        IntStream.range(0, ROWS)
            .mapToObj(id -> "(%s, '%s')".formatted(id, ssn(id)))
            .collect(joining(","));
    // The command runs in another process, so it reaches H2's in-memory database by TCP.
    org.h2.tools.Server h2 =
        server.engine() == Engine.H2
            ? org.h2.tools.Server.createTcpServer("-tcpPort", "0").start()
            : null;
    try (Estate estate =
        new Estate(
            server,
            Estate.NOTHING,
            "CREATE TABLE people (id INT PRIMARY KEY, ssn CHAR(11) UNIQUE)",
            "INSERT INTO people VALUES " + rows)) {
      String url = estate.database.url();
      if (h2 != null) {
        url = url.replace("h2:", "h2:tcp://127.0.0.1:" + h2.getPort() + "/");
      }
      List<Future<?>> writers = new ArrayList<>();
      for (int writer = 0; writer < WRITERS; writer++) {
        int number = writer;
        Connection application = estate.application();
        writers.add(inBackground(() -> write(application, number)));
      }
      try {
        for (String fields : List.of(KEY_1, KEY_1.replace("key: 1", "key: 2"), Estate.NOTHING)) {
          estate.protect(fields);
          for (int kill = 0; kill < KILLS; kill++) {
            runAndKill(estate, url, random);
          }
          estate.migrate();
          awaitMoreWrites(writers);
        }
      } finally {
        stop = true;
        for (Future<?> writer : writers) {
          writer.get();
        }
      }
      assertThat(estate.stored("people"))
          .hasSameSizeAs(expected.keySet())
          .allMatch(row -> row.get(1).equals(expected.get(Integer.valueOf(row.get(0)))));
    } finally {
      if (h2 != null) {
        h2.stop();
      }
    }
  }

  /** Each connection must come back to life without being told, before the policy changes again. */
  private void awaitMoreWrites(List<Future<?>> writers) throws InterruptedException {
    for (int writer = 0; writer < WRITERS; writer++) {
      int enough = writes.get(writer) + 10;
      for (int wait = 0; wait < 600 && writes.get(writer) < enough; wait++) {
        if (writers.get(writer).isDone()) {
          return; // Its failure is reported at the end.
        }
        Thread.sleep(50);
      }
      assertThat(writes.get(writer)).isGreaterThanOrEqualTo(enough);
    }
  }

  /**
   * Most of a run is start-up and waiting, so the moment is taken from a phase that it announces.
   */
  private static void runAndKill(Estate estate, String url, Random random) throws Exception {
    String phase =
        List.of("Waiting", "Converting", "Converting", "Committing", "Finishing")
            .get(random.nextInt(5));
    int delay = random.nextInt(Map.of("Waiting", 2_200, "Converting", 300).getOrDefault(phase, 5));
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "migrate",
                "--yes",
                "--policy=" + estate.policy.path(),
                "--url=" + url)
            .redirectErrorStream(true)
            .start();
    try (BufferedReader output = process.inputReader(UTF_8)) {
      String line =
          output
              .lines()
              .filter(l -> l.matches(phase + ".*|formlock:.*|Nothing to do.*|Migrated.*"))
              .findFirst()
              .orElseThrow();
      assertThat(line).doesNotStartWith("formlock:");
      Thread.sleep(delay);
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  /** Inserts, updates and reads; one writer in auto-commit mode and the other in transactions. */
  private Void write(Connection application, int writer) throws Exception {
    Random random = new Random(writer);
    try (application;
        PreparedStatement insert =
            application.prepareStatement("INSERT INTO people (ssn, id) VALUES (?, ?)");
        PreparedStatement update =
            application.prepareStatement("UPDATE people SET ssn = ? WHERE id = ?")) {
      boolean transactions = writer % 2 == 1;
      application.setAutoCommit(!transactions);
      for (int fresh = ROWS + writer; !stop; fresh += WRITERS) {
        int old = random.nextInt(ROWS / WRITERS) * WRITERS + writer;
        int id = random.nextBoolean() ? fresh : old;
        try {
          String read = "SELECT id FROM people WHERE ssn = '" + expected.get(old) + "'";
          assertThat(TestDatabase.query(application, read)).containsExactly(List.of("" + old));
          PreparedStatement statement = id == fresh ? insert : update;
          statement.setString(1, ssn(fresh));
          statement.setInt(2, id);
          assertThat(statement.executeUpdate()).isEqualTo(1);
          if (transactions) {
            application.commit();
          }
          expected.put(id, ssn(fresh));
          writes.incrementAndGet(writer);
        } catch (SQLException e) {
          assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo("40001");
          if (transactions) {
            application.rollback();
          }
        }
        Thread.sleep(10);
      }
    }
    return null;
  }
}
