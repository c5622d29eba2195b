package io.formlock.format;

import io.formlock.cipher.LongPairs;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A number whose digits each have their own radix. Digits are pushed from the most significant;
 * then the number is replaced, and its new digits are popped from the least significant.
 *
 * <p>Digits are gathered into limbs that fit a long, and the limbs are joined and split as a
 * balanced tree, so that a long text does not take quadratic time.
 */
final class MixedRadix {
  private static final class Limb {
    long value;
    long size = 1;
    int digits;
    @Nullable Limb previous;
  }

  /** A run of limbs: one limb, two, or two halves. */
  private sealed interface Span {
    BigInteger size();

    BigInteger value();

    void set(BigInteger value);
  }

  private record Leaf(Limb limb, BigInteger size) implements Span {
    @Override
    public BigInteger value() {
      return BigInteger.valueOf(limb.value);
    }

    @Override
    public void set(BigInteger value) {
      limb.value = value.longValue();
    }
  }

  private record Pair(Limb high, Limb low, BigInteger size) implements Span {
    Pair(Limb high, Limb low) {
      this(high, low, LongPairs.join(high.size, low.size, 0));
    }

    @Override
    public BigInteger value() {
      return LongPairs.join(high.value, low.size, low.value);
    }

    @Override
    public void set(BigInteger value) {
      long[] parts = LongPairs.split(value, low.size);
      high.value = parts[0];
      low.value = parts[1];
    }
  }

  private record Halves(Span high, Span low, BigInteger size) implements Span {
    @Override
    public BigInteger value() {
      return high.value().multiply(low.size()).add(low.value());
    }

    @Override
    public void set(BigInteger value) {
      BigInteger[] parts = value.divideAndRemainder(low.size());
      high.set(parts[0]);
      low.set(parts[1]);
    }
  }

  private Limb last = new Limb();
  private @Nullable Span tree;

  void push(int digit, int radix) {
    Limb limb = last;
    if (Math.multiplyHigh(limb.size, radix) != 0 || limb.size * radix < 0) {
      limb = new Limb();
      limb.previous = last;
      last = limb;
    }
    limb.value = limb.value * radix + digit;
    limb.size *= radix;
    limb.digits++;
  }

  int pop(int radix) {
    if (last.digits == 0 && last.previous != null) {
      last = last.previous;
    }
    Limb limb = last;
    long rest = limb.value / radix;
    int digit = (int) (limb.value - rest * radix);
    limb.value = rest;
    limb.digits--;
    return digit;
  }

  boolean fitsLong() {
    return last.previous == null;
  }

  /** The product of the radices. */
  BigInteger size() {
    return fitsLong() ? BigInteger.valueOf(last.size) : tree().size();
  }

  long longValue() {
    return last.value;
  }

  BigInteger value() {
    return tree().value();
  }

  MixedRadix set(long value) {
    last.value = value;
    return this;
  }

  MixedRadix set(BigInteger value) {
    tree().set(value);
    return this;
  }

  private Span tree() {
    if (tree == null && last.previous != null && last.previous.previous == null) {
      tree =
          new Pair(last.previous, last); // As for most names and addresses, so worth a short cut.
    } else if (tree == null) {
      List<Limb> lowestFirst = new ArrayList<>(4);
      for (Limb limb = last; limb != null; limb = limb.previous) {
        lowestFirst.add(limb);
      }
      tree = span(lowestFirst, 0, lowestFirst.size());
    }
    return tree;
  }

  private static Span span(List<Limb> lowestFirst, int from, int to) {
    if (to - from == 1) {
      return new Leaf(lowestFirst.get(from), BigInteger.valueOf(lowestFirst.get(from).size));
    }
    if (to - from == 2) {
      return new Pair(lowestFirst.get(from + 1), lowestFirst.get(from));
    }
    int middle = (from + to) >>> 1;
    Span low = span(lowestFirst, from, middle);
    Span high = span(lowestFirst, middle, to);
    return new Halves(high, low, high.size().multiply(low.size()));
  }
}
