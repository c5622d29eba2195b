package io.formlock.jdbc.resolve;

import io.formlock.jdbc.resolve.Value.Cipher;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A column of a table, of a FROM item or of a query's result. Compared by identity. */
public final class Attribute {
  /** Stands for the columns, however many, of something that the catalog does not describe. */
  static final Attribute UNKNOWN = new Attribute("", Value.PLAIN);

  private final String name;
  private final Value value;
  private @Nullable Source source;
  private @Nullable Relation table;
  private @Nullable Column column;
  private @Nullable SqlNode expression;
  private @Nullable Attribute origin;
  private @Nullable SqlIdentifier star;
  private boolean invisible;

  Attribute(String name, Value value) {
    this.name = name;
    this.value = value;
  }

  static Attribute of(Relation table, Column column, Value value) {
    Attribute attribute = new Attribute(column.name(), value);
    attribute.table = table;
    attribute.column = column;
    attribute.invisible = column.invisible();
    return attribute;
  }

  /** A select item that is not a star. If it only names a column, that is {@code named}. */
  static Attribute selected(
      String name, Value value, SqlNode expression, @Nullable Attribute named) {
    Attribute attribute = new Attribute(name, value);
    attribute.expression = expression;
    if (named != null) {
      attribute.table = named.table;
      attribute.column = named.column;
    }
    return attribute;
  }

  /** This column again, under a name and with a value of its own. */
  Attribute repeated(String newName, Value newValue) {
    Attribute attribute = new Attribute(newName, newValue);
    attribute.table = table;
    attribute.column = column;
    attribute.origin = this;
    return attribute;
  }

  /** This column as one of those that a star selects. */
  Attribute selectedBy(SqlIdentifier selector) {
    Attribute attribute = repeated(name, value);
    attribute.star = selector;
    return attribute;
  }

  /** This column as a FROM item shows it. */
  Attribute in(Source owner, String shownName) {
    Attribute attribute = repeated(shownName, value);
    attribute.source = owner;
    attribute.invisible = invisible;
    return attribute;
  }

  /** The name as the database spells it; empty if the database would make one up. */
  public String name() {
    return name;
  }

  /** The protected column whose ciphertext it holds, itself or as an array's elements. */
  public @Nullable ProtectedColumn protectedColumn() {
    Value settled = value.settled();
    Value scalar = settled instanceof Value.Array array ? array.element() : settled;
    return scalar instanceof Cipher cipher ? cipher.column() : null;
  }

  /** Whether its value owes nothing to a protected column. */
  public boolean isPlain() {
    return value.secret() == null;
  }

  public boolean isArray() {
    return value instanceof Value.Array;
  }

  /** Whether this stands for any number of columns that the catalog does not describe. */
  public boolean isUnknown() {
    return this == UNKNOWN;
  }

  /** Its FROM item; null for a select's own output and for a column that USING has merged. */
  public @Nullable Source source() {
    return source;
  }

  /** The catalog's column, if the value comes straight from one. */
  public @Nullable Column column() {
    return column;
  }

  /** The select item without its alias, if this is one. */
  public @Nullable SqlNode expression() {
    return expression;
  }

  /** The column that this one repeats: through a star, a FROM item, a set operation or USING. */
  public @Nullable Attribute origin() {
    return origin;
  }

  /** The star that selects it, if one does. */
  public @Nullable SqlIdentifier star() {
    return star;
  }

  Value value() {
    return value;
  }

  /** The table that holds {@link #column()}. */
  @Nullable Relation table() {
    return table;
  }

  /** Whether a star leaves it out. */
  boolean invisible() {
    return invisible;
  }
}
