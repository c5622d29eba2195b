package io.formlock.jdbc.eval;

import java.util.Arrays;

/** Bytes as a key, which sorts and equates as a binary column does. It shares their array. */
public final class Bytes implements Comparable<Bytes> {
  private final byte[] array;

  public Bytes(byte[] array) {
    this.array = array;
  }

  byte[] array() {
    return array;
  }

  @Override
  public int compareTo(Bytes other) {
    return Arrays.compareUnsigned(array, other.array);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Bytes bytes && Arrays.equals(array, bytes.array);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(array);
  }
}
