package io.formlock.jdbc.schema;

import io.formlock.jdbc.error.Errors;
import java.sql.SQLException;

/**
 * Stands for something that the catalog keeps from this user or cannot show, and that could
 * therefore be anything.
 *
 * @param cause a clause that says what cannot be seen
 * @param wayOut a sentence, with the statement that would show it
 */
public record Hidden(String cause, String wayOut) implements Definition {
  /** The refusal of a statement that is right only if some danger is absent. */
  public SQLException refusal(String danger) {
    return Errors.refused(danger + ", and " + cause, wayOut);
  }
}
