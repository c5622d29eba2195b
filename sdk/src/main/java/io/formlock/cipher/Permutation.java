package io.formlock.cipher;

import static java.util.Objects.requireNonNull;

import io.formlock.InvalidValueException;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A keyed, tweaked permutation of a {@link Domain}. FF1 permutes a slightly larger set, and is
 * repeated until the result is a member again. The methods on {@code long} need a size below 2⁶³.
 */
public final class Permutation {
  private final Aes aes;
  private final Domain domain;
  private final @Nullable Feistel feistel;
  private final @Nullable Shuffle shuffle;

  Permutation(Aes aes, Domain domain, byte[] tweak) {
    this.aes = aes;
    this.domain = domain;
    Ff1Shape shape = domain.shape;
    try (AesEngine engine = aes.borrow()) {
      feistel = shape == null ? null : shape.feistel(engine, tweak, Ff1Shape.ROUNDS);
      shuffle = shape == null ? new Shuffle(engine, (int) domain.longSize, tweak) : null;
    }
  }

  /** The member that this one maps to. */
  public long encrypt(long value) {
    return apply(true, value);
  }

  /** The member that this one maps to. */
  public BigInteger encrypt(BigInteger value) {
    return apply(true, value);
  }

  /** The member that maps to this one. */
  public long decrypt(long value) {
    return apply(false, value);
  }

  /** The member that maps to this one. */
  public BigInteger decrypt(BigInteger value) {
    return apply(false, value);
  }

  /** Encrypts the first values in place, each by the permutation at its index, many at a time. */
  public static void encryptAll(Permutation[] lanes, long[] values, int count) {
    applyAll(true, lanes, new Longs(values), count);
  }

  /** Encrypts the first values in place, each by the permutation at its index, many at a time. */
  public static void encryptAll(Permutation[] lanes, BigInteger[] values, int count) {
    applyAll(true, lanes, new BigIntegers(values), count);
  }

  /** Decrypts the first values in place, each by the permutation at its index, many at a time. */
  public static void decryptAll(Permutation[] lanes, long[] values, int count) {
    applyAll(false, lanes, new Longs(values), count);
  }

  /** Decrypts the first values in place, each by the permutation at its index, many at a time. */
  public static void decryptAll(Permutation[] lanes, BigInteger[] values, int count) {
    applyAll(false, lanes, new BigIntegers(values), count);
  }

  private long apply(boolean encrypt, long value) {
    check(value);
    try (AesEngine engine = aes.borrow()) {
      if (feistel instanceof NarrowFeistel narrow) {
        long[] halves = {value / narrow.rightSize(), value % narrow.rightSize()};
        walk(engine, narrow, encrypt, halves);
        return halves[0] * narrow.rightSize() + halves[1];
      }
      return requireNonNull(shuffle).apply(engine, encrypt, (int) value);
    }
  }

  private BigInteger apply(boolean encrypt, BigInteger value) {
    check(value);
    if (domain.fitsLong) {
      return BigInteger.valueOf(apply(encrypt, value.longValue()));
    }
    try (AesEngine engine = aes.borrow()) {
      if (feistel instanceof NarrowFeistel narrow) {
        long[] halves = LongPairs.split(value, narrow.rightSize());
        walk(engine, narrow, encrypt, halves);
        return LongPairs.join(halves[0], narrow.rightSize(), halves[1]);
      }
      BigInteger rightSize = requireNonNull(domain.shape).rightSize;
      BigInteger[] halves = value.divideAndRemainder(rightSize);
      WideFeistel wide = (WideFeistel) requireNonNull(feistel);
      int[] left = Limbs.of(halves[0], wide.limbs());
      int[] right = Limbs.of(halves[1], wide.limbs());
      BigInteger result;
      do {
        wide.apply(engine, encrypt, left, right);
        result = Limbs.number(left).multiply(rightSize).add(Limbs.number(right));
      } while (result.compareTo(domain.size()) >= 0);
      return result;
    }
  }

  private void walk(AesEngine engine, NarrowFeistel narrow, boolean encrypt, long[] halves) {
    do {
      narrow.apply(engine, encrypt, halves);
    } while (!domain.contains(halves[0], halves[1]));
  }

  private static void applyAll(boolean encrypt, Permutation[] all, Values values, int count) {
    if (count == 0) {
      return;
    }
    Aes aes = all[0].aes;
    FeistelBatch lanes = new FeistelBatch(count);
    try (AesEngine engine = aes.borrow()) {
      for (int next = 0; next < count || lanes.count > 0; ) {
        for (; next < count && !lanes.isFull(); next++) {
          if (all[next].aes == aes && all[next].feistel instanceof NarrowFeistel narrow) {
            values.split(all[next], next, narrow, lanes);
          } else {
            values.applyAlone(all[next], next, encrypt);
          }
        }
        lanes.apply(engine, encrypt);
        int finished = lanes.count;
        lanes.count = 0;
        for (int lane = 0; lane < finished; lane++) {
          int at = lanes.positions[lane];
          if (all[at].domain.contains(lanes.left[lane], lanes.right[lane])) {
            values.join(all[at], at, lanes, lane);
          } else {
            lanes.add(at, lanes.networks[lane], lanes.left[lane], lanes.right[lane]);
          }
        }
      }
    }
  }

  private void check(long value) {
    if (!domain.fitsLong) {
      throw new IllegalArgumentException("A domain of 2^63 members or more takes BigIntegers");
    }
    if (value < 0 || value >= domain.longSize) {
      throw outside();
    }
  }

  private void check(BigInteger value) {
    if (value.signum() < 0 || value.compareTo(domain.size()) >= 0) {
      throw outside();
    }
  }

  private static InvalidValueException outside() {
    return new InvalidValueException("the number is negative, or not below the domain's size");
  }

  /** The caller's array, whichever type of number it holds. */
  private interface Values {
    void applyAlone(Permutation permutation, int at, boolean encrypt);

    void split(Permutation permutation, int at, NarrowFeistel network, FeistelBatch lanes);

    void join(Permutation permutation, int at, FeistelBatch lanes, int lane);
  }

  private static final class Longs implements Values {
    private final long[] values;

    Longs(long[] values) {
      this.values = values;
    }

    @Override
    public void applyAlone(Permutation permutation, int at, boolean encrypt) {
      values[at] = permutation.apply(encrypt, values[at]);
    }

    @Override
    public void split(Permutation permutation, int at, NarrowFeistel network, FeistelBatch lanes) {
      permutation.check(values[at]);
      lanes.add(at, network, values[at] / network.rightSize(), values[at] % network.rightSize());
    }

    @Override
    public void join(Permutation permutation, int at, FeistelBatch lanes, int lane) {
      values[at] = lanes.left[lane] * lanes.networks[lane].rightSize() + lanes.right[lane];
    }
  }

  private static final class BigIntegers implements Values {
    private final BigInteger[] values;

    BigIntegers(BigInteger[] values) {
      this.values = values;
    }

    @Override
    public void applyAlone(Permutation permutation, int at, boolean encrypt) {
      values[at] = permutation.apply(encrypt, values[at]);
    }

    @Override
    public void split(Permutation permutation, int at, NarrowFeistel network, FeistelBatch lanes) {
      permutation.check(values[at]);
      long[] halves = LongPairs.split(values[at], network.rightSize());
      lanes.add(at, network, halves[0], halves[1]);
    }

    @Override
    public void join(Permutation permutation, int at, FeistelBatch lanes, int lane) {
      values[at] =
          LongPairs.join(lanes.left[lane], lanes.networks[lane].rightSize(), lanes.right[lane]);
    }
  }
}
