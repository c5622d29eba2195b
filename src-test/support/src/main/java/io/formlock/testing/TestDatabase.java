package io.formlock.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A database of one test's own. Its methods bypass Formlock unless they take a policy. */
public final class TestDatabase implements AutoCloseable {
  private final Server server;
  private final Engine engine;
  private final String name = "t_" + UUID.randomUUID().toString().substring(24);
  private final String url;
  private @Nullable Wire wire;

  TestDatabase(Server server, String options) throws SQLException {
    this.server = server;
    this.engine = server.engine();
    this.url = engine.url(server.port(), name) + (engine == Engine.H2 ? options : "");
    if (engine != Engine.H2) {
      run(server.adminUrl(), "CREATE DATABASE " + name + " " + options);
    }
  }

  public Engine engine() {
    return engine;
  }

  public Server server() {
    return server;
  }

  public String name() {
    return name;
  }

  /** The database's own URL. */
  public String url() {
    return url;
  }

  /** The database's own URL by way of the relay that {@link #traffic} reads. */
  public synchronized String tappedUrl() {
    if (engine == Engine.H2) {
      return url;
    }
    if (wire == null) {
      wire = new Wire(server.port());
    }
    return engine.url(wire.port(), name);
  }

  /** A Formlock URL that names the policy and goes by way of the relay. */
  public String protectedUrl(TestPolicy policy) {
    return protect(tappedUrl(), policy);
  }

  private String protect(String plainUrl, TestPolicy policy) {
    return "jdbc:formlock:"
        + plainUrl.substring("jdbc:".length())
        + (engine == Engine.H2 ? ";" : "&")
        + "formlock.policy="
        + policy.path();
  }

  /** What crossed the relay, either way, since the last call; nothing on H2. */
  public synchronized String traffic() {
    return wire == null ? "" : wire.drain();
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  public Connection connect(TestPolicy policy) throws SQLException {
    return DriverManager.getConnection(protectedUrl(policy));
  }

  /** A protected connection whose traffic is not recorded. */
  public Connection connectDirectly(TestPolicy policy) throws SQLException {
    return DriverManager.getConnection(protect(url, policy));
  }

  public void execute(String... statements) throws SQLException {
    run(url, statements);
  }

  /** The rows of a query as the database holds them. */
  public List<List<String>> query(String sql) throws SQLException {
    try (Connection connection = connect()) {
      return query(connection, sql);
    }
  }

  /** The rows of a query, each cell as text. */
  public static List<List<String>> query(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  @Override
  public synchronized void close() throws SQLException {
    if (wire != null) {
      wire.close();
    }
    switch (engine) {
      case H2 -> execute("SHUTDOWN");
      case POSTGRESQL -> run(server.adminUrl(), "DROP DATABASE " + name + " WITH (FORCE)");
      default -> run(server.adminUrl(), "SET lock_wait_timeout = 20", "DROP DATABASE " + name);
    }
  }

  private static void run(String url, String... statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}
