package io.formlock.testing;

import java.sql.SQLException;

/** A database together with the JDBC driver that reaches it. */
public enum Engine {
  H2("jdbc:h2:mem:%2$s;DB_CLOSE_DELAY=-1", "H2", ""),
  POSTGRESQL("jdbc:postgresql://127.0.0.1:%d/%s?user=postgres&sslmode=disable", "PG", "postgres"),
  MARIADB("jdbc:mariadb://127.0.0.1:%d/%s?user=root&allowMultiQueries=true", "MARIADB", "mysql"),
  /** The MariaDB server through MySQL Connector/J. */
  MYSQL_DRIVER(
      "jdbc:mysql://127.0.0.1:%d/%s?user=root&allowMultiQueries=true&sslMode=DISABLED",
      "MARIADB", "mysql");

  private final String url;
  private final String serverName;
  private final String adminDatabase;

  Engine(String url, String serverName, String adminDatabase) {
    this.url = url;
    this.serverName = serverName;
    this.adminDatabase = adminDatabase;
  }

  /** A new, empty database, dropped when it is closed. */
  public TestDatabase create() throws SQLException {
    return create("");
  }

  /** A new database with options for CREATE DATABASE or, on H2, settings to append to the URL. */
  public TestDatabase create(String options) throws SQLException {
    return server().create(options);
  }

  /** The server's port on loopback; 0 for H2, which runs in this process. */
  public int port() {
    return server().port();
  }

  /** The server that tests of this engine use unless they ask for another. */
  public Server server() {
    return new Server(serverName, this);
  }

  String url(int port, String database) {
    return url.formatted(port, database);
  }

  String adminDatabase() {
    return adminDatabase;
  }
}
