package io.formlock.jdbc.engine;

/**
 * The SQL that a plan was made from, kept so that it can be planned again.
 *
 * @param prepared whether a question mark is a parameter
 */
record SqlSource(String sql, boolean prepared) {
  @Override
  public String toString() {
    return "SQL that may hold plaintext";
  }
}
