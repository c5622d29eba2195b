package io.formlock.jdbc;

import static io.formlock.jdbc.engine.MemoryDatabase.FORMLOCK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.formlock.jdbc.compute.run.MemoryPool;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.engine.Engine;
import io.formlock.jdbc.engine.FakeTicker;
import io.formlock.jdbc.engine.MemoryDatabase;
import io.formlock.jdbc.ledger.Fence;
import java.sql.SQLException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How long, and for whom, the catalog's answers are trusted. Time passes only when a test says. */
class LeaseTest {
  private static final String SSN = "219-44-1001";
  private static final String READ = "SELECT ssn FROM people";
  private static final String WRITE = "INSERT INTO people (id, ssn) VALUES (1, '" + SSN + "')";

  private final FakeTicker ticker = new FakeTicker();
  private final Engine engine = new Engine(ticker, MemoryPool.JVM);
  private MemoryDatabase database;
  private MemoryDatabase other;
  private Sql client;
  private Sql sibling;
  private Sql clerk;
  private Sql elsewhere;

  @BeforeEach
  void takeLeases() throws SQLException {
    database = new MemoryDatabase();
    other = new MemoryDatabase();
    client = connect(database, "");
    sibling = connect(database, "");
    clerk = connect(database, ";USER=clerk");
    elsewhere = connect(other, "");
    client.run(WRITE);
    elsewhere.run(WRITE);
    for (Sql each : new Sql[] {client, clerk, elsewhere}) {
      each.strings(READ);
    }
  }

  @AfterEach
  void shutDown() throws SQLException {
    database.close();
    other.close();
  }

  private Sql connect(MemoryDatabase to, String settings) throws SQLException {
    return new Sql(new ProtectedConnection(to.connect(engine, FORMLOCK, settings)));
  }

  /** Reads the table, and says how often the ledger was read for that. */
  private static long ledgerReads(MemoryDatabase database, Sql reader) throws SQLException {
    long before = database.ledgerReads();
    assertThat(reader.strings(READ)).containsOnly(SSN);
    return database.ledgerReads() - before;
  }

  private static void assertFails(String state, ThrowingCallable call) {
    assertThatExceptionOfType(SQLException.class)
        .isThrownBy(call)
        .extracting(SQLException::getSQLState)
        .isEqualTo(state);
  }

  @Test
  void anAnswerIsTrustedForOneSecond() throws SQLException {
    ticker.advanceMillis(999);
    assertThat(ledgerReads(database, client)).isZero();
    ticker.advanceMillis(1);
    assertThat(ledgerReads(database, client)).isOne();
    assertThat(ledgerReads(database, client)).isZero();
  }

  @Test
  void onlyEqualSessionsShareARenewal() throws SQLException {
    ticker.advanceMillis(1000);
    assertThat(ledgerReads(database, client)).isOne();
    assertThat(ledgerReads(database, sibling)).isZero();
    assertThat(ledgerReads(database, clerk)).isOne();
  }

  @Test
  void aNewConnectionTrustsNothingOlderThanItself() throws SQLException {
    assertThat(ledgerReads(database, connect(database, ""))).isOne();
  }

  @Test
  void enginesShareNothing() throws SQLException {
    Engine second = new Engine(ticker, MemoryPool.JVM);
    Sql apart = new Sql(new ProtectedConnection(database.connect(second, FORMLOCK, "")));
    ticker.advanceMillis(1000);
    assertThat(ledgerReads(database, client)).isOne();
    assertThat(ledgerReads(database, apart)).isPositive();
  }

  @Test
  void anErrorEndsItsOwnSessionsLeaseAndNoOtherDatabases() throws SQLException {
    assertFails("42S02", () -> client.strings("SELECT 1 FROM nowhere"));
    assertThat(ledgerReads(other, elsewhere)).isZero();
    assertThat(ledgerReads(database, sibling)).isOne();
  }

  @Test
  void anErrorThatSaysNothingOfTheSchemaEndsNoLease() throws SQLException {
    assertFails("22012", () -> client.strings("SELECT 1 / 0"));
    assertThat(ledgerReads(database, client)).isZero();
  }

  @Test
  void ddlEndsEveryUsersLeaseOnItsDatabaseAndNoOthers() throws SQLException {
    client.run("ALTER TABLE people ADD city VARCHAR(20)");
    assertThat(ledgerReads(database, clerk)).isOne();
    assertThat(ledgerReads(other, elsewhere)).isZero();
  }

  @Test
  void anotherClientsChangeToTheLedgerCountsWhenTheLeaseEnds() throws SQLException {
    database.outsider().run("UPDATE formlock_ledger SET key_version = 9");
    assertThat(client.strings(READ)).containsExactly(SSN);
    ticker.advanceMillis(1000);
    assertFails("0A000", () -> client.strings(READ));
  }

  @Test
  void aTableThatWasMissingIsSeenAtOnce() throws SQLException {
    assertFails("42S02", () -> client.strings("SELECT code FROM codes"));
    assertFails("42S02", () -> client.strings("SELECT code FROM codes"));
    database.outsider().run("CREATE VIEW codes AS SELECT ssn AS code FROM people");
    assertThat(client.strings("SELECT code FROM codes")).containsExactly(SSN);
  }

  @Test
  void redefiningAnEmptiedColumnWaitsOutEveryLease() throws SQLException {
    database.outsider().run("DELETE FROM people");
    new Sql(
            new ProtectedConnection(
                database.connect(
                    engine, MemoryDatabase.formlock("format: us-ssn, label: new"), "")))
        .run(WRITE);
    assertThat(ticker.slept()).isBetween(Fence.LEASES.minusMillis(1), Fence.LEASES);
    assertFails("0A000", () -> client.run(WRITE));
  }
}
