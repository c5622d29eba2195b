package io.formlock.jdbc.dialect;

import io.formlock.jdbc.sql.lex.Syntax;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * The database's own JDBC driver beneath one connection. It is apart from the {@link Dialect}
 * because one driver may serve several databases, and one database have several drivers.
 */
public interface ClientDriver {
  /** Whether the connection is this driver's, as far as any wrappers around it let that be seen. */
  boolean isInUse() throws SQLException;

  /** Whether a wrapper stands before the driver, which may send statements of its own. */
  boolean isWrapped() throws SQLException;

  DriverHabits habits();

  /** What the driver knows now, found without a round trip. */
  DriverReport report() throws SQLException;

  /** The server that it has connected to; empty where the server's own account is enough. */
  String address() throws SQLException;

  /**
   * Whether the search path cannot change without the {@link #report}'s changing.
   *
   * @param shared whether others may send statements on the connection
   */
  boolean reportsSearchPath(boolean shared) throws SQLException;

  /** Whether the driver may go to another server after any statement in auto-commit mode. */
  boolean balancesStatements() throws SQLException;

  /** Whether a statement would run on a server or in a database that the connection has left. */
  boolean isLeftBehind(Statement statement) throws SQLException;

  /**
   * Whether a transaction is open or has failed. An open one may hold a snapshot, which {@link
   * Inspector#transaction} tells.
   *
   * @param used whether a statement has run since the last commit or rollback, which decides where
   *     the driver cannot tell
   */
  Transaction transaction(boolean used) throws SQLException;

  /**
   * The zone in which it turns a Timestamp into a wall-clock time and back; empty for the JVM's.
   */
  Optional<TimeZone> timestampZone() throws SQLException;

  /** The zone in which the server turns an instant into a wall-clock time, if that is known. */
  Optional<ZoneId> serverZone() throws SQLException;

  /** How the text of a plain Statement is read, in which a question mark is no parameter. */
  Syntax plainStatementSyntax(Syntax prepared);

  /** An array as {@code getString} gives it. */
  String printArray(List<@Nullable String> elements);

  /** Which table's column a result's column is. */
  ColumnOrigin origin(ResultSetMetaData columns, int index) throws SQLException;

  /** The rows that the driver holds in memory, or null if they cannot be seen. */
  @Nullable FetchedRows fetchedRows(ResultSet rows) throws SQLException;

  /**
   * Where a result's column comes from. For an expression the names are null or empty.
   *
   * @param column the table's own name for it, whatever the query calls it
   */
  record ColumnOrigin(@Nullable String schema, @Nullable String table, String column) {}
}
