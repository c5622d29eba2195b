package io.formlock.jdbc.resolve;

/** Where an encrypted value goes, which decides what happens to one outside its format. */
public enum InputRole {
  /** It is only compared with the column. Outside the format, it must match nothing. */
  SEARCH,
  /** As {@link #SEARCH}, but compared byte by byte, so it is not respelt by the collation. */
  EXACT_SEARCH,
  /**
   * It stands in for the column's values, as in {@code COALESCE(email, ?)}, so it must decrypt to
   * itself. Outside the format, it makes the statement need plaintext.
   */
  CARRY,
  /** It is written to the column. Outside the format, it is an error. */
  STORE
}
