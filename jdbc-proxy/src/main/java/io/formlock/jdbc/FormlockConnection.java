package io.formlock.jdbc;

import io.formlock.Formlock;
import io.formlock.jdbc.engine.Settings;
import io.formlock.policy.Policy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A protected connection. Reach it through a pool with {@code unwrap(FormlockConnection.class)}.
 */
public interface FormlockConnection extends Connection {
  /**
   * Protects one connection of the database's own driver, as a {@link FormlockDataSource} would.
   *
   * @param settings by their names in a URL, such as {@code formlock.computed}
   */
  static FormlockConnection wrap(Connection real, Formlock formlock, Map<String, String> settings)
      throws SQLException {
    return ProtectedConnection.of(real, formlock, Settings.of(settings), /* lent= */ true);
  }

  /** The policy in force. */
  Policy policy();

  /**
   * A health probe: why any of the policy's columns cannot be used now, such as a column that was
   * never migrated or another keyring. A table that does not exist yet is no problem.
   *
   * @return one message for each table that has a problem, and then any {@link #reloadProblem};
   *     empty if all is well
   * @throws SQLException if the database cannot be asked
   */
  List<String> problems() throws SQLException;

  /**
   * Why the policy is not in force as its files are now: they cannot be opened, or an edit has
   * dropped a column or named one that does not exist. Statements go on as before meanwhile, but
   * would not after a restart.
   */
  Optional<String> reloadProblem();
}
