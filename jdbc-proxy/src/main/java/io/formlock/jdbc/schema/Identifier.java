package io.formlock.jdbc.schema;

/**
 * A name as a statement spells it.
 *
 * @param text the name without its quotes, its escapes decoded and its letter case as written
 * @param quoted whether it stood in quotes
 */
public record Identifier(String text, boolean quoted) {
  /** A name exactly as the catalog stores it. */
  public static Identifier exact(String text) {
    return new Identifier(text, true);
  }
}
