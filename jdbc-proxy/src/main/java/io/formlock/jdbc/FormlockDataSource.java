package io.formlock.jdbc;

import io.formlock.Formlock;
import io.formlock.jdbc.engine.Preloading;
import io.formlock.jdbc.engine.Settings;
import io.formlock.jdbc.error.Errors;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Map;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Protects the connections of another DataSource.
 *
 * <pre>{@code
 * DataSource secure = FormlockDataSource.wrap(plain, Formlock.open(Path.of("formlock.yaml")));
 * }</pre>
 *
 * <p>It works above or beneath a pool. Closing it closes the DataSource that it wraps.
 */
public final class FormlockDataSource implements DataSource, AutoCloseable {
  private final DataSource real;
  private final Formlock formlock;
  private final Settings settings;

  private FormlockDataSource(DataSource real, Formlock formlock, Settings settings) {
    this.real = real;
    this.formlock = formlock;
    this.settings = settings;
    Preloading.begin();
  }

  /** Uses the policy that the system property, the environment or the class path gives. */
  public static FormlockDataSource wrap(DataSource real) throws SQLException {
    Settings settings = Settings.of(Map.of());
    return new FormlockDataSource(real, settings.open(), settings);
  }

  /** Uses a policy that is already open. */
  public static FormlockDataSource wrap(DataSource real, Formlock formlock) throws SQLException {
    return wrap(real, formlock, Map.of());
  }

  /** Also takes settings by their names in a URL, such as {@code formlock.computed}. */
  public static FormlockDataSource wrap(
      DataSource real, Formlock formlock, Map<String, String> settings) throws SQLException {
    return new FormlockDataSource(real, formlock, Settings.of(settings));
  }

  @Override
  public Connection getConnection() throws SQLException {
    return protect(real.getConnection());
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    return protect(real.getConnection(user, password));
  }

  private Connection protect(Connection connection) throws SQLException {
    return ProtectedConnection.of(connection, formlock, settings, /* lent= */ true);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw Errors.refused(
          "unwrapping to " + type.getName() + " would give unprotected connections",
          "Keep your own reference to the DataSource that you wrapped.");
    }
    return type.cast(this);
  }

  @Override
  public void close() throws SQLException {
    try {
      if (real instanceof AutoCloseable pool) {
        pool.close();
      }
    } catch (Exception e) {
      throw new SQLException("Formlock: the wrapped DataSource did not close", "08000", e);
    }
  }

  @Override
  public @Nullable PrintWriter getLogWriter() throws SQLException {
    return real.getLogWriter();
  }

  @Override
  public void setLogWriter(@Nullable PrintWriter out) throws SQLException {
    real.setLogWriter(out);
  }

  @Override
  public int getLoginTimeout() throws SQLException {
    return real.getLoginTimeout();
  }

  @Override
  public void setLoginTimeout(int seconds) throws SQLException {
    real.setLoginTimeout(seconds);
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return real.getParentLogger();
  }
}
