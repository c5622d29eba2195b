package io.formlock.migrate;

import io.formlock.keys.KeyringFile;
import io.formlock.keys.MasterKey;
import io.formlock.operations.migrate.Migration;
import io.formlock.operations.migrate.MigrationOptions;
import io.formlock.operations.migrate.Obstacle;
import io.formlock.operations.migrate.Progress;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import io.formlock.testing.TestUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;

/** A database with a policy file that a test edits, under a keyring that has two keys. */
final class Estate implements AutoCloseable {
  /** A policy needs a field, even when it protects no column. */
  static final String NOTHING = "spare: {format: text}";

  private static final Path KEYRING = twoKeys();

  final TestDatabase database;
  final TestPolicy policy;

  Estate(Server server, String fields, String... schema) throws SQLException, IOException {
    Path folder = Files.createTempDirectory(KEYRING.getParent(), "estate");
    this.policy = new TestPolicy(folder.resolve("formlock.yaml"));
    this.database = server.create();
    protect(fields);
    database.execute(schema);
  }

  Estate(Engine engine, String fields, String... schema) throws SQLException, IOException {
    this(engine.server(), fields, schema);
  }

  private static Path twoKeys() {
    Path file =
        TestPolicy.of("fields: {" + NOTHING + "}").path().resolveSibling("formlock.keyring");
    KeyringFile.rotate(file, MasterKey.passphrase(System.getenv("FORMLOCK_PASSPHRASE")));
    return file;
  }

  /** Replaces the policy at a stroke, as a running application may read it at any moment. */
  void protect(String fields) throws IOException {
    Path draft = policy.path().resolveSibling("draft");
    Files.writeString(draft, "keyring: " + KEYRING + "\nfields: {" + fields + "}\n");
    Files.move(draft, policy.path(), StandardCopyOption.ATOMIC_MOVE);
  }

  Connection application() throws SQLException {
    return database.connect(policy);
  }

  interface Use<T> {
    T of(Migration migration) throws SQLException;
  }

  <T> T plan(MigrationOptions options, Use<T> use) throws SQLException {
    try (Connection connection = DriverManager.getConnection(database.tappedUrl())) {
      return use.of(Migration.plan(connection, policy.formlock(), options));
    }
  }

  <T> T plan(Use<T> use) throws SQLException {
    return plan(MigrationOptions.DEFAULT, use);
  }

  List<Obstacle> obstaclesFor(TestUser user) throws SQLException {
    try (Connection connection = DriverManager.getConnection(user.url(database.url()))) {
      return Migration.plan(connection, policy.formlock()).obstacles();
    }
  }

  Migration.Result migrate() throws SQLException {
    return plan(migration -> migration.run(Progress.NONE));
  }

  /** A table's rows as the database holds them, in an order that depends only on their values. */
  List<List<String>> stored(String table) throws SQLException {
    return sorted(database.query("SELECT * FROM " + table));
  }

  /** The same as an application sees them. */
  List<List<String>> seen(String table) throws SQLException {
    try (Connection connection = application()) {
      return sorted(TestDatabase.query(connection, "SELECT * FROM " + table));
    }
  }

  private static List<List<String>> sorted(List<List<String>> rows) {
    return rows.stream().sorted(Comparator.comparing(List::toString)).toList();
  }

  @Override
  public void close() throws SQLException {
    database.close();
  }
}
