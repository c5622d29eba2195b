package io.formlock.jdbc.schema;

/** The code of a view or a routine, as far as this user may know it. */
public sealed interface Definition permits Definition.Text, Definition.Compiled, Hidden {
  /** The definition of what has no code, or of the database's own code, which reads no table. */
  Definition NONE = new Text("");

  /** Code that can be read. */
  record Text(String code) implements Definition {}

  /**
   * An extension's function that is given text and may read tables. It knows of none but those that
   * its arguments name.
   */
  record Compiled(boolean returnsRows) implements Definition {}
}
