package io.formlock.operations.csv;

import io.formlock.FieldCipher;
import io.formlock.InvalidValueException;
import io.formlock.format.Format;
import io.formlock.format.ValueType;
import java.util.List;
import java.util.function.IntFunction;

/** Encryption or decryption. */
public enum Direction {
  ENCRYPT,
  DECRYPT;

  /**
   * Applies a cipher to a batch.
   *
   * @param place what a message calls the value at an index
   */
  public List<String> applyAll(FieldCipher cipher, List<String> values, IntFunction<String> place) {
    try {
      return this == ENCRYPT ? cipher.encryptAll(values) : cipher.decryptAll(values);
    } catch (InvalidValueException batchFault) {
      for (int i = 0; i < values.size(); i++) {
        try {
          var unused =
              this == ENCRYPT ? cipher.encrypt(values.get(i)) : cipher.decrypt(values.get(i));
        } catch (InvalidValueException e) {
          throw new InvalidValueException(place.apply(i) + ": " + e.getMessage());
        }
      }
      throw batchFault;
    }
  }

  /** A value that was typed alone, in its field's own spelling. */
  public String canonical(FieldCipher cipher, String value) {
    if (cipher.passes(value)) {
      return value;
    }
    Format format = cipher.format();
    ValueType type = inputType(format);
    if ((type == ValueType.INTEGER || type == ValueType.DECIMAL)
        && NumberSpelling.hasFewDecimals(format)
        && NumberSpelling.mayHaveThousands(value.strip())) {
      throw new InvalidValueException(
          "the number is ambiguous: its point may mark decimals or thousands; write it with no"
              + " thousands separator, and no more decimals than the field has");
    }
    return format.canonical(value);
  }

  Direction reverse() {
    return this == ENCRYPT ? DECRYPT : ENCRYPT;
  }

  boolean takes(Format format, String value) {
    return this == ENCRYPT ? format.accepts(value) : format.acceptsStored(value);
  }

  ValueType inputType(Format format) {
    return (this == ENCRYPT ? format.traits().plain() : format.traits().stored()).type();
  }
}
