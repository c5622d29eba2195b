package io.formlock.jdbc.dialect.postgres.collation;

import io.formlock.jdbc.dialect.postgres.collation.Levels.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A habit of glibc's {@code strcoll}. On the level of accents it reads each run of digits and
 * punctuation backwards, and if a letter follows the run it misses the last character but one. A
 * digit missed there leaves the string a weight short, so {@code a1.b} sorts before {@code a1b}
 * whatever their case.
 */
final class SkippedDigits {
  /** One accent-level weight: that of any base character (accent 0), or of a letter's accent. */
  private record Mark(int letter, int accent) {
    static final Mark BASE = new Mark(0, 0);
  }

  private SkippedDigits() {}

  /** Orders two strings of the same letters by accents; 0 if the habit makes no difference. */
  static int compare(Levels levels, String a, String b) {
    List<Integer> skippedInA = new ArrayList<>();
    List<Integer> skippedInB = new ArrayList<>();
    List<Weights> x = read(levels, a, skippedInA);
    List<Weights> y = read(levels, b, skippedInB);
    if (skippedInA.equals(skippedInB)) {
      return 0;
    }
    if (!isSimple(x) || !isSimple(y)) {
      return LevelOrder.UNDECIDED;
    }
    List<Mark> left = marks(x);
    List<Mark> right = marks(y);
    for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
      Mark p = left.get(i);
      Mark q = right.get(i);
      if (!p.equals(q)) {
        // Accents were ranked within each letter only.
        boolean comparable = p.accent == 0 || q.accent == 0 || p.letter == q.letter;
        return comparable ? p.accent - q.accent : LevelOrder.UNDECIDED;
      }
    }
    boolean accented = left.stream().anyMatch(mark -> mark.accent != 0);
    return left.size() == right.size() && accented
        ? LevelOrder.UNDECIDED
        : left.size() - right.size();
  }

  /** Whether a mark is in such a run, where the order of its accents is not known. */
  static boolean hasMarkInRun(Levels levels, String text) {
    int firstLetter = Objects.requireNonNull(levels.get('a')).letters()[0];
    int length = 0;
    boolean marked = false;
    for (int c : text.codePoints().toArray()) {
      Weights weights = Objects.requireNonNull(levels.get(c));
      length = isBackward(weights, firstLetter) ? length + 1 : 0;
      marked = length > 0 && (marked || (weights.letters().length == 0 && weights.accent() != 0));
      if (marked && length > 1) {
        return true;
      }
    }
    return false;
  }

  /** The characters that are read, noting how many precede each one that is missed. */
  private static List<Weights> read(Levels levels, String text, List<Integer> skipped) {
    List<Weights> all =
        text.codePoints().mapToObj(c -> Objects.requireNonNull(levels.get(c))).toList();
    int firstLetter = Objects.requireNonNull(levels.get('a')).letters()[0];
    List<Weights> read = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      Weights weights = all.get(i);
      if (weights.letters().length == 0 && weights.accent() == 0) {
        continue;
      }
      if (i + 2 < all.size()
          && isBackward(weights, firstLetter)
          && isBackward(all.get(i + 1), firstLetter)
          && !isBackward(all.get(i + 2), firstLetter)) {
        skipped.add(read.size());
      } else {
        read.add(weights);
      }
    }
    return read;
  }

  private static boolean isBackward(Weights weights, int firstLetter) {
    return weights.letters().length == 0 || weights.letters()[0] < firstLetter;
  }

  private static boolean isSimple(List<Weights> text) {
    return text.stream().allMatch(weights -> weights.letters().length == 1);
  }

  private static List<Mark> marks(List<Weights> text) {
    List<Mark> marks = new ArrayList<>();
    for (Weights weights : text) {
      marks.add(Mark.BASE);
      if (weights.accent() != 0) {
        marks.add(new Mark(weights.letters()[0], weights.accent()));
      }
    }
    return marks;
  }
}
