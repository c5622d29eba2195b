package io.formlock.jdbc.schema;

/**
 * Stands for something that the catalog keeps from this user or cannot show, and that could
 * therefore be anything.
 *
 * @param cause a clause that says what cannot be seen
 * @param wayOut a sentence, with the statement that would show it
 */
public record Hidden(String cause, String wayOut) implements Definition {

  /** The objection to a statement that is right only if some danger is absent. */
  public String problem(String danger) {
    return danger + ", and " + cause;
  }
}
