package io.formlock.jdbc.dialect;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.function.UnaryOperator;

/** Runs one query so that the database's own driver holds few bytes of it at a time. */
public interface BoundedRead {
  /** Rows in one round trip, if they are narrow: enough to hide the trip. */
  int FETCH_SIZE = 4096;

  /**
   * How much may be held.
   *
   * @param batch the bytes of heap at which a batch of rows is full
   * @param widest the bytes of the widest row that can be read at all
   * @param shape tells this statement from others, by its names and keywords
   * @param oneTable whether the statement reads just one table
   * @param expectsWideRows whether an earlier try has met one
   */
  record Limits(
      RowWidth width,
      long batch,
      long widest,
      int shape,
      boolean oneTable,
      boolean expectsWideRows) {
    /** The bytes that each row of a full fetch may have. */
    public int narrow() {
      return (int) (2 * batch / FETCH_SIZE);
    }

    /** Columns are seldom full, so they may be declared wider than a row may be. */
    public long declared() {
      return 4L * narrow();
    }

    public boolean canBeWide() {
      return width.canExceed(declared(), true);
    }
  }

  /** The query, which can be sent more than once. */
  interface Query {
    /** Sends it inside another that adds one last column. */
    ResultSet sendWrapped(UnaryOperator<String> wrap, int fetchSize, int maxRows)
        throws SQLException;

    ResultSet send(int fetchSize, int maxRows) throws SQLException;
  }

  /** The rows can be streamed only in a transaction that has a snapshot. */
  final class NeedsSnapshot extends SQLException {
    private static final long serialVersionUID = 1L;
  }

  /** What a row of the result is. */
  enum Row {
    OWN,
    /** It only takes up a place in a fetch. */
    PADDING,
    /** It stands for a wide row, so the statement must start again and expect those. */
    WITHHELD,
    TOO_WIDE
  }

  /** Gives the result of the last query that it sends. A limit of 0 rows is none. */
  ResultSet open(Query query, int maxRows) throws SQLException;

  /** The columns as they would be described if the query had been sent as it is. */
  default ResultSetMetaData columns(ResultSet rows) throws SQLException {
    return rows.getMetaData();
  }

  default Row current(ResultSet rows) throws SQLException {
    return Row.OWN;
  }

  /** Notes the heap that a row's values take. */
  default void saw(long size) {}

  /** Notes that no more rows will be read. */
  default void ended(boolean sawAll) {}
}
