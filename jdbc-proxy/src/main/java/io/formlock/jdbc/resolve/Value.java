package io.formlock.jdbc.resolve;

import io.formlock.jdbc.schema.ProtectedColumn;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** What the database would hold for an expression, as far as encryption goes. */
// Only this interface makes a Plain or a Null, so no thread can start from either.
@SuppressWarnings("ClassInitializationDeadlock")
sealed interface Value {
  Value PLAIN = new Plain();
  Value NULL = new Null();

  /** A value that no protected column has touched. */
  record Plain() implements Value {}

  /** NULL or DEFAULT, which can stand for anything. */
  record Null() implements Value {}

  /** A literal or parameter, or a choice among several, that takes the field of what it meets. */
  record Free(InputGroup group, Typing typing) implements Value {}

  /** Where the database takes a free value's type from, the least deliberate first. */
  enum Typing {
    OWN,
    CAST,
    ARRAY_ELEMENT
  }

  /** A result that needs a column's plaintext, and that the database must therefore never see. */
  record Computed(ProtectedColumn column) implements Value {}

  record Row(List<Value> fields) implements Value {}

  record Array(Value element) implements Value {}

  /**
   * Ciphertext of one field.
   *
   * @param columns the columns that it can come from
   * @param carried the inputs that can stand in their place
   * @param folds the calls of {@code lower} and {@code upper} that it has passed through
   * @param recollated whether a cast has changed how the database compares it
   */
  record Cipher(
      List<ProtectedColumn> columns,
      List<InputGroup> carried,
      List<SqlNode> folds,
      boolean recollated)
      implements Value {

    static Cipher of(List<ProtectedColumn> columns) {
      return new Cipher(columns, List.of(), List.of(), false);
    }

    ProtectedColumn column() {
      return columns.get(0);
    }
  }

  /** The scalars in this value. */
  default List<Value> leaves() {
    if (this instanceof Row row) {
      return row.fields().stream().flatMap(field -> field.leaves().stream()).toList();
    }
    return this instanceof Array array ? array.element().leaves() : List.of(this);
  }

  /** A protected column on which this value rests, if there is one. */
  default @Nullable ProtectedColumn secret() {
    for (Value leaf : leaves()) {
      if (leaf instanceof Cipher cipher) {
        return cipher.column();
      } else if (leaf instanceof Computed computed) {
        return computed.column();
      }
    }
    return null;
  }

  /** This value once the whole statement has been read, when no input is free any more. */
  default Value settled() {
    if (this instanceof Free free) {
      List<ProtectedColumn> columns = free.group().columns();
      return columns.isEmpty() ? PLAIN : Cipher.of(columns);
    } else if (this instanceof Array array) {
      return new Array(array.element().settled());
    } else if (this instanceof Row row) {
      return new Row(row.fields().stream().map(Value::settled).toList());
    }
    return this;
  }
}
