package io.formlock.ledger;

import static io.formlock.ledger.Beneath.run;
import static io.formlock.testing.TestDatabase.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.formlock.keys.KeyringFile;
import io.formlock.keys.MasterKey;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import io.formlock.testing.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One connection that goes between two servers. One has been rotated to key 2; the other, like a
 * replica that lags and like the application's policy, is still under key 1.
 */
class SeveralServersTest {
  private static final String SSN = "219-44-1001";
  private static final String INSERT = "INSERT INTO people VALUES ('" + SSN + "')";
  private static final String READ = "SELECT DISTINCT ssn FROM people";
  private static final String FIELDS =
      "fields: {ssn: {format: us-ssn, key: %d, columns: [people.ssn]}}";

  private static SecondMariaDb second;
  private static TestPolicy old;
  private static TestPolicy rotated;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException, InterruptedException {
    second = new SecondMariaDb(folder);
    old = TestPolicy.of(FIELDS.formatted(1));
    KeyringFile.rotate(
        old.path().resolveSibling("formlock.keyring"),
        MasterKey.passphrase(System.getenv("FORMLOCK_PASSPHRASE")));
    rotated =
        new TestPolicy(
            Files.writeString(old.path().resolveSibling("rotated.yaml"), FIELDS.formatted(2)));
  }

  @AfterAll
  static void stop() {
    if (second != null) {
      second.close();
    }
  }

  /** Databases of one name. Closing them checks that each still holds one ciphertext. */
  private static final class Pair implements AutoCloseable {
    final TestDatabase ahead;
    final int lagging;
    final String laggingUrl;
    final String server;

    Pair(Engine engine, int lagging) throws SQLException {
      this.ahead = engine.create();
      this.lagging = lagging;
      this.laggingUrl = ahead.url().replace(":" + engine.port(), ":" + lagging);
      this.server = laggingUrl.replace(ahead.name(), engine == Engine.POSTGRESQL ? "postgres" : "");
      try (Connection admin = DriverManager.getConnection(server)) {
        run(admin, "CREATE DATABASE " + ahead.name());
      }
      fill(ahead.url(), rotated);
      fill(laggingUrl, old);
    }

    Pair() throws SQLException {
      this(Engine.MARIADB, second.port);
    }

    private static void fill(String url, TestPolicy policy) throws SQLException {
      try (Connection db = protect(url, policy)) {
        run(db, "CREATE TABLE people (ssn VARCHAR(11))");
        run(db, INSERT);
      }
    }

    Connection connect(String scheme, int first, int other, String options) throws SQLException {
      return protect(
          "jdbc:%s://127.0.0.1:%d,127.0.0.1:%d/%s?user=%s%s"
              .formatted(
                  scheme,
                  first,
                  other,
                  ahead.name(),
                  scheme.equals("postgresql") ? "postgres" : "root",
                  options),
          old);
    }

    @Override
    public void close() throws SQLException {
      try (ahead;
          Connection admin = DriverManager.getConnection(server)) {
        try (Connection behind = DriverManager.getConnection(laggingUrl)) {
          assertThat(query(behind, READ)).hasSize(1);
        }
        assertThat(ahead.query(READ)).hasSize(1);
        run(admin, "DROP DATABASE " + ahead.name());
      }
    }
  }

  private static Connection protect(String url, TestPolicy policy) throws SQLException {
    return DriverManager.getConnection(
        url.replace("jdbc:", "jdbc:formlock:") + "&formlock.policy=" + policy.path());
  }

