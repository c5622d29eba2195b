package io.formlock.jdbc.engine;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;

/**
 * Notices Formlock beneath a connection, where a second one would encrypt twice.
 *
 * <p>The question travels by {@code nativeSQL}, which wrappers pass on and drivers answer without a
 * round trip. Unlike {@code unwrap}, it also reaches a Formlock of another class loader.
 */
public final class Nesting {
  private static final String QUESTION = "/* Is Formlock beneath? */";
  private static final String ANSWER = "/* Formlock is beneath. */";

  /** Marks a protected connection, for wrappers that do not pass on {@code nativeSQL}. */
  public interface Protected {}

  private Nesting() {}

  /** Whether statements on this connection pass through Formlock. */
  public static boolean isProtected(Connection connection) throws SQLException {
    try {
      return ANSWER.equals(connection.nativeSQL(QUESTION));
    } catch (SQLFeatureNotSupportedException | UnsupportedOperationException e) {
      return connection.isWrapperFor(Protected.class);
    }
  }

  /** A protected connection's reply to {@code nativeSQL}. */
  public static String reply(String sql) {
    return QUESTION.equals(sql) ? ANSWER : sql;
  }
}
