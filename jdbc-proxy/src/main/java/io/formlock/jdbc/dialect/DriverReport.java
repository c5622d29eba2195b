package io.formlock.jdbc.dialect;

import java.sql.Connection;
import java.util.List;

/**
 * What a database's driver knows of its session without asking the server. If two reports differ,
 * the session has changed; if they are equal, it still may have.
 *
 * @param link the driver's object for the one server that it is talking to now, or the wrapper that
 *     keeps the driver out of reach
 * @param serverThread the server's number for the connection, which changes on reconnecting
 * @param settings those that the driver follows; empty if it is out of reach
 */
public record DriverReport(Object link, long serverThread, List<?> settings) {
  /** Whether both are of the same connection to the same server. */
  @SuppressWarnings("ReferenceEquality") // A wrapper may take over another's equals.
  public boolean isOnSameLink(DriverReport other) {
    return link == other.link && serverThread == other.serverThread;
  }

  /** Whether nothing that the driver follows has changed. */
  public boolean agreesWith(DriverReport other) {
    return isOnSameLink(other) && settings.equals(other.settings);
  }

  /** The report of a driver that a wrapper keeps out of reach. */
  public static DriverReport outOfReach(Connection connection) {
    return new DriverReport(connection, 0, List.of());
  }

  /** Whether this is known to be of another connection than the one that is now in use. */
  public boolean isLeftBehindBy(DriverReport current) {
    return !settings.isEmpty() && !isOnSameLink(current);
  }
}
