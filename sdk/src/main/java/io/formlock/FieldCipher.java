package io.formlock;

import io.formlock.format.Format;
import io.formlock.format.FormatCipher;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts and decrypts the values of one field. Immutable and thread-safe.
 *
 * <p>Null, the empty string and the field's placeholders come back unchanged. Any other value
 * outside the format gets an {@link InvalidValueException}. A wrong key or tweak is not detected
 * unless the format is randomized: it decrypts to another member of the format.
 */
public final class FieldCipher {
  private static final byte[] NO_TWEAK = {};

  private final Format format;
  private final FormatCipher cipher;
  private final Set<String> placeholders;

  private FieldCipher(Format format, FormatCipher cipher, Set<String> placeholders) {
    this.format = format;
    this.cipher = cipher;
    this.placeholders = placeholders;
  }

  /** A cipher for a format under an AES key of 16, 24 or 32 bytes. */
  public static FieldCipher of(byte[] key, Format format) {
    return new FieldCipher(format, format.cipher(key), Set.of());
  }

  /**
   * This cipher, but leaving placeholders such as {@code N/A} as they are.
   *
   * @throws FormlockException if one could be mistaken for a plaintext or a ciphertext
   */
  public FieldCipher passing(Collection<String> placeholders) {
    checkPlaceholders(format, placeholders);
    return new FieldCipher(format, cipher, Set.copyOf(placeholders));
  }

  /** Makes the check of {@link #passing} where there is no key yet. */
  public static void checkPlaceholders(Format format, Collection<String> placeholders) {
    format.checkPlaceholders(placeholders);
  }

  /** The format of this field. */
  public Format format() {
    return format;
  }

  /** Whether a value is stored as it is: null, the empty string or a placeholder. */
  public boolean passes(@Nullable String value) {
    return value == null
        || value.isEmpty()
        || (!placeholders.isEmpty() && placeholders.contains(value));
  }

  /** Whether {@link #encrypt} takes this value. */
  public boolean accepts(@Nullable String value) {
    return value == null || passes(value) || format.accepts(value);
  }

  /** Encrypts a value. The result is null only if the value is. */
  public @Nullable String encrypt(@Nullable String value) {
    return encrypt(value, NO_TWEAK);
  }

  /** Encrypts a value under a tweak, such as a tenant's id, which decryption needs again. */
  public @Nullable String encrypt(@Nullable String value, byte[] tweak) {
    return value == null || passes(value) ? value : cipher.encrypt(value, tweak);
  }

  /** Decrypts a value. The result is null only if the value is. */
  public @Nullable String decrypt(@Nullable String stored) {
    return decrypt(stored, NO_TWEAK);
  }

  /** Decrypts a value that was encrypted under a tweak. */
  public @Nullable String decrypt(@Nullable String stored, byte[] tweak) {
    return stored == null || passes(stored) ? stored : cipher.decrypt(stored, tweak);
  }

  /** Encrypts many values, several times faster than one by one and with the same results. */
  public <T extends @Nullable String> List<T> encryptAll(List<T> values) {
    return encryptAll(values, NO_TWEAK);
  }

  /** Encrypts many values under one tweak. */
  public <T extends @Nullable String> List<T> encryptAll(List<T> values, byte[] tweak) {
    return applyAll(values, tweak, cipher::encryptAll, format::accepts);
  }

  /** Decrypts many values, several times faster than one by one and with the same results. */
  public <T extends @Nullable String> List<T> decryptAll(List<T> stored) {
    return decryptAll(stored, NO_TWEAK);
  }

  /** Decrypts many values that were encrypted under one tweak. */
  public <T extends @Nullable String> List<T> decryptAll(List<T> stored, byte[] tweak) {
    return applyAll(stored, tweak, cipher::decryptAll, format::acceptsStored);
  }

  private interface Batch {
    void apply(String[] values, int count, byte[] tweak);
  }

  @SuppressWarnings("unchecked") // T is String, with or without null
  private <T extends @Nullable String> List<T> applyAll(
      List<T> values, byte[] tweak, Batch batch, Predicate<String> accepted) {
    String[] all = values.toArray(new String[0]);
    String[] work = new String[all.length];
    int count = 0;
    for (String value : all) {
      if (!passes(value)) {
        work[count++] = value;
      }
    }
    try {
      batch.apply(work, count, tweak);
    } catch (InvalidValueException e) {
      throw withIndex(e, all, accepted);
    }
    if (count < all.length) {
      for (int i = all.length - 1; i >= 0; i--) {
        work[i] = passes(all[i]) ? all[i] : work[--count];
      }
    }
    return (List<T>) Collections.unmodifiableList(Arrays.asList(work));
  }

  /** The message cannot quote the value, so it says where in the list the value is. */
  private InvalidValueException withIndex(
      InvalidValueException fault, String[] values, Predicate<String> accepted) {
    for (int i = 0; i < values.length; i++) {
      if (!passes(values[i]) && !accepted.test(values[i])) {
        return new InvalidValueException(fault.reason(), i);
      }
    }
    return fault;
  }

  @Override
  public String toString() {
    return "FieldCipher" + format;
  }
}
