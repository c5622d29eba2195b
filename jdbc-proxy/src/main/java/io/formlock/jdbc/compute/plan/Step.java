package io.formlock.jdbc.compute.plan;

/**
 * One statement that the database is sent on behalf of a computed one.
 *
 * @param piece its {@code expand} puts a description where a set of values would stand
 */
public record Step(Purpose purpose, Piece piece) {
  /** Why it is sent. */
  public enum Purpose {
    /** Its rows are tested in the JVM, to find the ciphertexts that satisfy a condition. */
    FIND_CIPHERTEXTS,
    /**
     * The same, but what is found and sent back is keys, which no protected value is compared with.
     */
    FIND_KEYS,
    /** It locks the rows that were found, and reads them again. */
    LOCK,
    /** The JVM makes the result from its rows. */
    READ,
    /** It is the application's statement, with what was found in place of those conditions. */
    ANSWER
  }
}
