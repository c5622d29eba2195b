package io.formlock.jdbc.schema;

import io.formlock.FieldCipher;
import io.formlock.format.Format;
import io.formlock.policy.FieldDefinition;
import org.jspecify.annotations.Nullable;

/** A table's column that holds a field's ciphertext. */
public record ProtectedColumn(
    RelationName table, Column column, FieldDefinition field, FieldCipher cipher) {

  public Format format() {
    return cipher.format();
  }

  /** Whether equal plaintexts in the two columns are stored as equal ciphertexts. */
  public boolean sharesCiphertextWith(ProtectedColumn other) {
    return field.name().equals(other.field.name())
        && field.canonical().equals(other.field.canonical())
        && format().traits().deterministic();
  }

  /** Two are equal if they are the same column under the same definition. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ProtectedColumn that
        && table.equals(that.table)
        && column.equals(that.column)
        && field.equals(that.field);
  }

  @Override
  public int hashCode() {
    return 31 * table.hashCode() + column.name().hashCode();
  }

  /** The name for messages, as {@code table.column}. */
  @Override
  public String toString() {
    return table.name() + "." + column.name();
  }
}
