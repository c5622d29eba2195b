package io.formlock.operations.explain;

import io.formlock.Formlock;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * What the driver would do with some SQL.
 *
 * @param summary one sentence; for a refusal, the driver's error
 * @param sent the statements that the database is sent, in order, with protected literals encrypted
 * @param parameters a sentence for each {@code ?} that is not sent as it is
 * @param decrypted the protected columns whose values are decrypted, as {@code table.column}
 * @param computed the places that need plaintext
 * @param learns sentences on what the server can learn
 * @param operators the tree that the JVM runs, an operator to a line, each above its inputs
 */
public record Explanation(
    Route route,
    String summary,
    List<Sent> sent,
    List<String> parameters,
    List<String> decrypted,
    List<Computed> computed,
    List<String> learns,
    List<String> operators) {

  /** One for which the JVM runs no operators. */
  public Explanation(
      Route route,
      String summary,
      List<Sent> sent,
      List<String> parameters,
      List<String> decrypted,
      List<Computed> computed,
      List<String> learns) {
    this(route, summary, sent, parameters, decrypted, computed, learns, List.of());
  }

  /** Who answers the statement. */
  public enum Route {
    /** It reaches no protected column, and is sent as it is. */
    UNTOUCHED,
    /** The database answers it on ciphertext. */
    NATIVE,
    /** The driver computes part of it on plaintext. */
    COMPUTED,
    /** Nothing is sent. */
    REFUSED
  }

  /** One statement for the database, and what it is for. */
  public record Sent(String purpose, String sql) {}

  /** A construct that needs a column's plaintext, and why ciphertext will not do. */
  public record Computed(String column, String construct, String why) {}

  /**
   * Plans SQL as the driver would. It reads the catalog, runs nothing and changes nothing, so it
   * also works before a migration. A question mark is a parameter.
   *
   * @param connection of the database's own driver; it stays open
   * @throws SQLException if the database cannot be asked. A refusal is a result, and not thrown
   */
  public static Explanation of(Connection connection, Formlock formlock, String sql)
      throws SQLException {
    return new Explainer(connection, formlock).explain(sql);
  }
}
