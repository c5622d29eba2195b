package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.collation.Collations;
import io.formlock.jdbc.compute.plan.Piece;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Work;
import io.formlock.jdbc.plan.Result;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** What one execution of a computed statement needs from the JDBC statement that runs it. */
public interface Host {
  /**
   * A query that is running.
   *
   * @param rows from the database's own driver, still encrypted; closing their statement ends it
   * @param result which of its columns are protected
   * @param afterClosing checks that no migration came between the query and its plan
   */
  record Opened(ResultSet rows, Result result, Work<?> afterClosing) {}

  /** The connection of the database's own driver. */
  Connection real();

  Session session();

  /** The connection's collations, kept for as long as it is open. */
  Collations collations();

  /** What it keeps for later executions. */
  ComputeCache cache();

  /** The memory that it shares with other statements. */
  MemoryPool memory();

  /** The application's statement, for its row limit, timeout, fetch size and result set type. */
  Statement statement();

  /** A connection setting such as {@code formlock.computed}, or null if it is not set. */
  @Nullable String option(String name);

  /** A parameter's plaintext, as {@link io.formlock.jdbc.value.Supplied#read} gives it. */
  @Nullable Object parameter(int index) throws SQLException;

  /** The zone for {@link io.formlock.jdbc.value.Cell#at}. */
  @Nullable Calendar timestampZone() throws SQLException;

  /** Whether the application has called {@code cancel()}. */
  boolean cancelled();

  /**
   * Plans a piece, checks the ledger, binds the application's values and runs it on a new
   * forward-only statement that {@code cancel()} reaches. A piece that itself needs computing is
   * refused.
   *
   * @param maxRows 0 for all
   * @param timeoutSeconds 0 for none
   */
  Opened open(Piece piece, int fetchSize, int maxRows, int timeoutSeconds) throws SQLException;

  /** Whether the database has a transaction open, whatever the auto-commit mode says. */
  boolean inTransaction() throws SQLException;

  /** False if the level that JDBC reports may not be the transaction's own. */
  boolean isolationIsKnown();

  /** Leaves auto-commit, until {@link #end}. */
  void begin() throws SQLException;

  /** Keeps the driver's own queries from ending a transaction that seems not to have begun. */
  void keepSnapshot() throws SQLException;

  /** Ends the transaction that {@link #begin} began, and commits automatically again. */
  void end(boolean commit) throws SQLException;

  /** Closes what a try that has been undone gave to {@code finish}. */
  void discardResults() throws SQLException;

  /** Runs a piece as the application's own statement: its results are that statement's results. */
  void finish(Piece piece) throws SQLException;

  /** Makes rows that the JVM holds the result of the application's statement. */
  void finish(ResultSet rows) throws SQLException;
}
