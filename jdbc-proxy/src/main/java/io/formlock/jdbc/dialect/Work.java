package io.formlock.jdbc.dialect;

import java.sql.SQLException;

/** Something that uses the database to get a result. */
@FunctionalInterface
public interface Work<T> {
  /** Does it. */
  T run() throws SQLException;
}
