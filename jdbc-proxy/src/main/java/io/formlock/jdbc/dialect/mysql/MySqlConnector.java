package io.formlock.jdbc.dialect.mysql;

import io.formlock.jdbc.dialect.DriverHabits;
import io.formlock.jdbc.dialect.DriverInternals;
import io.formlock.jdbc.dialect.DriverReport;
import io.formlock.jdbc.dialect.mariadb.StatusFlagsDriver;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;

/** MySQL Connector/J. */
final class MySqlConnector extends StatusFlagsDriver {
  private static final String STATEMENT = "com.mysql.cj.Query";
  private static final DriverHabits HABITS =
      new DriverHabits(
          /* roundsToScale= */ true,
          /* sendsNanoseconds= */ true,
          DriverHabits.Instants.ALWAYS_BY_DRIVER,
          /* sendsTimestampsUntyped= */ false,
          /* takesArraysAsText= */ false,
          DriverHabits.Keys.COUNTER,
          /* updatesJoinsBlindly= */ false,
          /* streamingBlocksConnection= */ true,
          /* timeoutIsPerStatement= */ true,
          /* vendorInterfaces= */ Set.of(),
          /* harmlessVendorMethods= */ method -> false);

  private int modeFlags;

  MySqlConnector(Connection connection) {
    super(connection, "com.mysql.cj.MysqlConnection", "MySQL");
  }

  @Override
  protected Optional<Object> statusFlags() throws SQLException {
    return read("getSession", "getServerSession", "getStatusFlags");
  }

  @Override
  public DriverHabits habits() {
    return HABITS;
  }

  @Override
  public DriverReport report() throws SQLException {
    Object link = read("getSession").orElse(null);
    if (link == null) {
      return DriverReport.outOfReach(connection);
    }
    int flags = (Integer) DriverInternals.get(link, "getServerSession", "getStatusFlags").orElse(0);
    // The driver forgets the flags after a ping or a streamed result.
    modeFlags = flags == 0 ? modeFlags : flags & SQL_MODE_FLAGS;
    long thread = (Long) DriverInternals.get(link, "getThreadId").orElse(0L);
    return new DriverReport(link, thread, List.of(read("getDatabase"), modeFlags));
  }

  @Override
  public String address() throws SQLException {
    return read("getSession", "getHostInfo", "getHostPortPair").orElse("").toString();
  }

  @Override
  public boolean reportsSearchPath(boolean shared) {
    return !shared; // It sees only setCatalog, but stored code cannot run USE.
  }

  @Override
  public boolean balancesStatements() throws SQLException {
    return property("loadBalanceAutoCommitStatementThreshold", "0")
        .filter(threshold -> !threshold.equals("0"))
        .isPresent();
  }

  @Override
  public boolean isLeftBehind(Statement statement) throws SQLException {
    // A statement runs in the database that it was created in.
    Optional<Object> database =
        DriverInternals.read(connection, statement, STATEMENT, "getCurrentDatabase");
    return new MySqlConnector(statement.getConnection()).report().isLeftBehindBy(report())
        || (database.isPresent() && !database.equals(read("getDatabase")));
  }

  @Override
  public Optional<TimeZone> timestampZone() throws SQLException {
    return property("preserveInstants", "true").filter(on -> on.matches("(?i)true|yes")).isPresent()
        ? read("getSession", "getServerSession", "getSessionTimeZone").map(TimeZone.class::cast)
        : Optional.empty();
  }

  private Optional<String> property(String name, String usual) throws SQLException {
    return read("getProperties").map(given -> ((Properties) given).getProperty(name, usual));
  }
}
