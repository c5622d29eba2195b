package io.formlock.fte;

import io.formlock.cipher.Permutation;
import io.formlock.format.FormatCipher;
import java.math.BigInteger;
import java.util.Random;

/**
 * The four randomized schemes, by encode-then-encipher: a nonce is appended to the plaintext's rank
 * and the result enciphered within an output that is 2^64 times larger still. The unused room is
 * the tag, since a forged ciphertext deciphers to a random rank and so almost surely lands in it.
 */
final class RandomizedCipher implements FormatCipher {
  private final Cell cell;
  private final CellPermutations permutations;
  private final Random nonces;

  RandomizedCipher(Cell cell, CellPermutations permutations, Random nonces) {
    this.cell = cell;
    this.permutations = permutations;
    this.nonces = nonces;
  }

  @Override
  public String encrypt(String value, byte[] tweak) {
    BigInteger message = CipherDirection.ENCRYPT.rank(cell, value).shiftLeft(Fte.NONCE_BITS);
    Permutation permutation = permutations.of(cell, tweak);
    for (int tries = 0; tries < Fte.MAX_TRIES; tries++) {
      BigInteger nonce = new BigInteger(Fte.NONCE_BITS, nonces);
      String stored = cell.stored.unrank(permutation.encrypt(message.or(nonce)));
      if (stored != null) {
        return stored;
      }
    }
    throw CipherDirection.ENCRYPT.failure();
  }

  @Override
  public String decrypt(String stored, byte[] tweak) {
    BigInteger encoded =
        permutations.of(cell, tweak).decrypt(CipherDirection.DECRYPT.rank(cell, stored));
    String value = cell.plain.unrank(encoded.shiftRight(Fte.NONCE_BITS));
    if (value == null) {
      throw CipherDirection.DECRYPT.failure();
    }
    return value;
  }
}
