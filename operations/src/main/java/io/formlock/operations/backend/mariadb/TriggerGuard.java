package io.formlock.operations.backend.mariadb;

import io.formlock.jdbc.schema.RelationName;
import io.formlock.operations.backend.RowReplacer;
import java.sql.SQLException;

/**
 * Keeps a table's triggers from firing for the migration. They cannot be disabled, and dropping one
 * would lose it in a crash. So each runs inside a condition that only the migration's session
 * fails. A guard that a crash leaves behind changes nothing for anyone.
 */
public interface TriggerGuard {
  /** The variable that is set in the migration's session. */
  String MIGRATING = "@formlock_migrating";

  /** Reports what a user who has the TRIGGER privilege still lacks. */
  void findObstacles(RelationName table, Grants grants, RowReplacer.Obstacles obstacles)
      throws SQLException;

  void install(RelationName table) throws SQLException;

  /** Puts the triggers back as they were, whichever migration guarded them. */
  void remove(RelationName table) throws SQLException;
}
