package io.formlock.jdbc.eval;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** An ORDER BY list. It sorts arrays that begin with the values of its keys. */
public final class SortKeys {
  private static final Set<SqlKind> DIRECTIONS =
      EnumSet.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST);

  private record Key(Expr value, Ordering ordering, boolean descending, boolean nullsFirst) {}

  private final Environment env;
  private final List<Key> keys = new ArrayList<>();

  public SortKeys(Environment env) {
    this.env = env;
  }

  /** An item of ORDER BY without its DESC and NULLS. */
  public static SqlNode undirected(SqlNode item) {
    return DIRECTIONS.contains(item.getKind()) ? undirected(((SqlCall) item).operand(0)) : item;
  }

  public static boolean isDescending(SqlNode item) {
    return item.getKind() == SqlKind.DESCENDING
        || (DIRECTIONS.contains(item.getKind()) && isDescending(((SqlCall) item).operand(0)));
  }

  /** Adds a key that goes in the direction that an item of ORDER BY gives. */
  public void add(Expr value, SqlNode item) throws SQLException {
    boolean placed = item.getKind() == SqlKind.NULLS_FIRST || item.getKind() == SqlKind.NULLS_LAST;
    boolean descending = isDescending(item);
    boolean nullsFirst =
        placed ? item.getKind() == SqlKind.NULLS_FIRST : env.nullsFirst(descending);
    keys.add(new Key(value, new Ordering(env, value.type()), descending, nullsFirst));
  }

  public void addAscending(Expr value) throws SQLException {
    keys.add(new Key(value, new Ordering(env, value.type()), false, env.nullsFirst(false)));
  }

  public int size() {
    return keys.size();
  }

  /** The order by the first so many keys. */
  public SortKeys leading(int count) {
    SortKeys leading = new SortKeys(env);
    leading.keys.addAll(keys.subList(0, count));
    return leading;
  }

  /** The current row's keys, followed by room for so many more values. */
  public @Nullable Object[] current(int room) throws SQLException {
    @Nullable Object[] row = new Object[keys.size() + room];
    for (int i = 0; i < keys.size(); i++) {
      row[i] = keys.get(i).value().get();
    }
    return row;
  }

  /** Orders two rows. */
  public int compare(@Nullable Object[] a, @Nullable Object[] b) throws SQLException {
    for (int i = 0; i < keys.size(); i++) {
      Key key = keys.get(i);
      Object x = a[i];
      Object y = b[i];
      if (x == null || y == null) {
        if (x != null || y != null) {
          return (x == null) == key.nullsFirst() ? -1 : 1;
        }
      } else {
        int order = key.descending() ? key.ordering().compare(y, x) : key.ordering().compare(x, y);
        if (order != 0) {
          return order;
        }
      }
    }
    return 0;
  }

  /** Sorts rows, leaving equal ones in the order in which they came. */
  public void sort(List<@Nullable Object[]> rows) throws SQLException {
    try {
      rows.sort(
          (a, b) -> {
            try {
              env.meter().step();
              return compare(a, b);
            } catch (SQLException e) {
              throw new Failed(e);
            }
          });
    } catch (Failed failed) {
      throw failed.error;
    }
  }

  /** Carries an error out through a comparator. */
  private static final class Failed extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final SQLException error;

    Failed(SQLException error) {
      this.error = error;
    }
  }
}
