package io.formlock.jdbc.dialect;

import io.formlock.jdbc.error.Errors;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** The databases that the driver supports. */
public final class Dialects {
  private static final List<Dialect> ALL =
      ServiceLoader.load(Dialect.class, Dialect.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private Dialects() {}

  public static List<Dialect> all() {
    return ALL;
  }

  /** The dialect of a database that gives this name for itself. */
  public static Dialect named(String product) throws SQLException {
    for (Dialect dialect : ALL) {
      if (dialect.name().equals(product)) {
        return dialect;
      }
    }
    throw Errors.refused(
        product + " is not a database whose SQL the driver knows",
        "Use H2, PostgreSQL, MariaDB or MySQL, or encrypt the values with the SDK.");
  }

  /** The dialect whose URLs have this word after {@code jdbc:}. */
  public static Optional<Dialect> ofScheme(String scheme) {
    return ALL.stream().filter(dialect -> dialect.urlScheme().equals(scheme)).findFirst();
  }

  /** A driver that is none of the known ones is taken to behave like the database's own. */
  static ClientDriver clientDriver(Connection connection, Dialect database) throws SQLException {
    ClientDriver own = database.clientDriver(connection);
    if (own.isInUse()) {
      return own;
    }
    for (Dialect other : ALL) {
      ClientDriver driver = other.clientDriver(connection);
      if (driver.isInUse()) {
        return driver;
      }
    }
    return own;
  }
}
