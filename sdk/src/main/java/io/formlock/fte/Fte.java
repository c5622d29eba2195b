package io.formlock.fte;

import io.formlock.FormlockException;
import io.formlock.format.FormatCipher;
import io.formlock.regex.Language;
import io.formlock.regex.Ranking;
import io.formlock.regex.Regex;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import java.util.Locale;

/**
 * A scheme fitted to its formats and found feasible, ready for any key. Immutable and thread-safe.
 * Which of the ten schemes it is follows from how the formats are ranked.
 */
public final class Fte {
  /** Frozen: the output pattern of a randomized field that names none. */
  public static final String DEFAULT_OUTPUT = "[0-9A-Za-z]+";

  /** The random bits in a randomized ciphertext. */
  public static final int NONCE_BITS = 64;

  /** A forged randomized ciphertext is accepted once in 2 to this power, at most. */
  public static final int TAG_BITS = 64;

  private static final double MAX_STORED_FAILURE_PROBABILITY = 0x1p-32;

  /** Frozen: the spare bits that bring failures down to that limit, even at the least density. */
  private static final int NFA_OUTPUT_MARGIN_BITS = 40;

  /** With {@link #MIN_DENSITY}, the chance of using up these tries is below 2^-360. */
  static final int MAX_TRIES = 1 << 16;

  private static final double MIN_DENSITY = 1.0 / 256;

  private final Scheme scheme;
  private final Partition partition;
  private final double failureProbability;

  private Fte(Scheme scheme, Partition partition, double failureProbability) {
    this.scheme = scheme;
    this.partition = partition;
    this.failureProbability = failureProbability;
  }

  /** P-DD or P-NN, keeping length. Lengths with under a million members are pooled. */
  public static Fte preserving(Language language) {
    return preserving(language, Partition.byLength(language));
  }

  private static Fte preserving(Language language, Partition partition) {
    // Ambiguity tends to grow with length, so the longest cell and a few below it stand for all.
    List<Cell> cells = partition.cells();
    for (int count = cells.size(); count > 0; count /= 4) {
      usableDensity(cells.get(count - 1).stored, "pattern");
    }
    return new Fte(Scheme.preserving(language.regex().byNfa()), partition, 0);
  }

  /** P-DD or P-NN over all lengths at once, so that a ciphertext's length says nothing. */
  public static Fte hidingLength(Language language) {
    Ranking all = language.ranking();
    return preserving(language, Partition.whole(all, all, language.lengths().size() == 1));
  }

  /** P-DD, keeping length and leaving some leading and trailing symbols in the clear. */
  public static Fte keeping(Language language, int first, int last) {
    return preserving(language, Partition.byEnds(language, first, last));
  }

  /**
   * T-DD, T-DN, T-ND or T-NN. If the output is ranked by NFA, see {@link #failureProbability}.
   *
   * @throws FormlockException if the output is too small or too ambiguous
   */
  public static Fte transforming(Ranking input, Ranking output) {
    return transforming(input, output, false);
  }

  private static Fte transforming(Ranking input, Ranking output, boolean randomized) {
    if (!hasRoom(input, output, randomized)) {
      BigInteger needed = outputSizeNeeded(input, randomized);
      throw new FormlockException(
          String.format(
              Locale.ROOT,
              "the output format is too small: it has %s values (%.1f bits), and the input%s needs"
                  + " %s (%.1f bits, or %d bytes); widen the output, or narrow the input with max-length",
              Sizes.describe(output.size()),
              Sizes.bits(output.size()),
              randomized ? " with its 64-bit nonce and 64-bit tag" : "",
              Sizes.describe(needed),
              Sizes.bits(needed),
              (needed.subtract(BigInteger.ONE).bitLength() + 7) / 8));
    }
    double density = usableDensity(output, "output pattern");
    // A walk ends well on a member's rank, and at worst fails on every plaintext's.
    double collision =
        density == 1 ? 0 : Math.pow(2, Sizes.bits(input.size()) - Sizes.bits(output.size()));
    return new Fte(
        Scheme.transforming(input.byNfa(), output.byNfa(), randomized),
        Partition.whole(input, output, false),
        randomized ? 0 : collision / (density + collision));
  }

