package io.formlock.jdbc.schema;

import java.util.function.UnaryOperator;

/**
 * How a database spells and compares names.
 *
 * @param folding gives the name that an unquoted word stands for
 * @param tablesIgnoreCase whether names of schemas, tables and table aliases match in any case
 * @param columnsIgnoreCase whether names of columns match in any case
 */
public record Naming(
    UnaryOperator<String> folding, boolean tablesIgnoreCase, boolean columnsIgnoreCase) {
  /** The name that the catalog would store for this spelling. */
  public String fold(Identifier name) {
    return name.quoted() ? name.text() : folding.apply(name.text());
  }

  /** Whether two folded names of schemas, tables or table aliases are the same. */
  public boolean sameTable(String one, String other) {
    return tablesIgnoreCase ? one.equalsIgnoreCase(other) : one.equals(other);
  }

  /** Whether two folded names of columns are the same. */
  public boolean sameColumn(String one, String other) {
    return columnsIgnoreCase ? one.equalsIgnoreCase(other) : one.equals(other);
  }
}
