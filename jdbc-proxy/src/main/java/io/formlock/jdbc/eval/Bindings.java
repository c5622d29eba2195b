package io.formlock.jdbc.eval;

import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Gives a compiler the parts of an expression that come from rows. */
public interface Bindings {
  /** The rows of a subquery, which can be asked for again and again. */
  interface Subquery {
    List<Type> types();

    /** Whether its rows depend on the current row of an enclosing query. */
    boolean correlated();

    /** At most so many of its rows. */
    List<@Nullable Object[]> rows(int most) throws SQLException;
  }

  /**
   * The value of a column, an aggregate or anything else that is worked out elsewhere; else null.
   */
  @Nullable Expr find(SqlNode node) throws SQLException;

  /**
   * Whether MariaDB's MAX has its argument's integer type: for a column, and in a set operation.
   */
  boolean keepsType(SqlNode argument);

  Subquery subquery(SqlNode query) throws SQLException;

  @Nullable Object parameter(int index) throws SQLException;
}
