package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.dialect.DriverHabits;
import io.formlock.jdbc.dialect.DriverInternals;
import io.formlock.jdbc.dialect.DriverReport;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Calendar;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;

/** MariaDB Connector/J. */
final class MariaDbConnector extends StatusFlagsDriver {
  private static final DriverHabits HABITS =
      new DriverHabits(
          /* roundsToScale= */ false,
          /* sendsNanoseconds= */ false,
          DriverHabits.Instants.ALWAYS_BY_DRIVER,
          /* sendsTimestampsUntyped= */ false,
          /* takesArraysAsText= */ false,
          DriverHabits.Keys.COUNTER,
          /* updatesJoinsBlindly= */ false,
          /* streamingBlocksConnection= */ true,
          /* timeoutIsPerStatement= */ true,
          /* vendorInterfaces= */ Set.of(),
          /* harmlessVendorMethods= */ method -> false);

  MariaDbConnector(Connection connection) {
    super(connection, "org.mariadb.jdbc.Connection", "MariaDB");
  }

  @Override
  protected Optional<Object> statusFlags() throws SQLException {
    return read("getContext", "getServerStatus");
  }

  @Override
  public DriverHabits habits() {
    return HABITS;
  }

  @Override
  public DriverReport report() throws SQLException {
    Object link = read("getContext").orElse(null);
    if (link == null) {
      return DriverReport.outOfReach(connection);
    }
    int modeFlags =
        (Integer) DriverInternals.get(link, "getServerStatus").orElse(0) & SQL_MODE_FLAGS;
    long thread = (Long) DriverInternals.get(link, "getThreadId").orElse(0L);
    return new DriverReport(
        link, thread, List.of(DriverInternals.get(link, "getDatabase"), modeFlags));
  }

  @Override
  public String address() throws SQLException {
    return read("getClient", "getHostAddress").orElse("").toString();
  }

  @Override
  public boolean reportsSearchPath(boolean shared) throws SQLException {
    return !shared || read().isPresent(); // It is told of each USE, which stored code cannot run.
  }

  @Override
  public boolean balancesStatements() {
    return false;
  }

  @Override
  public boolean isLeftBehind(Statement statement) throws SQLException {
    return new MariaDbConnector(statement.getConnection()).report().isLeftBehindBy(report());
  }

  @Override
  public Optional<TimeZone> timestampZone() throws SQLException {
    return read("getContext", "getDefaultCalendar").map(own -> ((Calendar) own).getTimeZone());
  }
}
