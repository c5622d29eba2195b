package io.formlock.jdbc.error;

import io.formlock.jdbc.sql.lex.Syntax;

/** All that is refused because Formlock has not been tested against the server that would do it. */
public final class Untested {

  private Untested() {}

  /** Whether a migration must leave this server's rows alone. */
  public static boolean forbidsMigration(Syntax syntax) {
    return syntax.isMySqlServer();
  }
}
