package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.dialect.ClientDriver;
import io.formlock.jdbc.dialect.DriverInternals;
import io.formlock.jdbc.dialect.FetchedRows;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.sql.lex.Syntax;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A driver for MariaDB's protocol, in which each reply has flags that tell the session's status.
 */
public abstract class StatusFlagsDriver implements ClientDriver {
  /** NO_BACKSLASH_ESCAPES and, on MariaDB, ANSI_QUOTES. */
  protected static final int SQL_MODE_FLAGS = 0x200 | 0x8000;

  private static final int IN_TRANSACTION_FLAG = 1;

  protected final Connection connection;
  private final String connectionType;
  private final String driverName;

  /**
   * For one connection.
   *
   * @param connectionType the name of the type that the driver gives its connections
   * @param driverName how its name begins in JDBC's metadata
   */
  protected StatusFlagsDriver(Connection connection, String connectionType, String driverName) {
    this.connection = connection;
    this.connectionType = connectionType;
    this.driverName = driverName;
  }

  /** The flags of the last reply; empty if the driver is out of reach. */
  protected abstract Optional<Object> statusFlags() throws SQLException;

  /** The result of a chain of getters on the driver's own connection. */
  protected final Optional<Object> read(String... getters) throws SQLException {
    return DriverInternals.read(connection, connectionType, getters);
  }

  @Override
  public boolean isInUse() throws SQLException {
    return read().isPresent() || connection.getMetaData().getDriverName().startsWith(driverName);
  }

  @Override
  public boolean isWrapped() throws SQLException {
    return !DriverInternals.isDirect(connection, connectionType);
  }

  @Override
  public Transaction transaction(boolean used) throws SQLException {
    boolean autoCommit = connection.getAutoCommit();
    int flags = (Integer) statusFlags().orElse(used && !autoCommit ? IN_TRANSACTION_FLAG : 0);
    // MySQL's driver forgets the flags after a ping or a streamed result, and MariaDB's assumes a
    // transaction after any error. The server's next reply puts them right.
    if (flags == 0 || (autoCommit && (flags & IN_TRANSACTION_FLAG) != 0)) {
      new Sql(connection).run("DO 0");
      flags = (Integer) statusFlags().orElse(flags);
    }
    return (flags & IN_TRANSACTION_FLAG) != 0 ? Transaction.OPEN : Transaction.NONE;
  }

  @Override
  public Optional<ZoneId> serverZone() {
    return Optional.empty();
  }

  @Override
  public Syntax plainStatementSyntax(Syntax prepared) {
    return prepared;
  }

  @Override
  public String printArray(List<@Nullable String> elements) {
    throw new UnsupportedOperationException("this protocol has no arrays");
  }

  @Override
  public ColumnOrigin origin(ResultSetMetaData columns, int index) throws SQLException {
    return new ColumnOrigin(
        columns.getCatalogName(index), columns.getTableName(index), columns.getColumnName(index));
  }

  @Override
  public @Nullable FetchedRows fetchedRows(ResultSet rows) {
    return null;
  }
}
