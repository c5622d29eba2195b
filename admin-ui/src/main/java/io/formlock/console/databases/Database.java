package io.formlock.console.databases;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.formlock.console.config.ConsoleSettings;
import io.formlock.operations.Connections;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletionException;

/** One configured database. Its URL and password go no further than this class. */
public final class Database {
  private final ConsoleSettings.Database settings;
  private final LoadingCache<String, Schema> schema;

  Database(ConsoleSettings.Database settings) {
    this.settings = settings;
    // After the first read, pages get the last schema while a newer one is being fetched.
    schema =
        Caffeine.newBuilder()
            .refreshAfterWrite(Duration.ofSeconds(10))
            .expireAfterWrite(Duration.ofMinutes(2))
            .build(name -> readSchema());
  }

  /** What the configuration calls it. */
  public String name() {
    return settings.name();
  }

  /** A new connection of the database's own driver. */
  public Connection connect() throws SQLException {
    return Connections.open(settings.url(), settings.user(), settings.password());
  }

  /** Its tables and columns. */
  public Schema schema() throws SQLException {
    try {
      return schema.get(name());
    } catch (CompletionException e) {
      throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e);
    }
  }

  /** Makes the next page read the schema afresh. */
  public void forgetSchema() {
    schema.invalidateAll();
  }

  private Schema readSchema() throws SQLException {
    try (Connection connection = connect()) {
      return Schema.read(connection);
    }
  }
}
