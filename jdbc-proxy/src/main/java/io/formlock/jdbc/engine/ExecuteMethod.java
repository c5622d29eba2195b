package io.formlock.jdbc.engine;

import io.formlock.jdbc.dialect.LargeCounts;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** The execute methods, which differ in what they return. */
public enum ExecuteMethod {
  /** A Boolean: whether the first result is a result set. */
  ANY,
  /** A ResultSet. */
  QUERY,
  /** A Number. */
  UPDATE,
  /** A Number. */
  LARGE_UPDATE;

  Object execute(PreparedStatement real) throws SQLException {
    return switch (this) {
      case ANY -> real.execute();
      case QUERY -> real.executeQuery();
      case UPDATE -> real.executeUpdate();
      case LARGE_UPDATE ->
          LargeCounts.either(real::executeLargeUpdate, () -> (long) real.executeUpdate());
    };
  }
}
