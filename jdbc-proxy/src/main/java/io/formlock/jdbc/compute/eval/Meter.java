package io.formlock.jdbc.compute.eval;

import java.sql.SQLException;

/** Counts the memory and the time that a statement takes, and stops one that takes too much. */
public interface Meter {
  /** Counts memory until it is released, and returns the amount. */
  long hold(long size) throws SQLException;

  void release(long size);

  /** Counts one step of work in the JVM. */
  void step() throws SQLException;
}
