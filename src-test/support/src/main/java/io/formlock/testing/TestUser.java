package io.formlock.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;

/** A user without a password, who has only the rights that a test grants. */
public final class TestUser implements AutoCloseable {
  private final TestDatabase database;
  private final String name = "u_" + UUID.randomUUID().toString().substring(24);

  public TestUser(TestDatabase database) throws SQLException {
    this.database = database;
    database.execute(
        "CREATE USER " + account() + (database.engine() == Engine.H2 ? " PASSWORD ''" : ""));
  }

  public String name() {
    return name;
  }

  /** Naming the host puts it ahead of the anonymous user that some servers are installed with. */
  private String account() {
    return switch (database.engine()) {
      case H2, POSTGRESQL -> name;
      case MARIADB, MYSQL_DRIVER -> name + "@'127.0.0.1'";
    };
  }

  /** Grants rights such as {@code SELECT ON people}. */
  public TestUser grant(String... rights) throws SQLException {
    for (String right : rights) {
      database.execute("GRANT " + right + " TO " + account());
    }
    return this;
  }

  /** What an application needs, and no more: to read and write rows, and to call routines. */
  public TestUser grantRowsAndRoutines() throws SQLException {
    return grant(
        "SELECT, INSERT, UPDATE, DELETE"
            + switch (database.engine()) {
              case H2 -> " ON SCHEMA PUBLIC";
              case POSTGRESQL -> " ON ALL TABLES IN SCHEMA public";
              case MARIADB, MYSQL_DRIVER -> ", EXECUTE ON *";
            });
  }

  /** One of the database's URLs, for this user. */
  public String url(String administrators) {
    return database.engine() == Engine.H2
        ? administrators.replace(";DB_CLOSE_DELAY=-1", "") + ";USER=" + name
        : administrators.replaceFirst("user=\\w+", "user=" + name);
  }

  public Connection connect(TestPolicy policy) throws SQLException {
    return DriverManager.getConnection(url(database.protectedUrl(policy)));
  }

  @Override
  public void close() throws SQLException {
    if (database.engine() == Engine.POSTGRESQL) {
      database.execute("DROP OWNED BY " + name + " CASCADE");
    }
    database.execute("DROP USER " + account());
  }
}
