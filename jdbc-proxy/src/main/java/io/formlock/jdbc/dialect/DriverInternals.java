package io.formlock.jdbc.dialect;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a database's driver knows of its session and transaction. JDBC has no call for it, and
 * a query would cost a round trip. Reflection is used because the drivers are not among Formlock's
 * dependencies.
 */
public final class DriverInternals {
  /** Remembered, since the search for a driver that is not there reads the whole class path. */
  private static final ClassValue<Map<String, Optional<Class<?>>>> SEEN_FROM = perClass();

  private static final ClassValue<Map<String, Optional<Method>>> GETTERS = perClass();

  private DriverInternals() {}

  private static <T> ClassValue<Map<String, T>> perClass() {
    return new ClassValue<>() {
      @Override
      protected Map<String, T> computeValue(Class<?> type) {
        return new ConcurrentHashMap<>();
      }
    };
  }

  private static @Nullable Class<?> type(Connection connection, String name) throws SQLException {
    Class<?> inner = connection.unwrap(Connection.class).getClass();
    return SEEN_FROM
        .get(inner)
        .computeIfAbsent(
            name,
            wanted -> {
              try {
                return Optional.of(Class.forName(wanted, false, inner.getClassLoader()));
              } catch (ClassNotFoundException otherDriver) {
                return Optional.empty();
              }
            })
        .orElse(null);
  }

  /**
   * Whether calls go straight to a driver's connection. HikariCP's wrapper adds none of its own.
   */
  public static boolean isDirect(Connection connection, String type) throws SQLException {
    boolean hikari = connection.getClass().getName().startsWith("com.zaxxer.hikari.");
    Class<?> own = type(connection, type);
    return own != null && own.isInstance(hikari ? connection.unwrap(Connection.class) : connection);
  }

  /** The result of a chain of getters, or empty if the connection is not of that driver. */
  public static Optional<Object> read(Connection connection, String type, String... getters)
      throws SQLException {
    return read(connection, connection, type, getters);
  }

  /** The same for one of the connection's statements. */
  public static Optional<Object> read(
      Connection connection, Wrapper object, String type, String... getters) throws SQLException {
    Class<?> own = type(connection, type);
    return own == null || !object.isWrapperFor(own)
        ? Optional.empty()
        : get(object.unwrap(own), getters);
  }

  /** The result of a chain of getters, or empty if this version of the driver lacks one. */
  public static Optional<Object> get(Object start, String... getters) {
    Object value = start;
    try {
      for (int i = 0; i < getters.length && value != null; i++) {
        Class<?> type = value.getClass();
        Method getter =
            GETTERS.get(type).computeIfAbsent(getters[i], name -> getter(type, name)).orElse(null);
        value = getter == null ? null : getter.invoke(value);
      }
    } catch (ReflectiveOperationException closed) {
      return Optional.empty();
    }
    return Optional.ofNullable(value);
  }

  private static Optional<Method> getter(Class<?> type, String name) {
    try {
      return Optional.of(type.getMethod(name)).filter(Method::trySetAccessible);
    } catch (NoSuchMethodException otherVersion) {
      return Optional.empty();
    }
  }
}
