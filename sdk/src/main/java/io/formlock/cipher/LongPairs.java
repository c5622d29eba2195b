package io.formlock.cipher;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/**
 * Joins and splits numbers whose two parts each fit a long, several times faster than {@link
 * BigInteger}'s general arithmetic does. No argument may be negative.
 */
public final class LongPairs {
  private LongPairs() {}

  /** The number {@code high * radix + low}. */
  public static BigInteger join(long high, long radix, long low) {
    long bottom = high * radix + low;
    long top = Math.multiplyHigh(high, radix) + (Long.compareUnsigned(bottom, low) < 0 ? 1 : 0);
    return new BigInteger(ByteBuffer.allocate(16).putLong(top).putLong(bottom).array());
  }

  /** The quotient and the remainder of a number below {@code radix} · 2⁶³. */
  public static long[] split(BigInteger number, long radix) {
    long top = number.shiftRight(Long.SIZE).longValue();
    long bottom = number.longValue();
    // Floating point only guesses: first to 50 bits, then to the nearest whole quotient. What is
    // then left is under one radix either way, and its sign settles the exact answer.
    long quotient = (long) (approximate(top, bottom) / radix);
    long product = quotient * radix;
    long borrow = Long.compareUnsigned(bottom, product) < 0 ? 1 : 0;
    long topLeft = top - Math.multiplyHigh(quotient, radix) - borrow;
    quotient += Math.round(approximate(topLeft, bottom - product) / radix);
    quotient += (bottom - quotient * radix) >> 63;
    return new long[] {quotient, bottom - quotient * radix};
  }

  private static double approximate(long top, long bottom) {
    return (double) (top + (bottom >>> 63)) * 0x1p64 + (double) bottom;
  }
}
