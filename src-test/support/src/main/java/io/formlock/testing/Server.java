package io.formlock.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One of the servers that scripts/with-servers starts, with the engine whose JDBC driver reaches
 * it.
 *
 * @param name the middle of the variable that holds its port, as in FORMLOCK_TEST_PG18_PORT
 */
public record Server(String name, Engine engine) {
  public static final Server POSTGRESQL_18 = new Server("PG18", Engine.POSTGRESQL);

  /** A real MySQL server, through MySQL Connector/J. */
  public static final Server MYSQL = new Server("MYSQL", Engine.MYSQL_DRIVER);

  /** The same server through MariaDB Connector/J, which the command ships with. */
  public static final Server MYSQL_BY_MARIADB_DRIVER = new Server("MYSQL", Engine.MARIADB);

  /** For {@code @MethodSource}: {@link #each}, {@link #all} and {@link #withInnoDb}. */
  public static final String EACH = "io.formlock.testing.Server#each";

  public static final String ALL = "io.formlock.testing.Server#all";
  public static final String WITH_INNODB = "io.formlock.testing.Server#withInnoDb";

  /** Each server once, through its own connector. */
  public static List<Server> each() {
    return List.of(
        Engine.H2.server(),
        Engine.POSTGRESQL.server(),
        POSTGRESQL_18,
        Engine.MARIADB.server(),
        MYSQL);
  }

  /** MariaDB and MySQL, through the connector that the command ships with. */
  public static List<Server> withInnoDb() {
    return List.of(Engine.MARIADB.server(), MYSQL_BY_MARIADB_DRIVER);
  }

  /** Each engine's own server, and then the newer ones. */
  public static List<Server> all() {
    return Stream.concat(
            Stream.of(Engine.values()).map(Engine::server),
            Stream.of(POSTGRESQL_18, MYSQL, MYSQL_BY_MARIADB_DRIVER))
        .toList();
  }

  /**
   * The server that prints so: an engine's name, or one such as {@code POSTGRESQL@PG17}. {@code
   * MYSQL} is short for {@link #MYSQL}.
   */
  public static Server valueOf(String text) {
    if (text.equals(MYSQL.name)) {
      return MYSQL;
    }
    String[] parts = text.split("@", 2);
    Engine engine = Engine.valueOf(parts[0]);
    return parts.length == 1 ? engine.server() : new Server(parts[1], engine);
  }

  /** A new, empty database, dropped when it is closed. */
  public TestDatabase create() throws SQLException {
    return create("");
  }

  /** A new database with options for CREATE DATABASE or, on H2, settings to append to the URL. */
  public TestDatabase create(String options) throws SQLException {
    return new TestDatabase(this, options);
  }

  /** The port on loopback; 0 for H2, which runs in this process. */
  public int port() {
    if (engine == Engine.H2) {
      return 0;
    }
    String port = System.getenv("FORMLOCK_TEST_" + name + "_PORT");
    return Integer.parseInt(Programs.required("The server for " + this, Optional.ofNullable(port)));
  }

  public int majorVersion() {
    try (Connection connection = DriverManager.getConnection(adminUrl())) {
      return connection.getMetaData().getDatabaseMajorVersion();
    } catch (SQLException e) {
      throw new IllegalStateException(this + " cannot be reached", e);
    }
  }

  public boolean isMySql() {
    return name.startsWith("MYSQL");
  }

  String adminUrl() {
    return engine.url(port(), engine.adminDatabase());
  }

  @Override
  public String toString() {
    return equals(engine.server()) ? engine.name() : engine + "@" + name;
  }
}
