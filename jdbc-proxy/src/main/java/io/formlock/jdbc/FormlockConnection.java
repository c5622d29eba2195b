package io.formlock.jdbc;

import io.formlock.policy.Policy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * A protected connection. Reach it through a pool with {@code unwrap(FormlockConnection.class)}.
 */
public interface FormlockConnection extends Connection {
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
   * Why the policy or its keyring cannot be opened as the files are now. Statements go on under the
   * last good policy meanwhile, but a restart would fail.
   */
  Optional<String> reloadProblem();
}
