package io.formlock.jdbc.error;

import io.formlock.jdbc.metrics.Counter;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientException;
import org.jspecify.annotations.Nullable;

/** Makes the driver's errors. No argument may hold a protected value or SQL text with literals. */
public final class Errors {
  static final String PREFIX = "Formlock: ";

  private Errors() {}

  /** A statement or call that the driver cannot answer rightly: SQLState 0A000. */
  public static SQLException refused(String problem, String wayOut) {
    return counted(new SQLFeatureNotSupportedException(PREFIX + problem + ". " + wayOut, "0A000"));
  }

  /** A value that a protected column cannot take or that does not decrypt: SQLState 22000. */
  public static SQLException invalidValue(String column, String reason, String wayOut) {
    return counted(new ColumnValueException(column, reason, wayOut, "22000"));
  }

  /** A value that is wider than its protected column: SQLState 22001. */
  public static SQLException tooLong(String column, String reason, String wayOut) {
    return counted(new ColumnValueException(column, reason, wayOut, "22001"));
  }

  /** A value that has no form in the type that is asked for: SQLState 22018. */
  public static SQLException wrongType(String column, String reason, String wayOut) {
    return counted(new ColumnValueException(column, reason, wayOut, "22018"));
  }

  /** A connection that cannot be opened, for a fault in the settings, policy or keys: 08001. */
  public static SQLException cannotConnect(String problem, @Nullable Throwable cause) {
    return new SQLNonTransientConnectionException(PREFIX + problem, "08001", cause);
  }

  /** A call that JDBC does not allow at this point, with the SQLState for it. */
  public static SQLException misuse(String problem, String state) {
    return new SQLNonTransientException(PREFIX + problem, state);
  }

  /** A state that will pass, such as a migration under way: SQLState 40001, safe to retry. */
  public static SQLException retry(String problem) {
    return new SQLTransientException(PREFIX + problem, "40001");
  }

  /** As {@link #retry}, after the driver has rolled the transaction back. */
  public static SQLException rolledBack(String problem) {
    return new SQLTransactionRollbackException(PREFIX + problem, "40001");
  }

  /** Whether an error is one of these that asks for a retry, and has undone nothing itself. */
  public static boolean isRetry(SQLException error) {
    return isOwn(error)
        && "40001".equals(error.getSQLState())
        && !(error instanceof SQLTransactionRollbackException);
  }

  /**
   * Takes the place of a refusal or a retry that has come too late to say that nothing took effect.
   * Its SQLState, 55000, is outside class 40, all of which frameworks retry.
   */
  public static SQLException afterWriting(SQLException cause) {
    return new SQLNonTransientException(
        PREFIX
            + "the database has run SQL that writes, so look at what it changed before running it"
            + " again. This came afterwards: "
            + problem(cause),
        "55000");
  }

  /** An error's message, without the product's name if it is one of these. */
  public static String problem(SQLException error) {
    String message = String.valueOf(error.getMessage());
    return isOwn(error) ? message.substring(PREFIX.length()) : message;
  }

  /**
   * Whether an error is Formlock's, and not the database's. A type would not do: a guard in SQL has
   * the database raise one, which brings back only its text.
   */
  public static boolean isOwn(SQLException error) {
    return String.valueOf(error.getMessage()).startsWith(PREFIX);
  }

  private static SQLException counted(SQLException refusal) {
    Counter.REFUSALS.add(1);
    return refusal;
  }
}
