package io.formlock.jdbc.schema;

/** A table's or view's name as the catalog stores it. A MariaDB database counts as a schema. */
public record RelationName(String schema, String name) {
  @Override
  public String toString() {
    return schema + "." + name;
  }
}
