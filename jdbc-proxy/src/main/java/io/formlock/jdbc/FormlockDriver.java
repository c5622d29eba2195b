package io.formlock.jdbc;

import io.formlock.Formlock;
import io.formlock.jdbc.engine.JdbcUrls;
import io.formlock.jdbc.engine.Nesting;
import io.formlock.jdbc.engine.Preloading;
import io.formlock.jdbc.error.Errors;
import io.formlock.policy.Location;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The driver for URLs such as {@code jdbc:formlock:postgresql://host/db}: the database's own URL
 * with {@code formlock:} after {@code jdbc:}. The database's own driver must be on the class path.
 */
public final class FormlockDriver implements Driver {
  /** What this driver's URLs start with. */
  public static final String URL_PREFIX = "jdbc:formlock:";

  static {
    try {
      DriverManager.registerDriver(new FormlockDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  @Override
  public boolean acceptsURL(@Nullable String url) {
    return url != null && url.regionMatches(true, 0, URL_PREFIX, 0, URL_PREFIX.length());
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties properties)
      throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    Preloading.begin();
    ParsedUrl target = ParsedUrl.of(url, properties);
    Driver driver = RealDrivers.find(target.url());
    Formlock formlock = target.settings().open();
    Connection real = driver.connect(target.url(), target.properties());
    if (real == null) {
      throw Errors.cannotConnect("the database's driver does not understand the URL", null);
    }
    // Any other Formlock beneath has settings of its own, and is refused.
    return JdbcUrls.namesFormlock(target.url()) && Nesting.isProtected(real)
        ? real
        : ProtectedConnection.of(real, formlock, target.settings(), /* lent= */ false);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties)
      throws SQLException {
    if (!acceptsURL(url)) {
      return new DriverPropertyInfo[0];
    }
    ParsedUrl target = ParsedUrl.of(url, properties);
    DriverPropertyInfo policy =
        new DriverPropertyInfo(Location.PROPERTY, target.settings().get(Location.PROPERTY));
    policy.description = "The policy file, or classpath:name";
    List<DriverPropertyInfo> all = new ArrayList<>(List.of(policy));
    all.addAll(
        List.of(RealDrivers.find(target.url()).getPropertyInfo(target.url(), target.properties())));
    return all.toArray(DriverPropertyInfo[]::new);
  }

  @Override
  public int getMajorVersion() {
    return 0;
  }

  @Override
  public int getMinorVersion() {
    return 1;
  }

  /** False, because some SQL is refused on protected columns. */
  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() {
    return Logger.getLogger("io.formlock");
  }
}
