package io.formlock.jdbc.plan.token;

import io.formlock.jdbc.resolve.Catalog;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A parameter that a routine may run as SQL, so that each of its values must be checked.
 *
 * @param index counted from 1
 * @param takesNames whether the routine may also build SQL around a table's name
 */
public record SqlParameter(int index, String routine, boolean takesNames) {
  /** Refuses a value that could lead the routine to a protected column. */
  public void check(@Nullable Object value, Catalog catalog) throws SQLException {
    if (value != null && !(value instanceof Number)) {
      String text =
          value instanceof byte[] bytes
              ? new String(bytes, StandardCharsets.UTF_8)
              : String.valueOf(value);
      LexedSql sql = new LexedSql(text, catalog.session(), catalog);
      if (DynamicSql.isSuspect(sql, takesNames)) {
        catalog.plan(
            () -> {
              DynamicSql.screen(sql, routine);
              return sql;
            });
      }
    }
  }
}
