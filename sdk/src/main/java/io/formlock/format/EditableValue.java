package io.formlock.format;

import io.formlock.format.CharacterTable.Run;
import io.formlock.format.RankedValue.Narrow;
import io.formlock.format.RankedValue.Shape;
import io.formlock.format.RankedValue.Wide;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * A working copy of one value, and the places in it of the characters that can be enciphered.
 * Indexes count those characters only. Each is replaced by a member of its own class, which takes
 * as many UTF-16 units, so nothing moves.
 *
 * <p>The two ASCII classes, 0 to 9 and a to z, are handled by arithmetic and not through the {@link
 * CharacterTable}. That is twice as fast, and ASCII values never load the table.
 */
final class EditableValue {
  private static final int ASCII_END = 0x80;
  private static final int LOWER_CASE_BIT = 0x20;

  /** The size of each ASCII character's class, or 0. A look-up spares unpredictable branches. */
  private static final byte[] ASCII_RADIX = new byte[ASCII_END];

  private static final Run[] NO_RUNS = {};

  static {
    Arrays.fill(ASCII_RADIX, '0', '9' + 1, (byte) 10);
    Arrays.fill(ASCII_RADIX, 'A', 'Z' + 1, (byte) 26);
    Arrays.fill(ASCII_RADIX, 'a', 'z' + 1, (byte) 26);
  }

  private final char[] chars;
  private final int[] offsets;
  private final int count;

  /** By index, the runs of the characters outside ASCII; empty if there are none. */
  private final Run[] runs;

  private EditableValue(char[] chars, int[] offsets, int count, Run[] runs) {
    this.chars = chars;
    this.offsets = offsets;
    this.count = count;
    this.runs = runs;
  }

  /** Finds every character that has a class. */
  static EditableValue all(String value) {
    char[] chars = value.toCharArray();
    int[] offsets = new int[chars.length];
    Run[] runs = NO_RUNS;
    int count = 0;
    for (int at = 0; at < chars.length; at++) {
      if (chars[at] < ASCII_END) {
        offsets[count] = at;
        count += ASCII_RADIX[chars[at]] == 0 ? 0 : 1;
      } else if (!Character.isLowSurrogate(chars[at])) {
        Run run = CharacterTable.find(Character.codePointAt(chars, at));
        if (run != null) {
          runs = runs.length == 0 ? new Run[chars.length] : runs;
          runs[count] = run;
          offsets[count++] = at;
        }
      }
    }
    return new EditableValue(chars, offsets, count, runs);
  }

  /** Finds the ASCII digits. */
  static EditableValue digits(String value) {
    char[] chars = value.toCharArray();
    int[] offsets = new int[chars.length];
    int count = 0;
    for (int at = 0; at < chars.length; at++) {
      if (BuiltInFormat.isDigit(chars[at])) {
        offsets[count++] = at;
      }
    }
    return new EditableValue(chars, offsets, count, NO_RUNS);
  }

  /** Whether a code point is enciphered, unlike spaces and punctuation. */
  static boolean hasClass(int codePoint) {
    return codePoint < ASCII_END
        ? ASCII_RADIX[codePoint] != 0
        : CharacterTable.find(codePoint) != null;
  }

  int count() {
    return count;
  }

  /** Whether every character that was not found passes a test. */
  boolean othersAre(IntPredicate allowed) {
    for (int next = 0, at = 0; count < chars.length && next <= count; next++, at++) {
      for (int end = next < count ? offsets[next] : chars.length; at < end; at++) {
        if (!allowed.test(chars[at])) {
          return false;
        }
      }
    }
    return true;
  }

  /** How many of the characters lie before an offset in the value. */
  int countBefore(int offset) {
    int before = count;
    while (before > 0 && offsets[before - 1] >= offset) {
      before--;
    }
    return before;
  }

  int get(int index) {
    char c = chars[offsets[index]];
    return c < ASCII_END ? c : Character.codePointAt(chars, offsets[index]);
  }

  /** The value of a character that is an ASCII digit. */
  int digit(int index) {
    return chars[offsets[index]] - '0';
  }

  void set(int index, int codePoint) {
    Character.toChars(codePoint, chars, offsets[index]);
  }

  /** The value without trailing spaces, and with each character replaced by its class's first. */
  String pattern() {
    char[] pattern = chars.clone();
    for (int i = 0; i < count; i++) {
      int at = offsets[i];
      if (chars[at] < ASCII_END) {
        pattern[at] = chars[at] <= '9' ? '0' : 'a';
      } else {
        Character.toChars(runs[i].owner().first(), pattern, at);
      }
    }
    int end = pattern.length;
    while (end > 0 && pattern[end - 1] == ' ') {
      end--;
    }
    return new String(pattern, 0, end);
  }

  /** The characters before {@code from} and from {@code to} on, in lower case. */
  String outside(int from, int to) {
    return from == 0 ? lowerCase(to, count) : lowerCase(0, from).concat(lowerCase(to, count));
  }

  /** The characters from {@code from} up to {@code to}, in lower case. */
  String lowerCase(int from, int to) {
    if (from == to) {
      return "";
    }
    int[] codePoints = new int[to - from];
    for (int i = from; i < to; i++) {
      codePoints[i - from] = lowerCase(i);
    }
    return new String(codePoints, 0, codePoints.length);
  }

  /** Ranks the characters from {@code from} up to {@code to} as one number. */
  RankedValue rank(int from, int to, String pattern, String kept) {
    return rank(from, to, pattern, kept, unchanged -> {});
  }

  /** The same, with a last step in unranking that puts a checksum right. */
  RankedValue rank(int from, int to, String pattern, String kept, Consumer<EditableValue> finish) {
    MixedRadix number = new MixedRadix();
    for (int i = from; i < to; i++) {
      char c = chars[offsets[i]];
      if (c <= '9') {
        number.push(c - '0', 10);
      } else if (c < ASCII_END) {
        number.push((c | LOWER_CASE_BIT) - 'a', 26);
      } else {
        Run run = runs[i];
        number.push(run.indexOf(get(i)), run.owner().size());
      }
    }
    Shape shape = new Shape(number.size(), pattern, kept);
    return number.fitsLong()
        ? new Narrow(shape, number.longValue(), rank -> unrank(number.set(rank), from, to, finish))
        : new Wide(shape, number.value(), rank -> unrank(number.set(rank), from, to, finish));
  }

  private String unrank(MixedRadix number, int from, int to, Consumer<EditableValue> finish) {
    for (int i = to - 1; i >= from; i--) {
      int at = offsets[i];
      if (chars[at] <= '9') {
        chars[at] = (char) ('0' + number.pop(10));
      } else if (chars[at] < ASCII_END) {
        chars[at] = (char) (('A' + number.pop(26)) | (chars[at] & LOWER_CASE_BIT));
      } else {
        Run run = runs[i];
        set(i, run.owner().member(number.pop(run.owner().size()), run.capital()));
      }
    }
    finish.accept(this);
    return text();
  }

  String text() {
    return new String(chars);
  }

  private int lowerCase(int index) {
    int codePoint = get(index);
    if (codePoint < ASCII_END) {
      return codePoint | LOWER_CASE_BIT; // Digits already have the bit.
    }
    Run run = runs[index];
    return run.capital() ? run.owner().member(run.indexOf(codePoint), false) : codePoint;
  }
}
