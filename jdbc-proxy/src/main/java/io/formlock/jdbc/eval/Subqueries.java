package io.formlock.jdbc.eval;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** A subquery as a value, in EXISTS, or on the right of IN, ANY or ALL. */
final class Subqueries {
  private final Environment env;
  private final Bindings.Subquery query;

  /** The row of the subquery that is being compared. */
  private @Nullable Object[] current = {};

  private @Nullable List<@Nullable Object[]> rows;

  /** The keys of the rows that hold no NULL, which are then not among {@link #rows}. */
  private final Set<List<@Nullable Object>> keys = new HashSet<>();

  Subqueries(Environment env, Bindings.Subquery query) {
    this.env = env;
    this.query = query;
  }

  Expr scalar() throws SQLException {
    if (query.types().size() != 1) {
      throw env.unsupported("a subquery that gives a row");
    }
    return row().get(0);
  }

  /** The fields of the only row, which are NULL if there is none. */
  List<Expr> row() {
    List<Expr> fields = new ArrayList<>();
    for (Type type : query.types()) {
      int index = fields.size();
      fields.add(Expr.variable(type, () -> field(index)));
    }
    return fields;
  }

  private @Nullable Object field(int index) throws SQLException {
    List<@Nullable Object[]> found = rows(2);
    if (found.size() > 1) {
      throw env.failure(
          "a subquery that is used as a value gives more than one row",
          env.evaluation().severalRowsState());
    }
    return found.isEmpty() ? null : found.get(0)[index];
  }

  Expr exists() {
    return Expr.variable(Type.BOOLEAN, () -> !rows(1).isEmpty());
  }

  private List<@Nullable Object[]> rows(int most) throws SQLException {
    if (rows == null || query.correlated()) {
      rows = null; // The last row's are no longer counted.
      rows = query.rows(most);
    }
    return rows;
  }

  Expr any(SqlKind operator, List<Expr> sought) throws SQLException {
    List<Expr> fields = new ArrayList<>();
    for (Type type : query.types()) {
      int index = fields.size();
      fields.add(Expr.variable(type, () -> current[index]));
    }
    Expr test = Predicates.compare(env, operator, sought, fields);
    if (operator != SqlKind.EQUALS || query.correlated()) {
      return Expr.variable(Type.BOOLEAN, () -> search(test, rows(Integer.MAX_VALUE)));
    }
    List<Comparison> pairs = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      pairs.add(Comparison.of(env, sought.get(i), fields.get(i)));
    }
    List<@Nullable Object[]> withNulls = new ArrayList<>();
    return Expr.of(
        Type.BOOLEAN,
        sought.stream()
            .map(each -> query instanceof Predicates.Listed ? each : fields.get(0))
            .toList(),
        () -> {
          if (rows == null) {
            index(pairs, withNulls);
          }
          List<@Nullable Object> key = new ArrayList<>(pairs.size());
          for (Comparison pair : pairs) {
            key.add(pair.leftKey());
          }
          if (key.contains(null)) {
            List<@Nullable Object[]> all = rows(Integer.MAX_VALUE);
            return (key.size() == 1 && !all.isEmpty()) ? null : search(test, all);
          }
          return keys.contains(key) ? Boolean.TRUE : search(test, withNulls);
        });
  }

  private void index(List<Comparison> pairs, List<@Nullable Object[]> withNulls)
      throws SQLException {
    for (@Nullable Object[] row : rows(Integer.MAX_VALUE)) {
      env.meter().step();
      current = row;
      List<@Nullable Object> key = new ArrayList<>(pairs.size());
      for (Comparison pair : pairs) {
        key.add(pair.rightKey());
      }
      if (keys.add(key)) {
        env.meter().hold(HeapSize.ENTRY + HeapSize.of(key));
        if (key.contains(null)) {
          withNulls.add(row);
        }
      }
    }
  }

  private @Nullable Boolean search(Expr test, List<@Nullable Object[]> candidates)
      throws SQLException {
    boolean unknown = false;
    for (@Nullable Object[] row : candidates) {
      env.meter().step();
      current = row;
      Object found = test.get();
      if (Boolean.TRUE.equals(found)) {
        return true;
      }
      unknown |= found == null;
    }
    return unknown ? null : Boolean.FALSE;
  }
}
