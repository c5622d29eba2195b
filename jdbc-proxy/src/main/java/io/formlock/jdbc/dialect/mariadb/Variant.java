package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Sql;
import java.sql.SQLException;

/** A database that {@link MariaDbInspector} can read, with the answers in which those differ. */
public interface Variant extends Dialect {
  /**
   * Text that differs as the session's temporary tables come and go; empty if there has been none.
   *
   * @param counted what the session's query has counted of them, if it could
   */
  String temporaryTables(Sql sql, String counted) throws SQLException;

  /** What to GRANT a user who must read the bodies of routines. */
  String rightToReadRoutines();
}
