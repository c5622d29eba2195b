package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.dialect.ClientDriver;
import io.formlock.jdbc.dialect.DriverHabits;
import io.formlock.jdbc.dialect.DriverInternals;
import io.formlock.jdbc.dialect.DriverReport;
import io.formlock.jdbc.dialect.FetchedRows;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.sql.lex.Syntax;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** H2's own JDBC driver, embedded or remote. */
record H2Driver(Connection connection) implements ClientDriver {
  private static final String CONNECTION = "org.h2.jdbc.JdbcConnection";
  private static final DriverHabits HABITS =
      new DriverHabits(
          /* roundsToScale= */ false,
          /* sendsNanoseconds= */ true,
          DriverHabits.Instants.BY_DRIVER,
          /* sendsTimestampsUntyped= */ false,
          /* takesArraysAsText= */ false,
          DriverHabits.Keys.WRITTEN_COLUMNS,
          /* updatesJoinsBlindly= */ false,
          /* streamingBlocksConnection= */ false,
          /* timeoutIsPerStatement= */ false,
          /* vendorInterfaces= */ Set.of(),
          /* harmlessVendorMethods= */ method -> false);

  @Override
  public boolean isInUse() throws SQLException {
    return DriverInternals.read(connection, CONNECTION).isPresent();
  }

  @Override
  public boolean isWrapped() throws SQLException {
    return !DriverInternals.isDirect(connection, CONNECTION);
  }

  @Override
  public DriverHabits habits() {
    return HABITS;
  }

  @Override
  public DriverReport report() throws SQLException {
    Object own = DriverInternals.read(connection, CONNECTION).orElse(null);
    return own == null
        ? DriverReport.outOfReach(connection)
        : new DriverReport(
            DriverInternals.get(own, "getSession").orElse(own),
            0,
            List.of(
                connection.getSchema(),
                DriverInternals.get(own, "getMode"),
                DriverInternals.get(own, "currentTimeZone")));
  }

  @Override
  public String address() throws SQLException {
    return connection.getMetaData().getURL().replaceFirst(";.*", "");
  }

  @Override
  public boolean reportsSearchPath(boolean shared) {
    return !shared; // Only the current schema is reported, and not SCHEMA_SEARCH_PATH.
  }

  @Override
  public boolean balancesStatements() {
    return false;
  }

  @Override
  public boolean isLeftBehind(Statement statement) throws SQLException {
    return new H2Driver(statement.getConnection()).report().isLeftBehindBy(report());
  }

  @Override
  public Transaction transaction(boolean used) throws SQLException {
    return connection.getAutoCommit() ? Transaction.NONE : Transaction.OPEN;
  }

  @Override
  public Optional<TimeZone> timestampZone() throws SQLException {
    return new Sql(connection)
        .first(
            "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = 'TIME ZONE'",
            row -> TimeZone.getTimeZone(ZoneId.of(row.getString(1)).normalized()));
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
    return elements.toString();
  }

  @Override
  public ColumnOrigin origin(ResultSetMetaData columns, int index) throws SQLException {
    return new ColumnOrigin(
        columns.getSchemaName(index), columns.getTableName(index), columns.getColumnName(index));
  }

  @Override
  public @Nullable FetchedRows fetchedRows(ResultSet rows) {
    return null;
  }
}
