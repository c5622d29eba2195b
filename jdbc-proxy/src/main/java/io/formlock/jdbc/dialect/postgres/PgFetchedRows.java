package io.formlock.jdbc.dialect.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.jdbc.dialect.FetchedRows;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the rows that PostgreSQL's driver has fetched and the application has yet to reach.
 *
 * <p>JDBC shows them only by moving the cursor, which would change what every other getter sees, so
 * this reads the driver's fields. The answer is only ever a hint: with another driver or version
 * there is none, and nothing but speed is lost.
 */
record PgFetchedRows(Field rows, Field position, Method value) {
  /** Bounds one batch of values. Long ones gain nothing from being decrypted together. */
  private static final int MOST_BYTES = 256 * 1024;

  private static final ClassValue<Optional<PgFetchedRows>> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Optional<PgFetchedRows> computeValue(Class<?> type) {
          try {
            Field rows = type.getDeclaredField("rows");
            Field position = type.getDeclaredField("currentRow");
            Class<?> row = Class.forName("org.postgresql.core.Tuple", false, type.getClassLoader());
            return type.getName().equals("org.postgresql.jdbc.PgResultSet")
                    && rows.trySetAccessible()
                    && position.trySetAccessible()
                ? Optional.of(new PgFetchedRows(rows, position, row.getMethod("get", int.class)))
                : Optional.empty();
          } catch (ReflectiveOperationException otherDriver) {
            return Optional.empty();
          }
        }
      };

  private record Window(List<?> all, int current, Method value) implements FetchedRows {
    @Override
    public Callable<List<@Nullable String>> column(int column, int from, int to) {
      Object[] some = all.subList(from, to).toArray();
      return () -> {
        Object[] index = {column - 1};
        List<@Nullable String> values = new ArrayList<>(some.length);
        long size = 0;
        for (Object row : some) {
          if (value.invoke(row, index) instanceof byte[] bytes) {
            size += bytes.length;
            if (size > MOST_BYTES) {
              break;
            }
            values.add(new String(bytes, UTF_8));
          }
        }
        return values;
      };
    }
  }

  /** Null unless the result set is PostgreSQL's and is on one of its rows. */
  static @Nullable FetchedRows of(ResultSet real) throws SQLException {
    ResultSet beneathPool = real.unwrap(ResultSet.class);
    PgFetchedRows access = BY_CLASS.get(beneathPool.getClass()).orElse(null);
    try {
      if (access != null && access.rows.get(beneathPool) instanceof List<?> all) {
        int current = access.position.getInt(beneathPool);
        return current >= 0 && current < all.size() ? new Window(all, current, access.value) : null;
      }
      return null;
    } catch (IllegalAccessException | IllegalArgumentException otherVersion) {
      return null;
    }
  }
}
