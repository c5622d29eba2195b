package io.formlock.jdbc.resolve;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.ProtectedColumn;
import java.sql.SQLException;
import org.apache.calcite.sql.SqlNode;

/**
 * A place where the database would give a wrong answer on ciphertext.
 *
 * @param node the innermost call, clause item, select, join or view that needs plaintext
 * @param construct what a message calls it; it never holds a literal
 */
public record Need(SqlNode node, ProtectedColumn column, Reason reason, String construct) {
  /** Why ciphertext will not do. */
  public enum Reason {
    /** Sorting, or a comparison by order. */
    ORDER("Sort and compare ranges by another column, or do it in the application."),
    /** A function, operator or cast. */
    OPERATION("Select the column itself and apply that in the application."),
    /** Equal values need not have equal ciphertexts: a loose collation or a randomized field. */
    EQUALITY(
        "Use a deterministic field, on a column with a binary collation or with 'match: exact'."),
    /** Ciphertext meets a plain value, another field, or a constant that cannot be encrypted. */
    MIXED(
        "Use it only with columns of the same field, and with literals and parameters that are in"
            + " its format and are used for nothing else."),
    /** A view's own definition needs plaintext. */
    VIEW("Query the table, or define the view so that it only selects and equates the column.");

    private final String wayOut;

    Reason(String wayOut) {
      this.wayOut = wayOut;
    }
  }

  /** The error for a statement that is not going to be computed. */
  public SQLException refusal() {
    return Errors.refused(
        column + " is encrypted, and " + construct + " needs its plaintext", reason.wayOut);
  }
}
