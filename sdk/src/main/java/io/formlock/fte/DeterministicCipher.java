package io.formlock.fte;

import io.formlock.cipher.Permutation;
import io.formlock.format.FormatCipher;
import io.formlock.regex.Ranking;
import java.math.BigInteger;

/** The six deterministic schemes: rank, encipher until the rank is a member's, unrank. */
final class DeterministicCipher implements FormatCipher {
  /** Values enciphered together: enough to fill AES's pipeline, few enough to stay in cache. */
  private static final int BATCH = 256;

  private final Partition partition;
  private final CellPermutations permutations;

  DeterministicCipher(Partition partition, CellPermutations permutations) {
    this.partition = partition;
    this.permutations = permutations;
  }

  @Override
  public String encrypt(String value, byte[] tweak) {
    return apply(value, tweak, CipherDirection.ENCRYPT);
  }

  @Override
  public String decrypt(String stored, byte[] tweak) {
    return apply(stored, tweak, CipherDirection.DECRYPT);
  }

  @Override
  public void encryptAll(String[] values, int count, byte[] tweak) {
    applyAll(values, count, tweak, CipherDirection.ENCRYPT);
  }

  @Override
  public void decryptAll(String[] values, int count, byte[] tweak) {
    applyAll(values, count, tweak, CipherDirection.DECRYPT);
  }

  private String apply(String value, byte[] tweak, CipherDirection direction) {
    Cell cell = direction.cell(partition, value);
    BigInteger rank = direction.rank(cell, value);
    Permutation permutation = permutations.of(cell, tweak);
    return walk(cell, permutation, direction.step(permutation, rank), direction);
  }

  private void applyAll(String[] values, int count, byte[] tweak, CipherDirection direction) {
    int width = Math.min(count, BATCH);
    Cell[] cells = new Cell[width];
    Permutation[] lanes = new Permutation[width];
    BigInteger[] ranks = new BigInteger[width];
    for (int start = 0; start < count; start += width) {
      int size = Math.min(width, count - start);
      for (int i = 0; i < size; i++) {
        cells[i] = direction.cell(partition, values[start + i]);
        ranks[i] = direction.rank(cells[i], values[start + i]);
        lanes[i] =
            i > 0 && cells[i] == cells[i - 1] ? lanes[i - 1] : permutations.of(cells[i], tweak);
      }
      direction.stepAll(lanes, ranks, size);
      for (int i = 0; i < size; i++) {
        values[start + i] = walk(cells[i], lanes[i], ranks[i], direction);
      }
    }
  }

  /**
   * Follows the permutation to the first rank that belongs to a member. Meeting a rank of the side
   * that the walk came from ends it in failure, because the way back would stop there.
   */
  private static String walk(
      Cell cell, Permutation permutation, BigInteger first, CipherDirection direction) {
    Ranking source = direction.source(cell);
    Ranking destination = direction.destination(cell);
    BigInteger rank = first;
    for (int tries = 0; tries < Fte.MAX_TRIES; tries++) {
      String result = destination.unrank(rank);
      if (result != null) {
        return result;
      }
      if (!source.equals(destination) && source.unrank(rank) != null) {
        break;
      }
      rank = direction.step(permutation, rank);
    }
    throw direction.failure();
  }
}
