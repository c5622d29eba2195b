package io.formlock.jdbc.compute.run;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source of rows in the JVM: a scan, a join, a filter or a whole query. */
interface Feed {
  /** Takes the row that is in the slots. Returns false once it wants no more. */
  interface Sink {
    boolean accept() throws SQLException;
  }

  /** One row with no columns. */
  Feed UNIT = sink -> sink.accept();

  /** Fills the slots with each row in turn. Returns false if the sink stopped it. */
  boolean run(Sink sink) throws SQLException;

  /** The slots that it fills. */
  default List<Slot> slots() {
    return List.of();
  }

  /** Compiles its expressions, once the types of every scan are known. */
  default void bind() throws SQLException {}

  /** The scan that it reads once for each run, which can therefore stream. */
  default @Nullable ScanFeed driver() {
    return null;
  }

  /** Whether it gives the same rows whatever the current row of an enclosing query or join is. */
  default boolean isStable() {
    return true;
  }
}
