package io.formlock.jdbc.dialect.postgres.collation;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The weights of characters in a collation that compares letters, then accents, then case. */
final class Levels {
  /** A weight below the first level that was not learnt. */
  static final int UNKNOWN = -1;

  /** The accent weight of a ligature, of which it is only known that it follows no accent. */
  static final int LIGATURE = Integer.MAX_VALUE;

  /** The planes that Unicode has begun to fill, and the first character of each gap after them. */
  static final String EVERYTHING = "1-33480 E0000-E01F0";

  private static final int FIRST_GAP = 0x33480;
  private static final int PLANE_14 = 0xE0000;
  private static final int SECOND_GAP = 0xE01F0;

  /**
   * One character's weights.
   *
   * @param letters its first-level weights: none if it is ignorable, several for a ligature
   * @param accent its rank among the characters with the same letters
   * @param variant its rank among those with the same accent too, which tells case
   * @param tie glibc's fourth level: a rank among all characters, or 0 if it has no weight there
   */
  @SuppressWarnings("ArrayRecordComponent") // One instance for each character, never changed.
  record Weights(int[] letters, int accent, int variant, int tie) {}

  private final @Nullable Weights[] basic = new Weights[0x10000];
  private final Map<Integer, Weights> supplementary = new HashMap<>();

  private final BitSet undefined = new BitSet();
  private boolean skipsDigits;

  /** Whether glibc does not know a character. It then gives each of its bytes the same weight. */
  boolean isUndefined(int c) {
    return undefined.get(c < FIRST_GAP || (c >= PLANE_14 && c < SECOND_GAP) ? c : FIRST_GAP);
  }

  void putUndefined(int c, Weights weights) {
    undefined.set(c);
    put(c, weights);
  }

  /** Whether the server has the habit that {@link SkippedDigits} describes. */
  boolean skipsDigits() {
    return skipsDigits;
  }

  void skipsDigits(boolean skips) {
    skipsDigits = skips;
  }

  void put(int c, Weights weights) {
    if (c < basic.length) {
      basic[c] = weights;
    } else {
      supplementary.put(c, weights);
    }
  }

  @Nullable Weights get(int c) {
    if (c < basic.length) {
      return basic[c];
    } else if (c < FIRST_GAP || (c >= PLANE_14 && c < SECOND_GAP)) {
      return supplementary.get(c);
    }
    // ICU sorts the characters of a gap by number, and glibc gives them all one weight.
    Weights first = supplementary.get(c < PLANE_14 ? FIRST_GAP : SECOND_GAP);
    return first == null || first.letters().length == 0
        ? first
        : new Weights(new int[] {first.letters()[0], c}, 0, 0, first.tie());
  }
}