  private static void assertRefused(Executable statement) {
    assertThatExceptionOfType(SQLException.class)
        .isThrownBy(statement::execute)
        .extracting(SQLException::getSQLState)
        .isEqualTo("0A000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mariadb:replication", "mysql:replication"})
  void aReplicasLedgerIsNotThePrimarys(String scheme) throws SQLException {
    for (String options : List.of("", "&useServerPrepStmts=true")) {
      try (Pair pair = new Pair();
          Connection db = pair.connect(scheme, Engine.MARIADB.port(), second.port, options)) {
        for (boolean autoCommit : List.of(true, true, false, false)) {
          db.setAutoCommit(autoCommit);
          db.setReadOnly(true);
          assertThat(query(db, READ)).containsExactly(List.of(SSN));
          PreparedStatement prepared = db.prepareStatement(READ);
          Statement plain = db.createStatement();
          db.setReadOnly(false);
          assertRefused(() -> run(db, INSERT));
          assertRefused(prepared::executeQuery);
          assertRefused(() -> plain.executeQuery(READ));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mariadb:replication", "mysql:replication"})
  void aStatementFollowsItsConnectionToTheServerThatWasChecked(String scheme) throws SQLException {
    try (Pair pair = new Pair();
        Connection db =
            pair.connect(scheme, second.port, Engine.MARIADB.port(), "&useServerPrepStmts=true")) {
      db.setReadOnly(true);
      Statement plain = db.createStatement();
      PreparedStatement prepared = db.prepareStatement(READ);
      db.setReadOnly(false);
      for (var rows : List.of(plain.executeQuery(READ), prepared.executeQuery())) {
        assertThat(rows.next()).isTrue();
        assertThat(rows.getString(1)).isEqualTo(SSN);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mariadb:sequential", "mariadb:failover", "mysql"})
  void aFailoverForgetsTheServerThatFailed(String scheme) throws SQLException {
    try (Pair pair = new Pair()) {
      Wire first = new Wire(second.port);
      try (first;
          Connection db =
              pair.connect(
                  scheme,
                  first.port(),
                  Engine.MARIADB.port(),
                  "&failOverReadOnly=false&transactionReplay=true&retriesAllDown=4")) {
        String port = query(db, "SELECT @@port").get(0).get(0);
        if (port.equals(String.valueOf(second.port))) { // "failover" begins with either
          run(db, INSERT);
        }
        first.close();
        try {
          run(db, "SELECT 1");
        } catch (SQLException lost) {
          assertThat(lost.getSQLState()).matches("08...|25S03");
        }
        assertRefused(() -> run(db, INSERT));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3})
  void eachBalancedStatementIsCheckedOnItsOwnServer(int statementsPerServer) throws SQLException {
    try (Pair pair = new Pair();
        Connection db =
            pair.connect(
                "mysql:loadbalance",
                second.port,
                Engine.MARIADB.port(),
                "&loadBalanceAutoCommitStatementThreshold=" + statementsPerServer)) {
      int written = 0;
      int refused = 0;
      for (int i = 0; i < 200 && (written < 5 || refused < 5); i++) {
        try {
          run(db, INSERT);
          written++;
        } catch (SQLException e) {
          assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo("0A000");
          refused++;
        }
        db.setAutoCommit(false);
        db.commit(); // The driver chooses a server again.
        db.setAutoCommit(true);
      }
      assertThat(List.of(written, refused)).allMatch(count -> count >= 5);
    }
  }

  @Test
  void eachOfPostgresqlsHostsHasItsOwnLedger() throws SQLException {
    int ahead = Engine.POSTGRESQL.port();
    try (Pair pair = new Pair(Engine.POSTGRESQL, Server.POSTGRESQL_18.port());
        Connection one = pair.connect("postgresql", pair.lagging, ahead, "");
        Connection other = pair.connect("postgresql", ahead, pair.lagging, "")) {
      run(one, INSERT);
      assertRefused(() -> run(other, INSERT));
    }
  }

  @Test
  void aWrapperMayRouteEachCall() throws SQLException {
    try (Pair pair = new Pair();
        Connection ahead = pair.ahead.connect();
        Connection behind = DriverManager.getConnection(pair.laggingUrl)) {
      AtomicReference<Connection> route = new AtomicReference<>(behind);
      Connection router = Beneath.wrapper(Connection.class, method -> route.get());
      Connection db = Beneath.lending(old, () -> router).getConnection();
      run(db, INSERT);
      route.set(ahead);
      assertRefused(() -> run(db, INSERT));
      Statement leftBehind = db.createStatement();
      route.set(behind);
      assertRefused(() -> leftBehind.execute(INSERT));
      run(db, INSERT);
    }
  }
}
