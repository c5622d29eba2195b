package io.formlock.console.config;

import io.formlock.FormlockException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code console} section of the configuration file. A misspelt key stops the start.
 *
 * @param hosts the names by which browsers may reach the console, besides localhost
 * @param state the folder of the history, the audit log and the generated password's hash
 */
@ConfigurationProperties(prefix = "console", ignoreUnknownFields = false)
public record ConsoleSettings(
    @DefaultValue List<Database> databases,
    @DefaultValue List<User> users,
    @Nullable Oidc oidc,
    @DefaultValue List<String> hosts,
    @Nullable String state) {

  /** A database that the console may connect to. */
  public record Database(
      String name, String url, @Nullable String user, @Nullable String password) {
    /** Checks that nothing is missing. */
    public Database {
      require(name, "name");
      require(url, "url");
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** Someone who logs in with a password, which is given as it is or as a bcrypt hash. */
  public record User(String name, String password, @DefaultValue("viewer") Role role) {
    /** Checks that nothing is missing. */
    public User {
      require(name, "name");
      require(password, "password");
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** An OpenID Connect provider, and the values of a claim that give each role. */
  public record Oidc(
      String issuer,
      String clientId,
      String clientSecret,
      @DefaultValue({"openid", "profile", "email"}) List<String> scopes,
      @DefaultValue("groups") String claim,
      @DefaultValue List<String> editors,
      @DefaultValue List<String> viewers) {
    /** Checks that nothing is missing. */
    public Oidc {
      require(issuer, "issuer");
      require(clientId, "client-id");
      require(clientSecret, "client-secret");
      if (editors.isEmpty() && viewers.isEmpty()) {
        throw new FormlockException("list 'editors' or 'viewers', or nobody could log in");
      }
    }

    @Override
    public String toString() {
      return issuer;
    }
  }

  /** Spring leaves an unset variable's placeholder in place, which would become the password. */
  private static void require(@Nullable String value, String key) {
    if (value == null || value.isBlank()) {
      throw new FormlockException("'" + key + "' is missing");
    } else if (value.matches("\\$\\{[\\w.-]+}")) {
      throw new FormlockException("'" + key + "' names a variable that is not set");
    }
  }
}
