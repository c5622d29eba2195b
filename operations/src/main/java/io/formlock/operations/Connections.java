package io.formlock.operations;

import io.formlock.FormlockException;
import io.formlock.operations.backend.Backend;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Opens the connections on which operations see what a database really holds. */
public final class Connections {
  private Connections() {}

  /** A connection of the database's own driver, even if the URL is the application's. */
  public static Connection open(String url, @Nullable String user, @Nullable String password)
      throws SQLException {
    String own =
        url.strip()
            .replaceFirst("^jdbc:formlock:", "jdbc:")
            .replaceAll(";formlock\\.[^;]*|(?<=[?&])formlock\\.[^&]*&?", "");
    Backend backend = backendOf(own);
    // A driver would take the password for a port, and quote it.
    if (own.matches("(?s)[^/]*//[^/?:\\[(]*:(?!\\d*[/,?;]).*@.*")) {
      throw new FormlockException(
          "the URL cannot hold user:password@ before its host; give them as its user and password options");
    }
    Properties properties = new Properties();
    if (user != null) {
      properties.setProperty("user", user);
    }
    if (password != null) {
      properties.setProperty("password", password);
    }
    return backend.connect(own, properties);
  }

  private static Backend backendOf(String url) {
    List<String> prefixes = new ArrayList<>();
    for (Backend backend : Backend.all()) {
      String prefix = "jdbc:" + backend.dialect().urlScheme() + ":";
      if (url.startsWith(prefix)) {
        return backend;
      }
      prefixes.add(prefix);
    }
    String last = prefixes.remove(prefixes.size() - 1);
    throw new FormlockException(
        "the URL must begin with " + String.join(", ", prefixes) + " or " + last);
  }
}
