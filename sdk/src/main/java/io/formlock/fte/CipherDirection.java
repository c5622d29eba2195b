package io.formlock.fte;

import io.formlock.InvalidValueException;
import io.formlock.cipher.Permutation;
import io.formlock.regex.Ranking;
import java.math.BigInteger;

/** All that differs between encrypting and decrypting. */
enum CipherDirection {
  ENCRYPT(
      "the value is outside its format",
      "no ciphertext of the output format was found for the value; use a larger output format, or"
          + " one whose values match its pattern in one way only"),
  DECRYPT(
      "the stored value does not have the format of a ciphertext",
      "the stored value does not decrypt: it was changed, or made under another key, tweak or format");

  private final String outside;
  private final String failure;

  CipherDirection(String outside, String failure) {
    this.outside = outside;
    this.failure = failure;
  }

  Ranking source(Cell cell) {
    return this == ENCRYPT ? cell.plain : cell.stored;
  }

  Ranking destination(Cell cell) {
    return this == ENCRYPT ? cell.stored : cell.plain;
  }

  Cell cell(Partition partition, String value) {
    Cell cell = partition.finder().apply(value);
    if (cell == null) {
      throw new InvalidValueException(outside);
    }
    return cell;
  }

  BigInteger rank(Cell cell, String value) {
    BigInteger rank = source(cell).rank(value);
    if (rank == null) {
      throw new InvalidValueException(outside);
    }
    return rank;
  }

  BigInteger step(Permutation permutation, BigInteger rank) {
    return this == ENCRYPT ? permutation.encrypt(rank) : permutation.decrypt(rank);
  }

  void stepAll(Permutation[] lanes, BigInteger[] ranks, int count) {
    if (this == ENCRYPT) {
      Permutation.encryptAll(lanes, ranks, count);
    } else {
      Permutation.decryptAll(lanes, ranks, count);
    }
  }

  InvalidValueException failure() {
    return new InvalidValueException(failure);
  }
}
