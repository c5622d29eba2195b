package io.formlock.regex;

import java.util.function.BiPredicate;

/**
 * What an anchor can see on one side of itself. An anchor is a 16-bit mask of the (before, after)
 * pairs at which it holds, so anchors in a row combine by AND and alternatives by OR.
 */
enum AnchorContext {
  EDGE,
  WORD,
  OTHER_ASCII,
  /** JDKs disagree on which of these are word characters, so no word anchor holds beside one. */
  NON_ASCII;

  private static final int LAST_ASCII = 0x7f;

  static final int NEVER = 0;
  static final int ALWAYS = 0xffff;
  static final int START = mask((before, after) -> before == EDGE);
  static final int END = mask((before, after) -> after == EDGE);
  static final int WORD_BOUNDARY = wordMask(true);
  static final int NO_WORD_BOUNDARY = wordMask(false);

  static boolean holds(int mask, AnchorContext before, AnchorContext after) {
    return (mask & bit(before, after)) != 0;
  }

  static AnchorContext of(int symbol) {
    if (symbol > LAST_ASCII) {
      return NON_ASCII;
    }
    return NamedClasses.WORD.contains(symbol) ? WORD : OTHER_ASCII;
  }

  /** The members of a set that are this kind of neighbour. */
  CodePointSet within(CodePointSet set) {
    CodePointSet ascii = CodePointSet.range(0, LAST_ASCII);
    return switch (this) {
      case EDGE -> CodePointSet.EMPTY;
      case WORD -> set.intersect(NamedClasses.WORD);
      case OTHER_ASCII -> set.intersect(ascii).minus(NamedClasses.WORD);
      case NON_ASCII -> set.minus(ascii);
    };
  }

  private static int wordMask(boolean boundary) {
    return mask(
        (before, after) ->
            before != NON_ASCII
                && after != NON_ASCII
                && ((before == WORD) != (after == WORD)) == boundary);
  }

  private static int mask(BiPredicate<AnchorContext, AnchorContext> condition) {
    int mask = NEVER;
    for (AnchorContext before : values()) {
      for (AnchorContext after : values()) {
        mask |= condition.test(before, after) ? bit(before, after) : 0;
      }
    }
    return mask;
  }

  private static int bit(AnchorContext before, AnchorContext after) {
    return 1 << (4 * before.ordinal() + after.ordinal());
  }
}
