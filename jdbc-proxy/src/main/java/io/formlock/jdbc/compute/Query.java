package io.formlock.jdbc.compute;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A feed whose slots are a query's output columns, in order. */
interface Query extends Feed {
  /** Says that the next run will be stopped after so many rows, so that a sort can keep fewer. */
  default void wantsAtMost(long rows) {}

  /** The label that the database gives an output, if it selected it unchanged; else null. */
  default @Nullable String label(int index) {
    return null;
  }

  /**
   * The name by which its scan knows an output, if testing that there gives the same rows as
   * testing the output; else null.
   */
  default @Nullable String scannedName(int index) throws SQLException {
    return null;
  }
}
