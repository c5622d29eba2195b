package io.formlock.operations.check;

import io.formlock.FieldCipher;
import io.formlock.Formlock;
import io.formlock.InvalidValueException;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.schema.Column;
import io.formlock.operations.Sample;
import io.formlock.policy.FieldDefinition;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;

/**
 * A sample of a column, held against its field.
 *
 * @param plaintext the values that the field would encrypt
 * @param bad how many it would refuse
 * @param size how many were read
 */
record SampleTrial(List<String> plaintext, int bad, int size) {
  static final SampleTrial NONE = new SampleTrial(List.of(), 0, 0);

  private static final int ROWS = 500;

  static SampleTrial of(Inspector inspector, Formlock formlock, CheckedColumn target)
      throws SQLException {
    Column column = target.column();
    if (column.type().jdbcType() == Types.BINARY || column.type().jdbcType() == Types.VARBINARY) {
      return NONE;
    }
    FieldCipher wanted = formlock.cipher(target.field());
    FieldDefinition storedAs = target.storedAs();
    List<String> read =
        new ArrayList<>(
            Sample.of(inspector, target.table(), List.of(column), ROWS)
                .getOrDefault(column, List.of()));
    read.removeIf(value -> value.length() >= Sample.LONGEST);
    List<String> plaintext = new ArrayList<>();
    int bad = 0;
    for (String stored : read) {
      boolean padded =
          column.type().padded() || (storedAs != null && !storedAs.format().acceptsStored(stored));
      String value = padded ? stored.stripTrailing() : stored;
      try {
        if (storedAs != null) {
          String exact = column.type().isText() ? value : storedAs.format().canonical(value);
          value = String.valueOf(formlock.cipher(storedAs).decrypt(exact));
        }
      } catch (InvalidValueException notCiphertext) {
        bad++;
        continue;
      }
      if (!wanted.passes(value)) {
        value = wanted.format().canonical(value);
        if (wanted.accepts(value)) {
          plaintext.add(value);
        } else if (!wanted.accepts(value.stripTrailing())) {
          bad++;
        }
      }
    }
    return new SampleTrial(plaintext, bad, read.size());
  }
}
