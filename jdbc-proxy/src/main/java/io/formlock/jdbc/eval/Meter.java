package io.formlock.jdbc.eval;

import java.sql.SQLException;

/** Counts the memory and the time that a statement takes, and stops one that takes too much. */
public interface Meter {
  /** Counts memory until it is released, and returns the amount. */
  long hold(long size) throws SQLException;

  void release(long size);

  /** Counts a value that is about to be made for the current row, until the next step. */
  void make(long size) throws SQLException;

  /** Counts one step of work in the JVM, such as a row. */
  void step() throws SQLException;
}
