package io.formlock.jdbc.engine;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.keys.Keyring;
import io.formlock.policy.Policy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;

/** An H2 database in memory, with a table {@code people}, that counts the reads of its ledger. */
public final class MemoryDatabase implements AutoCloseable {
  private static final Keyring KEYRING = Keyring.generate();
  public static final Formlock FORMLOCK = formlock("format: us-ssn");

  private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
  private final Sql outsider;

  public MemoryDatabase() throws SQLException {
    outsider = new Sql(DriverManager.getConnection(url));
    outsider.run("CREATE TABLE people (id INT, ssn VARCHAR(11))");
    outsider.run("CREATE USER clerk PASSWORD '' ADMIN");
    outsider.run("SET QUERY_STATISTICS_MAX_ENTRIES 10000");
    outsider.run("SET QUERY_STATISTICS TRUE");
  }

  /** A policy that gives {@code people.ssn} these options. */
  public static Formlock formlock(String options) {
    String yaml = "fields: {ssn: {" + options + ", columns: [people.ssn]}}";
    return Formlock.of(Policy.parse(yaml, "test policy"), KEYRING);
  }

  /** A client that does not go through the driver. */
  public Sql outsider() {
    return outsider;
  }

  /** A started connection, with some of H2's settings. */
  public ConnectionExecutor connect(Engine engine, Formlock formlock, String settings)
      throws SQLException {
    Connection real = DriverManager.getConnection(url + settings);
    ConnectionExecutor executor =
        new ConnectionExecutor(engine, real, formlock, Settings.of(Map.of()), false);
    executor.start();
    return executor;
  }

  public long ledgerReads() throws SQLException {
    return outsider.one(
        "SELECT SUM(EXECUTION_COUNT), RAND() FROM INFORMATION_SCHEMA.QUERY_STATISTICS WHERE SQL_STATEMENT LIKE 'SELECT row_format%'",
        row -> row.getLong(1));
  }

  @Override
  public void close() throws SQLException {
    outsider.connection().createStatement().execute("SHUTDOWN");
  }
}
