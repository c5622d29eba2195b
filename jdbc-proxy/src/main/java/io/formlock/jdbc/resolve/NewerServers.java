package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.error.Errors;
import java.sql.SQLException;

/**
 * On a known server, SQL can get at a protected column only in the ways that the driver looks for.
 * A newer one may have more, as {@code RETURNING old} once was.
 */
public final class NewerServers {
  private NewerServers() {}

  /**
   * Refuses SQL that is not understood, in a statement that reaches a protected table, if the
   * server is newer than the driver knows.
   *
   * @param what the SQL's kind and place, with none of its text
   */
  public static void refuseUnknownSql(Session session, String what) throws SQLException {
    int known = session.syntax().language().newestKnownVersion();
    if (session.syntax().serverVersion() / 10_000 > known) {
      throw Errors.refused(
          "a statement that reaches an encrypted column has %s, and this server is newer than %s %d, the last whose SQL Formlock knows"
              .formatted(what, session.dialect().name(), known),
          "Upgrade Formlock, or move that part to a statement that names no encrypted table.");
    }
  }
}
