package io.formlock.jdbc.dialect;

import java.sql.SQLException;

/** Has a database compile a statement without running it. */
public interface DryRun {

  /**
   * Throws whatever the database objects to.
   *
   * @param sender runs SQL that holds the statement with its parameters
   */
  void compile(Inspector inspector, String sql, Sender sender) throws SQLException;

  /** What an error of {@link #compile} says about the statement. */
  Verdict judge(SQLException error);

  /** Lets the transaction go on after an error that is to be ignored. */
  void recover(Inspector inspector, Sender sender) throws SQLException;

  /** What an error says about a statement whose protected values were replaced by masks. */
  enum Verdict {
    /** Grouping, ordering, windows, syntax, privileges, names, collations or a missing feature. */
    FAULT,
    /** A fault, unless a mask has another type than its value. */
    TYPE_FAULT,
    /** It may come of a mask, such as one that is no UUID. */
    INCONCLUSIVE
  }

  /** Runs SQL under the time limit of the application's statement. */
  interface Sender {
    void send(String sql) throws SQLException;

    /** Binds a stand-in of the right type to each of the application's parameters. */
    void sendWithParameters(String sql) throws SQLException;
  }
}
