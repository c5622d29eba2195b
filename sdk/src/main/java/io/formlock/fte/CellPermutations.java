package io.formlock.fte;

import io.formlock.cipher.IntegerCipher;
import io.formlock.cipher.Permutation;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Each cell's permutation under one key. Those for the empty tweak are made once. */
final class CellPermutations {
  private final IntegerCipher cipher;
  private final Scheme scheme;
  private final AtomicReferenceArray<Permutation> untweaked;

  CellPermutations(byte[] key, Scheme scheme, int cells) {
    this.cipher = IntegerCipher.of(key);
    this.scheme = scheme;
    untweaked = new AtomicReferenceArray<>(cells);
  }

  Permutation of(Cell cell, byte[] tweak) {
    if (tweak.length > 0 || cell.number == Cell.TRANSIENT) {
      return cell.permutation(cipher, scheme, tweak);
    }
    Permutation permutation = untweaked.get(cell.number);
    if (permutation == null) {
      permutation = cell.permutation(cipher, scheme, tweak);
      untweaked.set(cell.number, permutation);
    }
    return permutation;
  }
}
