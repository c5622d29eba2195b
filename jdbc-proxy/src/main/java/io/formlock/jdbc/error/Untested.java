package io.formlock.jdbc.error;

import io.formlock.jdbc.sql.lex.Syntax;
import java.sql.SQLException;

/** All that is refused because Formlock has not been tested against the server that would do it. */
public final class Untested {

  private Untested() {}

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
