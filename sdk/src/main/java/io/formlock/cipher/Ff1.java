package io.formlock.cipher;

import io.formlock.InvalidValueException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * FF1 of NIST SP 800-38G, on strings over an alphabet. A string must be long enough to be one of a
 * million (six decimal digits), and at most {@link #MAX_LENGTH} characters. Any other, and one with
 * a character outside the alphabet, raises {@link InvalidValueException}.
 */
public final class Ff1 {
  /** The most characters in one value. */
  public static final int MAX_LENGTH = 100_000;

  private static final int KEPT_LENGTHS = 128;

  private final Aes aes;
  private final Alphabet alphabet;
  private final Radix radix;
  private final Halves narrowHalves;
  private final IntUnaryOperator roundsByLength;
  private final int minLength;

  /** By length, for the first tweak seen with it. Entries are immutable, so races are harmless. */
  private final @Nullable Prepared[] kept = new Prepared[KEPT_LENGTHS];

  Ff1(byte[] key, String alphabet, IntUnaryOperator roundsByLength) {
    this.aes = new Aes(key);
    this.alphabet = new Alphabet(alphabet);
    this.radix = new Radix(this.alphabet);
    this.narrowHalves = alphabet.equals(DecimalHalves.ALPHABET) ? new DecimalHalves() : radix;
    this.roundsByLength = roundsByLength;
    int length = 0;
    for (long size = 1; size < Ff1Shape.MIN_DOMAIN; size *= this.alphabet.radix()) {
      length++;
    }
    this.minLength = length;
  }

  /**
   * A cipher under an AES key of 16, 24 or 32 bytes.
   *
   * @param alphabet 2 to 65,536 different code points, in the order of their numerals
   */
  public static Ff1 of(byte[] key, String alphabet) {
    return new Ff1(key, alphabet, length -> Ff1Shape.ROUNDS);
  }

  /** The ciphertext, of the same length and alphabet. The tweak may be empty. */
  public String encrypt(String plaintext, byte[] tweak) {
    return apply(true, plaintext, tweak);
  }

  /** The plaintext. A wrong key or tweak gives a wrong string, not an error. */
  public String decrypt(String ciphertext, byte[] tweak) {
    return apply(false, ciphertext, tweak);
  }

  /** What {@link #encrypt} gives for each value, several times faster. */
  public List<String> encryptAll(List<String> plaintexts, byte[] tweak) {
    return applyAll(true, plaintexts, tweak);
  }

  /** What {@link #decrypt} gives for each value, several times faster. */
  public List<String> decryptAll(List<String> ciphertexts, byte[] tweak) {
    return applyAll(false, ciphertexts, tweak);
  }

  private String apply(boolean encrypt, String value, byte[] tweak) {
    String units = alphabet.units(value);
    int length = units.length();
    try (AesEngine engine = aes.borrow()) {
      Feistel feistel = feistel(engine, length, tweak);
      if (feistel instanceof NarrowFeistel narrow) {
        long[] halves = new long[2];
        narrowHalves.split(units, halves);
        narrow.apply(engine, encrypt, halves);
        return narrowHalves.join(halves[0], halves[1], length);
      }
      return applyWide(engine, (WideFeistel) feistel, encrypt, units);
    }
  }

  private List<String> applyAll(boolean encrypt, List<String> values, byte[] tweak) {
    String[] results = values.toArray(new String[0]);
    FeistelBatch lanes = new FeistelBatch(results.length);
    try (AesEngine engine = aes.borrow()) {
      for (int next = 0; next < results.length; lanes.count = 0) {
        next = fill(lanes, engine, encrypt, results, next, tweak);
        lanes.apply(engine, encrypt);
        for (int i = 0; i < lanes.count; i++) {
          results[lanes.positions[i]] =
              narrowHalves.join(lanes.left[i], lanes.right[i], lanes.networks[i].length);
        }
      }
    }
    return Arrays.asList(results);
  }

  /** Puts values into the lanes, finishing those too long for one; returns the next to take. */
  private int fill(
      FeistelBatch lanes,
      AesEngine engine,
      boolean encrypt,
      String[] values,
      int first,
      byte[] tweak) {
    Feistel feistel = null;
    int length = 0;
    long[] halves = new long[2];
    int next = first;
    for (; next < values.length && !lanes.isFull(); next++) {
      String units = alphabet.units(values[next]);
      if (feistel == null || units.length() != length) {
        length = units.length();
        feistel = feistel(engine, length, tweak);
      }
      if (feistel instanceof NarrowFeistel narrow) {
        narrowHalves.split(units, halves);
        lanes.add(next, narrow, halves[0], halves[1]);
      } else {
        values[next] = applyWide(engine, (WideFeistel) feistel, encrypt, units);
      }
    }
    return next;
  }

  private String applyWide(AesEngine engine, WideFeistel wide, boolean encrypt, String units) {
    int length = units.length();
    int[] left = radix.toLimbs(units, 0, length / 2, wide.limbs());
    int[] right = radix.toLimbs(units, length / 2, length, wide.limbs());
    wide.apply(engine, encrypt, left, right);
    char[] buffer = new char[length];
    radix.spell(left, buffer, 0, length / 2);
    radix.spell(right, buffer, length / 2, length);
    return alphabet.text(buffer);
  }

  private Feistel feistel(AesEngine engine, int length, byte[] tweak) {
    Prepared prepared = kept[length % KEPT_LENGTHS];
    if (prepared == null || prepared.shape.length != length) {
      prepared = prepare(engine, length, tweak);
    }
    return Arrays.equals(prepared.tweak, tweak)
        ? prepared.feistel
        : prepared.shape.feistel(engine, tweak, roundsByLength.applyAsInt(length));
  }

  private Prepared prepare(AesEngine engine, int length, byte[] tweak) {
    if (length < minLength || length > MAX_LENGTH) {
      throw new InvalidValueException(
          "FF1 in radix %s takes %s to %s characters, not %s"
              .formatted(alphabet.radix(), minLength, MAX_LENGTH, length));
    }
    Ff1Shape shape = new Ff1Shape(alphabet.radix(), length);
    byte[] copy = tweak.clone();
    Prepared prepared =
        new Prepared(shape, copy, shape.feistel(engine, copy, roundsByLength.applyAsInt(length)));
    kept[length % KEPT_LENGTHS] = prepared;
    return prepared;
  }

  @SuppressWarnings("ArrayRecordComponent") // Private, and never compared or changed.
  private record Prepared(Ff1Shape shape, byte[] tweak, Feistel feistel) {}
}
