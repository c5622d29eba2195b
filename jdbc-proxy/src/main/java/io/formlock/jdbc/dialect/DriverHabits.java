package io.formlock.jdbc.dialect;

import java.util.Set;
import java.util.function.Predicate;

/**
 * What a {@link ClientDriver} always does.
 *
 * @param roundsToScale whether it heeds the scale that is given to {@code setObject}
 * @param sendsNanoseconds whether a time keeps the digits beyond its microseconds
 * @param instants who turns an instant into a wall-clock time
 * @param sendsTimestampsUntyped whether a Timestamp takes its type from where it stands
 * @param takesArraysAsText whether a string may be bound where an array is expected
 * @param generatedKeys what comes back as generated keys
 * @param updatesJoinsBlindly whether an updatable result of a join writes every column to the first
 *     table, whichever it came from
 * @param streamingBlocksConnection whether nothing else can be asked while rows stream
 * @param timeoutIsPerStatement whether a query timeout leaves the session's later statements alone
 * @param vendorInterfaces the names of its own interfaces that an application may unwrap to
 * @param harmlessVendorMethods those of their methods that move no column's values
 */
public record DriverHabits(
    boolean roundsToScale,
    boolean sendsNanoseconds,
    Instants instants,
    boolean sendsTimestampsUntyped,
    boolean takesArraysAsText,
    Keys generatedKeys,
    boolean updatesJoinsBlindly,
    boolean streamingBlocksConnection,
    boolean timeoutIsPerStatement,
    Set<String> vendorInterfaces,
    Predicate<String> harmlessVendorMethods) {
  /** Who turns an instant into a wall-clock time. */
  public enum Instants {
    /** The driver, always, because the database knows no zones. */
    ALWAYS_BY_DRIVER,
    /** The driver, where the instant meets a column without a zone. */
    BY_DRIVER,
    /** The server, in {@link ClientDriver#serverZone}, where it meets such a column. */
    BY_SERVER
  }

  /** What comes back as generated keys. */
  public enum Keys {
    /** Only an AUTO_INCREMENT value. */
    COUNTER,
    /** Any columns of the table that was written. */
    WRITTEN_COLUMNS,
    /** The result of a RETURNING clause that the driver adds to each write. */
    RETURNING_CLAUSE
  }
}
