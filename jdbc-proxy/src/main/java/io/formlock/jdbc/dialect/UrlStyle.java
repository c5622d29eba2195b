package io.formlock.jdbc.dialect;

/** How a database's JDBC URL takes its parameters. */
public enum UrlStyle {
  /** After a host, as a query string with percent escapes. */
  QUERY("?", "&"),
  /** After a name that may be anything, each behind a semicolon and as it is. */
  SEMICOLONS(";", ";");

  private final String first;
  private final String between;

  UrlStyle(String first, String between) {
    this.first = first;
    this.between = between;
  }

  /** What stands before the first parameter. */
  public String first() {
    return first;
  }

  public String between() {
    return between;
  }
}