  /**
   * T-DD-$, T-DN-$, T-ND-$ or T-NN-$.
   *
   * @throws FormlockException if the output lacks room for the nonce and tag, or is too ambiguous
   */
  public static Fte randomized(Ranking input, Ranking output) {
    return transforming(input, output, true);
  }

  /**
   * The matches of the least single length, from {@code minLength} up, that has room for the input.
   * If no length has, it is the matches of all lengths, which may be too few as well.
   */
  public static Language shortestOutput(
      Ranking input, Regex output, int minLength, boolean randomized) {
    int margin = output.byNfa() && !randomized ? NFA_OUTPUT_MARGIN_BITS : 0;
    BigInteger needed = outputSizeNeeded(input, randomized).shiftLeft(margin);
    // Counting costs more the further it goes, so the horizon is pushed out in steps.
    for (int reach = Regex.DEFAULT_MAX_LENGTH; ; reach *= 2) {
      int horizon = Math.min(Math.max(minLength, output.shortestMatch()) + reach, Regex.MAX_LENGTH);
      Language candidates = output.language(minLength, horizon);
      for (int length : candidates.lengths()) {
        if (candidates.count(length).compareTo(needed) >= 0) {
          return output.language(length, length);
        }
      }
      if (horizon >= Math.min(output.longestMatch().orElse(Integer.MAX_VALUE), Regex.MAX_LENGTH)) {
        return candidates;
      }
    }
  }

  /** Whether an output has a rank for each of an input's, and for any nonce and tag. */
  public static boolean hasRoom(Ranking input, Ranking output, boolean randomized) {
    return output.size().compareTo(outputSizeNeeded(input, randomized)) >= 0;
  }

  private static BigInteger outputSizeNeeded(Ranking input, boolean randomized) {
    return input.size().shiftLeft(randomized ? NONCE_BITS + TAG_BITS : 0);
  }

  private static double usableDensity(Ranking ranking, String name) {
    double density = ranking.density();
    if (density < MIN_DENSITY) {
      throw new FormlockException(
          "the "
              + name
              + " is ranked by NFA, and a value can match it in so many ways that finding a"
              + " ciphertext would take too long; remove overlapping choices and repetitions, or"
              + " lower max-length");
    }
    return density;
  }

  /** Which of the ten schemes this is. */
  public Scheme scheme() {
    return scheme;
  }

  /**
   * An estimated upper bound on the chance that a plaintext has no ciphertext under a given key, in
   * which case encrypting it throws. It is zero except for T-DN and T-NN over an ambiguous output
   * pattern.
   */
  public double failureProbability() {
    return failureProbability;
  }

  /**
   * Refuses a scheme under which more than one value in 2^32 would have no ciphertext.
   *
   * @throws FormlockException if this is such a scheme
   */
  public void checkFitForStorage() {
    if (failureProbability > MAX_STORED_FAILURE_PROBABILITY) {
      throw new FormlockException(
          String.format(
              Locale.ROOT,
              "up to one value in %,.0f would have no ciphertext, because the output is ranked by"
                  + " NFA and has little room to spare; make it longer",
              1 / failureProbability));
    }
  }

  /** Whether every ciphertext is as long as its plaintext. */
  public boolean keepsLength() {
    return partition.keepsLength();
  }

  /**
   * The number of ranks among which a plaintext hides.
   *
   * @throws io.formlock.InvalidValueException if the value is outside the format
   */
  public BigInteger domainSize(String value) {
    Cell cell = CipherDirection.ENCRYPT.cell(partition, value);
    CipherDirection.ENCRYPT.rank(cell, value);
    return cell.plain.size();
  }

  /** This scheme under an AES key of 16, 24 or 32 bytes. */
  public FormatCipher cipher(byte[] key) {
    CellPermutations permutations = new CellPermutations(key, scheme, partition.cells().size());
    return scheme.randomized()
        ? new RandomizedCipher(partition.cells().get(0), permutations, new SecureRandom())
        : new DeterministicCipher(partition, permutations);
  }
}
