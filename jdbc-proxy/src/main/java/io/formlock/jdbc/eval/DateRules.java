package io.formlock.jdbc.eval;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One database's operators on dates and intervals. */
public interface DateRules {
  /**
   * Applies {@code + - *}, which is the call's name, or gives null if it is not known for these
   * types. In a sum the date comes first.
   */
  @Nullable Expr apply(Call call) throws SQLException;
}
