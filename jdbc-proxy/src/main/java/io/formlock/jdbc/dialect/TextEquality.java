package io.formlock.jdbc.dialect;

import io.formlock.jdbc.schema.Column;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Which strings a column's collation takes to be equal. Each call may ask the database. */
public interface TextEquality {
  boolean equates(Column.Type type, String one, String other) throws SQLException;

  /** A string of printable ASCII that equals the value, or null if there is none. */
  @Nullable String foldToAscii(Column.Type type, String value) throws SQLException;
}
