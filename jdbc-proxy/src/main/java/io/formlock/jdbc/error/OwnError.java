package io.formlock.jdbc.error;

import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientException;

/**
 * An error that Formlock made, and not the database. There is a class for each of JDBC's that it
 * throws, because frameworks go by those.
 */
public interface OwnError {
  /** The message, without the product's name in front. */
  String problem();

  /** A statement or call that cannot be answered rightly. */
  final class RefusedException extends SQLFeatureNotSupportedException implements OwnError {
    private static final long serialVersionUID = 1L;
    private final String problem;

    RefusedException(String problem, String state) {
      super(Errors.PREFIX + problem, state);
      this.problem = problem;
    }

    @Override
    public String problem() {
      return problem;
    }
  }

  /** A fault in the settings, the policy or the keys. */
  final class CannotConnectException extends SQLNonTransientConnectionException
      implements OwnError {
    private static final long serialVersionUID = 1L;
    private final String problem;

    CannotConnectException(String problem, String state) {
      super(Errors.PREFIX + problem, state);
      this.problem = problem;
    }

    @Override
    public String problem() {
      return problem;
    }
  }

  /** A failure that another attempt would not mend. */
  final class LastingException extends SQLNonTransientException implements OwnError {
    private static final long serialVersionUID = 1L;
    private final String problem;

    LastingException(String problem, String state) {
      super(Errors.PREFIX + problem, state);
      this.problem = problem;
    }

    @Override
    public String problem() {
      return problem;
    }
  }

  /** A state that will pass. */
  final class RetryException extends SQLTransientException implements OwnError {
    private static final long serialVersionUID = 1L;
    private final String problem;

    RetryException(String problem, String state) {
      super(Errors.PREFIX + problem, state);
      this.problem = problem;
    }

    @Override
    public String problem() {
      return problem;
    }
  }

  /** A state that will pass, met after the transaction was rolled back. */
  final class RolledBackException extends SQLTransactionRollbackException implements OwnError {
    private static final long serialVersionUID = 1L;
    private final String problem;

    RolledBackException(String problem, String state) {
      super(Errors.PREFIX + problem, state);
      this.problem = problem;
    }

    @Override
    public String problem() {
      return problem;
    }
  }
}
