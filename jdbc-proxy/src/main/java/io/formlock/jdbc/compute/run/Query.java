package io.formlock.jdbc.compute.run;

import org.jspecify.annotations.Nullable;

/** A feed whose slots are a query's output columns, in order. */
interface Query extends Feed {
  /** Says that the next run will be stopped after so many rows, so that a sort can keep fewer. */
  default void wantsAtMost(long rows) {}

  /** The label that the database gives an output, if it selected it unchanged; else null. */
  default @Nullable String label(int index) {
    return null;
  }
}
