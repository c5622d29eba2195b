package io.formlock.jdbc.dialect;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Which strings are equal in a column, given the names of its type and its collation. Each call may
 * ask the database.
 */
public interface TextEquality {
  boolean equates(String type, String collation, String one, String other) throws SQLException;

  /** A string of printable ASCII that equals the value, or null if there is none. */
  @Nullable String foldToAscii(String type, String collation, String value) throws SQLException;
}
