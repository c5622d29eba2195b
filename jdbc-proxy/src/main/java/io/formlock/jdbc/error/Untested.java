package io.formlock.jdbc.error;

import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Syntax;
import java.sql.SQLException;

/** All that is refused because Formlock has not been tested against the server that would do it. */
public final class Untested {
  /** The last major versions whose SQL the driver has been compared with. */
  private static final int POSTGRESQL = 18;

  private static final int MARIADB = 11;
  private static final int MYSQL = 9;

  private Untested() {}

  /**
   * Refuses SQL that is not understood, in a statement that reaches a protected table, if the
   * server is newer than the driver knows. On a known server, SQL can get at a protected column
   * only in the ways that the driver looks for. A newer one may have more, as {@code RETURNING old}
   * once was.
   *
   * @param what the SQL's kind and place, with none of its text
   */
  public static void checkUnknownSql(Syntax syntax, String what) throws SQLException {
    boolean postgresql = syntax.product() == Product.POSTGRESQL;
    int known = postgresql ? POSTGRESQL : syntax.isMySqlServer() ? MYSQL : MARIADB;
    if (syntax.serverVersion() / 10_000 > known) {
      throw Errors.refused(
          "a statement that reaches an encrypted column has %s, and this server is newer than %s %d, the last whose SQL Formlock knows"
              .formatted(
                  what,
                  postgresql ? "PostgreSQL" : syntax.isMySqlServer() ? "MySQL" : "MariaDB",
                  known),
          "Upgrade Formlock, or move that part to a statement that names no encrypted table.");
    }
  }

  /** Refuses to compute a statement on MySQL, since the driver evaluates by MariaDB's rules. */
  public static void checkComputing(Syntax syntax, Object column, String construct, String wayOut)
      throws SQLException {
    if (syntax.isMySqlServer()) {
      throw Errors.refused(
          "%s is encrypted, and %s needs its plaintext, which Formlock does not compute on a MySQL server"
              .formatted(column, construct),
          wayOut);
    }
  }

  /** Whether a migration must leave this server's rows alone. */
  public static boolean forbidsMigration(Syntax syntax) {
    return syntax.isMySqlServer();
  }
}
