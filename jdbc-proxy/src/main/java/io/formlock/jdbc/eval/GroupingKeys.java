package io.formlock.jdbc.eval;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells rows apart by some expressions, as GROUP BY and DISTINCT do: NULLs count as equal. */
public final class GroupingKeys {
  private final List<Expr> expressions;
  private final List<Ordering> orderings = new ArrayList<>();

  public GroupingKeys(Environment env, List<Expr> expressions) throws SQLException {
    this.expressions = expressions;
    for (Expr expression : expressions) {
      orderings.add(new Ordering(env, expression.type()));
    }
  }

  /** An object that equals another row's exactly if the two belong together. */
  public Object current() throws SQLException {
    @Nullable Object[] key = new Object[expressions.size()];
    for (int i = 0; i < key.length; i++) {
      Object value = expressions.get(i).get();
      key[i] = value == null ? null : orderings.get(i).key(value);
    }
    return key.length == 1 && key[0] != null ? Objects.requireNonNull(key[0]) : Arrays.asList(key);
  }
}
