package io.formlock.regex;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A natural number that is changed in place. Ranking takes one multiple of a count after another,
 * and {@link BigInteger} would copy the whole number several times for each. The counts in a table
 * are never changed once they are there.
 */
final class MutableNatural {
  /** The greatest factor: a double guesses a quotient of this size to within one. */
  static final long MAX_FACTOR = 1L << 48;

  /** Whole bytes, and room left in a long for carries. */
  private static final int LIMB_BYTES = 7;

  private static final int LIMB_BITS = LIMB_BYTES * Byte.SIZE;
  private static final long MASK = (1L << LIMB_BITS) - 1;

  /** Covers what rounding can add to a guessed quotient. */
  private static final double JUST_UNDER_ONE = 1 - 0x1p-49;

  /** Lowest first. Those from {@link #used} on are zero. */
  private long[] limbs;

  private int used;

  private MutableNatural(long[] limbs) {
    this.limbs = limbs;
    trim(limbs.length);
  }

  static MutableNatural of(long value) {
    return new MutableNatural(new long[] {value & MASK, value >>> LIMB_BITS});
  }

  static MutableNatural of(BigInteger value) {
    byte[] bytes = value.toByteArray();
    long[] limbs = new long[bytes.length / LIMB_BYTES + 1];
    for (int limb = 0, end = bytes.length; end > 0; limb++, end -= LIMB_BYTES) {
      for (int at = Math.max(0, end - LIMB_BYTES); at < end; at++) {
        limbs[limb] = limbs[limb] << Byte.SIZE | (bytes[at] & 0xFF);
      }
    }
    return new MutableNatural(limbs);
  }

  BigInteger toBigInteger() {
    byte[] bytes = new byte[used * LIMB_BYTES];
    for (int limb = 0, at = bytes.length; limb < used; limb++) {
      for (int shift = 0; shift < LIMB_BITS; shift += Byte.SIZE) {
        bytes[--at] = (byte) (limbs[limb] >>> shift);
      }
    }
    return new BigInteger(1, bytes);
  }

  /** The value, which must fit. */
  long longValue() {
    return limb(1) << LIMB_BITS | limb(0);
  }

  /** The memory that its limbs hold. */
  int bytes() {
    return Long.BYTES * limbs.length;
  }

  /** Adds a multiple of another number, by a factor of at most {@link #MAX_FACTOR}. */
  void addProduct(MutableNatural other, long factor) {
    int length = Math.max(used, other.used + 1) + 1;
    if (length > limbs.length) {
      limbs = Arrays.copyOf(limbs, length);
    }
    accumulate(other, factor, length);
  }

  /** Subtracts another number as often as it goes, up to a limit, and returns how often that is. */
  long subtractMultiples(MutableNatural other, long limit) {
    if (other.used == 0) {
      return limit;
    }
    if (isBelow(other)) {
      return 0;
    }
    double ratio = Math.scalb(top() / other.top(), LIMB_BITS * (used - other.used));
    long times = Math.min((long) (ratio * JUST_UNDER_ONE), limit);
    accumulate(other, -times, used);
    for (; times < limit && !isBelow(other); times++) {
      accumulate(other, -1, used);
    }
    return times;
  }

  /** Adds a multiple of either sign. The sum must be a natural number of at most that length. */
  private void accumulate(MutableNatural other, long factor, int length) {
    long[] sum = limbs;
    long[] term = other.limbs;
    long scaled = factor << (Long.SIZE - LIMB_BITS);
    long carry = 0;
    int at = 0;
    for (int end = other.used; at < end; at++) {
      long total = sum[at] + (term[at] * factor & MASK) + carry;
      sum[at] = total & MASK;
      carry = (total >> LIMB_BITS) + Math.multiplyHigh(term[at], scaled);
    }
    for (; carry != 0; at++) {
      carry += sum[at];
      sum[at] = carry & MASK;
      carry >>= LIMB_BITS;
    }
    trim(length);
  }

  private void trim(int length) {
    used = length;
    while (used > 0 && limbs[used - 1] == 0) {
      used--;
    }
  }

  private boolean isBelow(MutableNatural other) {
    if (used != other.used) {
      return used < other.used;
    }
    int at = used - 1;
    while (at > 0 && limbs[at] == other.limbs[at]) {
      at--;
    }
    return limbs[at] < other.limbs[at];
  }

  /** The two highest limbs. */
  private double top() {
    return (double) limb(used - 1) * (double) (MASK + 1) + (double) limb(used - 2);
  }

  private long limb(int index) {
    return index >= 0 && index < used ? limbs[index] : 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MutableNatural number
        && (limbs == number.limbs || Arrays.equals(limbs, 0, used, number.limbs, 0, number.used));
  }

  @Override
  public int hashCode() {
    return Long.hashCode(31 * limb(used - 1) + limb(used / 2));
  }
}
