package io.formlock.jdbc.collation;

import java.sql.SQLException;

/** Learns one database's collations. */
public interface CollationSource {
  /** Whether a type of text, such as {@code citext}, ignores case under any collation. */
  boolean ignoresCase(String type);

  /**
   * Asks the server.
   *
   * @param name the database's name for the collation; empty for the session's default
   * @param ignoreCase whether it is for a type that {@link #ignoresCase}
   */
  Collation learn(Collations known, String name, boolean ignoreCase) throws SQLException;
}
