package io.formlock.jdbc;

import io.formlock.jdbc.engine.PreparedExecutor;
import io.formlock.jdbc.error.Errors;
import java.sql.CallableStatement;
import java.sql.SQLException;
import java.util.regex.Pattern;

/**
 * Runs as a prepared statement does. Named and OUT parameters are for statements that cannot reach
 * a protected column: nothing says which column such a value belongs to.
 */
final class ProtectedCallableStatement extends ForwardingCallableStatement {
  private static final Pattern SETS_TEXT =
      Pattern.compile("set\\w*(String|Object|Bytes|lob|Stream)");

  ProtectedCallableStatement(
      ProtectedConnection connection, String sql, PreparedExecutor.Opener opener)
      throws SQLException {
    super(connection, sql, opener);
  }

  @Override
  CallableStatement delegate() {
    return (CallableStatement) prepared().real();
  }

  @Override
  void requireUnprotected(String method) throws SQLException {
    if (!prepared().isUntouched()) {
      throw Errors.refused(
          method + " takes a named or OUT parameter of a statement on a protected table",
          "Set parameters by their index, and read values from a result set.");
    } else if (prepared().mayRunParameter() && SETS_TEXT.matcher(method).matches()) {
      throw Errors.refused(
          method + " gives a named parameter to a routine that may run it as SQL",
          "Set parameters by their index.");
    }
  }
}
