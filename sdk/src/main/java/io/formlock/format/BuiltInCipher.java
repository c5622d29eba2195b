package io.formlock.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.cipher.Domain;
import io.formlock.cipher.IntegerCipher;
import io.formlock.cipher.Permutation;
import io.formlock.cipher.Tweak;
import io.formlock.format.RankedValue.Narrow;
import io.formlock.format.RankedValue.Shape;
import io.formlock.format.RankedValue.Wide;
import java.math.BigInteger;
import java.util.function.Function;

/** Rank, encipher, unrank: the one cipher behind every built-in format. */
final class BuiltInCipher implements FormatCipher {
  /** Enough values to fill the batched AES calls, and few enough to stay in the CPU's cache. */
  private static final int LANES = 256;

  /** Long texts gain nothing from a batch, and would all be held in their ranked form at once. */
  private static final int BATCH_CHARS = 16_384;

  // Larger shapes hardly recur, and leaving them out bounds the caches in bytes.
  private static final int MAX_CACHED_CHARS = 128;
  private static final int MAX_CACHED_BITS = 1024;

  private static final byte[] NO_TWEAK = {};
  private static final SlotCache<BigInteger, Domain> DOMAINS = new SlotCache<>(13);

  private final BuiltInFormat format;
  private final byte[] name;
  private final IntegerCipher cipher;
  private final Function<Shape, Permutation> untweaked;

  BuiltInCipher(BuiltInFormat format, byte[] key) {
    this.format = format;
    this.name = format.name().getBytes(UTF_8);
    this.cipher = IntegerCipher.of(key);
    this.untweaked = cached(NO_TWEAK, 12);
  }

  @Override
  public String encrypt(String value, byte[] tweak) {
    return apply(value, tweak, true);
  }

  @Override
  public String decrypt(String stored, byte[] tweak) {
    return apply(stored, tweak, false);
  }

  @Override
  public void encryptAll(String[] values, int count, byte[] tweak) {
    applyAll(values, count, tweak, true);
  }

  @Override
  public void decryptAll(String[] values, int count, byte[] tweak) {
    applyAll(values, count, tweak, false);
  }

  private String apply(String value, byte[] tweak, boolean encrypt) {
    RankedValue ranked = format.rank(value);
    // A caller's tweak may be a secret of its own, so nothing made from it outlives the call.
    Permutation permutation =
        tweak.length == 0 ? untweaked.apply(ranked.shape()) : permutation(ranked.shape(), tweak);
    if (ranked instanceof Narrow narrow) {
      long rank = narrow.rank();
      return narrow.unrank().apply(encrypt ? permutation.encrypt(rank) : permutation.decrypt(rank));
    }
    Wide wide = (Wide) ranked;
    return walk(wide, wide.rank(), permutation, encrypt);
  }

  /** Steps on from a rank to the next one that is a member. */
  private static String walk(Wide wide, BigInteger from, Permutation permutation, boolean encrypt) {
    BigInteger rank = from;
    String member;
    do {
      rank = encrypt ? permutation.encrypt(rank) : permutation.decrypt(rank);
      member = wide.unrank().apply(rank);
    } while (member == null);
    return member;
  }

  private void applyAll(String[] values, int count, byte[] tweak, boolean encrypt) {
    Function<Shape, Permutation> permutations = tweak.length == 0 ? untweaked : cached(tweak, 6);
    for (int from = 0; from < count; ) {
      int size = batchSize(values, from, count);
      applyBatch(values, from, size, permutations, encrypt);
      from += size;
    }
  }

  private static int batchSize(String[] values, int from, int count) {
    int size = 0;
    for (int chars = 0; from + size < count && size < LANES && chars < BATCH_CHARS; size++) {
      chars += values[from + size].length();
    }
    return size;
  }

  /** Narrow and wide ranks go through the cipher as two groups, each in the values' order. */
  private void applyBatch(
      String[] values,
      int from,
      int size,
      Function<Shape, Permutation> permutations,
      boolean encrypt) {
    RankedValue[] ranked = new RankedValue[size];
    Permutation[] narrowLanes = new Permutation[size];
    Permutation[] wideLanes = new Permutation[size];
    long[] narrowRanks = new long[size];
    BigInteger[] wideRanks = new BigInteger[size];
    int narrows = 0;
    int wides = 0;
    for (int i = 0; i < size; i++) {
      ranked[i] = format.rank(values[from + i]);
      Permutation permutation = permutations.apply(ranked[i].shape());
      if (ranked[i] instanceof Narrow narrow) {
        narrowLanes[narrows] = permutation;
        narrowRanks[narrows++] = narrow.rank();
      } else if (ranked[i] instanceof Wide wide) {
        wideLanes[wides] = permutation;
        wideRanks[wides++] = wide.rank();
      }
    }
    if (encrypt) {
      Permutation.encryptAll(narrowLanes, narrowRanks, narrows);
      Permutation.encryptAll(wideLanes, wideRanks, wides);
    } else {
      Permutation.decryptAll(narrowLanes, narrowRanks, narrows);
      Permutation.decryptAll(wideLanes, wideRanks, wides);
    }
    for (int i = size - 1; i >= 0; i--) {
      if (ranked[i] instanceof Narrow narrow) {
        values[from + i] = narrow.unrank().apply(narrowRanks[--narrows]);
      } else if (ranked[i] instanceof Wide wide) {
        BigInteger rank = wideRanks[--wides];
        String member = wide.unrank().apply(rank);
        values[from + i] = member != null ? member : walk(wide, rank, wideLanes[wides], encrypt);
      }
    }
  }

  /** Permutations by shape. A shape holds nothing that the ciphertext does not show. */
  private Function<Shape, Permutation> cached(byte[] tweak, int bits) {
    SlotCache<Shape, Permutation> cache = new SlotCache<>(bits);
    Function<Shape, Permutation> create = shape -> permutation(shape, tweak);
    return shape -> isSmall(shape) ? cache.get(shape, create) : create.apply(shape);
  }

  private static boolean isSmall(Shape shape) {
    return shape.size().bitLength() <= MAX_CACHED_BITS
        && shape.pattern().length() + shape.kept().length() <= MAX_CACHED_CHARS;
  }

  private Permutation permutation(Shape shape, byte[] tweak) {
    BigInteger size = shape.size();
    Domain domain = isSmall(shape) ? DOMAINS.get(size, Domain::of) : Domain.of(size);
    byte[] pattern = shape.pattern().getBytes(UTF_8);
    // The integer cipher adds the domain's size to the tweak.
    return cipher.permutation(domain, Tweak.of(name, tweak, pattern, shape.kept().getBytes(UTF_8)));
  }
}
