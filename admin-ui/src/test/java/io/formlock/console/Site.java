package io.formlock.console;

import static java.util.Objects.requireNonNull;

import io.formlock.Formlock;
import io.formlock.cli.ConsoleServer;
import io.formlock.keys.EnvironmentSecrets;
import io.formlock.keys.MasterKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;

/** A console on a free loopback port, with its own policy, keyring and H2 database. */
final class Site implements AutoCloseable {
  static final String PASSWORD = "correct horse battery";

  /** The hash of {@link #PASSWORD} at bcrypt's lowest cost, which keeps the tests quick. */
  private static final String HASH = requireNonNull(new BCryptPasswordEncoder(4).encode(PASSWORD));

  static final String POLICY =
      """
      # Reviewed by the data team.
      version: 1
      fields:
        # Addresses.
        email: {format: email, columns: [members.email]}  # since the start
      """;

  final Path policy;
  final String database =
      "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE";
  private final ConsoleServer.Running console;

  /** Starts it with some more lines under {@code console:}, which follow its list of databases. */
  Site(Path folder, String settings) throws IOException, SQLException {
    policy = Files.writeString(folder.resolve("formlock.yaml"), POLICY);
    MasterKey master = MasterKey.passphrase(System.getenv(EnvironmentSecrets.PASSPHRASE));
    Formlock.init(policy, master);
    execute("CREATE TABLE members (id INT PRIMARY KEY, email VARCHAR(80), member_no VARCHAR(12))");
    Path config =
        Files.writeString(
            folder.resolve("console.yaml"),
            """
            console:
              users:
                - {name: ada, password: '%2$s', role: editor}
                - {name: grace, password: '%2$s', role: editor}
                - {name: guessed, password: '%2$s'}
                - {name: vic, password: '%3$s'}
              databases:
                - {name: club, url: '%1$s'}
            """
                    .formatted(database, HASH, PASSWORD)
                + settings.indent(2));
    console =
        new SpringConsole()
            .start(new ConsoleServer.Launch(policy, master, null, config, "127.0.0.1", 0));
  }

  String url() {
    return console.url();
  }

  String policyText() throws IOException {
    return Files.readString(policy);
  }

  void execute(String... statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection(database);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** A query's first column, as the database holds it. */
  List<String> stored(String sql) throws SQLException {
    return column(database, sql);
  }

  /** A query's first column, as an application reads it through the driver and the saved policy. */
  List<String> read(String sql) throws SQLException {
    return column(database.replace("jdbc:", "jdbc:formlock:") + ";formlock.policy=" + policy, sql);
  }

  private static List<String> column(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }

  @Override
  public void close() throws SQLException {
    console.close();
    execute("SHUTDOWN");
  }
}
