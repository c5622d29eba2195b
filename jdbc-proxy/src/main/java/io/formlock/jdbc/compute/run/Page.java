package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Paging;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.eval.Coercion;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import java.math.BigDecimal;
import java.sql.SQLException;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Which rows to give. With ties, those equal to the last one follow it. */
record Page(long offset, long count, boolean withTies) {
  long end() {
    return count > Long.MAX_VALUE - offset ? Long.MAX_VALUE : offset + count;
  }

  /** The page that a query asks for, of at most so many rows. */
  static Page of(Paging paging, ScopeValues scope, long most) throws SQLException {
    long count = count(paging.fetch(), scope, Long.MAX_VALUE, "2201W");
    boolean cut = most <= count;
    return new Page(
        count(paging.offset(), scope, 0, "2201X"), cut ? most : count, !cut && paging.withTies());
  }

  private static long count(@Nullable SqlNode node, ScopeValues scope, long otherwise, String state)
      throws SQLException {
    if (node == null) {
      return otherwise;
    }
    Environment env = scope.job.env();
    Expr given = scope.compiler().compile(node);
    // MariaDB spells "no limit" as a number too great for a long.
    if (given.get() instanceof BigDecimal number
        && number.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
      return Long.MAX_VALUE;
    }
    Object count = new Coercion(env).integer(given).get();
    if (count == null ? !scope.analysis.has(Quirk.TAKES_NULL_LIMIT) : (Long) count < 0) {
      throw env.failure("OFFSET and LIMIT take a number that is not negative", state);
    }
    return count == null ? otherwise : (Long) count;
  }
}
