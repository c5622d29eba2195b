package io.formlock.jdbc.dialect;

import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The rows that a client driver has fetched, among them those the application has yet to reach. */
public interface FetchedRows {
  /** The driver's own list, which it replaces with each fetch. */
  List<?> all();

  /** The index of the row that the application is on. */
  int current();

  /**
   * A text column's values other than NULL in some rows, for any thread to read later. It stops
   * short if they are long.
   */
  Callable<List<@Nullable String>> column(int column, int from, int to);
}
