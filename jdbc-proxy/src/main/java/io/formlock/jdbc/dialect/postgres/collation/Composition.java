package io.formlock.jdbc.dialect.postgres.collation;

import java.text.Normalizer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the sequences that a collation weighs together, so that each character stands alone. */
final class Composition {
  private static final Pattern MARKED = Pattern.compile("\\P{M}\\p{M}+");

  /** A Thai, Lao, New Tai Lue or Tai Viet vowel that is written before its consonant. */
  private static final Pattern LEADING_VOWEL =
      Pattern.compile(
          "[\u0E40-\u0E44][\u0E01-\u0E2E]|[\u0EC0-\u0EC4][\u0E81-\u0EAE\u0EDC-\u0EDF]"
              + "|[\u19B5-\u19B7\u19BA][\u1980-\u19AB]"
              + "|[\uAAB5\uAAB6\uAAB9\uAABB\uAABC][\uAA80-\uAAAF]");

  /**
   * Thai, Lao and Tibetan vowels that normalization does not compose: two parts, then the whole.
   */
  private static final List<String> VOWELS =
      List.of(
          "\u0E4D\u0E32\u0E33",
          "\u0ECD\u0EB2\u0EB3",
          "\u0F71\u0F72\u0F73",
          "\u0F71\u0F74\u0F75",
          "\u0F71\u0F80\u0F81",
          "\u0FB2\u0F80\u0F76",
          "\u0FB2\u0F81\u0F77",
          "\u0FB3\u0F80\u0F78",
          "\u0FB3\u0F81\u0F79");

  private Composition() {}

  static String of(String text) {
    int plain = 0;
    while (plain < text.length() && text.charAt(plain) < 0x300) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    // Normalizing the whole would also replace ideographs and jamo, which glibc keeps apart.
    String composed =
        Normalizer.isNormalized(text, Normalizer.Form.NFC)
            ? text
            : MARKED
                .matcher(text)
                .replaceAll(run -> Matcher.quoteReplacement(compose(run.group())));
    if (composed.chars().noneMatch(c -> (c >= 0xE00 && c < 0x1A00) || (c >> 8) == 0xAA)) {
      return composed;
    }
    for (String vowel : VOWELS) {
      composed = composed.replace(vowel.substring(0, 2), vowel.substring(2));
    }
    return LEADING_VOWEL
        .matcher(composed)
        .replaceAll(pair -> new StringBuilder(pair.group()).reverse().toString());
  }

  static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }

  private static String compose(String marked) {
    String composed = Normalizer.normalize(marked, Normalizer.Form.NFC);
    return composed.length() < marked.length() ? composed : marked;
  }
}
