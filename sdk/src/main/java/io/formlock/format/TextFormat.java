package io.formlock.format;

import io.formlock.format.CharacterClass.Folding;
import io.formlock.format.Traits.Letters;
import io.formlock.format.Traits.LooseMatch;
import io.formlock.format.Traits.Side;
import java.util.Map;
import java.util.Random;

/** Any Unicode string. Each character stays in its class, and all form one number. */
sealed class TextFormat extends BuiltInFormat permits EmailFormat {
  private static final int MAX_LENGTH = 100_000;

  private final int maxLength;
  private final Keep keep;

  TextFormat(FormatOptions options) {
    this("text", MAX_LENGTH, Keep.of(options.allow("format", "keep")));
  }

  TextFormat(String name, int maxLength, Keep keep) {
    super(name);
    this.maxLength = maxLength;
    this.keep = keep;
  }

  @Override
  void check(String value) {
    checkLength(value, maxLength);
    for (int at = 0; at < value.length(); at++) {
      if (Character.isSurrogate(value.charAt(at))
          && Character.isBmpCodePoint(value.codePointAt(at++))) {
        throw invalid("holds half of a surrogate pair, which no database can store");
      }
    }
  }

  /** The offset from which the rest of a checked value stays in the clear. */
  int clearFrom(String value) {
    return value.length();
  }

  @Override
  final RankedValue rank(String value) {
    check(value);
    EditableValue characters = EditableValue.all(value);
    int end = characters.countBefore(clearFrom(value));
    Keep kept = keep.within(end - 1);
    int from = kept.first();
    int to = end - kept.last();
    return characters.rank(from, to, characters.pattern(), characters.outside(from, to));
  }

  @Override
  public final boolean foldsCase(String value) {
    return worstFolding(value).compareTo(Folding.PAIRED) <= 0;
  }

  @Override
  public final boolean hasLookalike(String value) {
    return worstFolding(value) == Folding.LOOKALIKE;
  }

  private static Folding worstFolding(String value) {
    Folding worst = Folding.PAIRED;
    for (int at = 0; at < value.length(); at++) {
      if (value.charAt(at) > 0x7F) {
        Folding folding = CharacterTable.folding(value.codePointAt(at));
        worst = folding.compareTo(worst) > 0 ? folding : worst;
      }
    }
    return worst;
  }

  @Override
  void define(Map<String, Object> definition) {
    keep.define(definition);
  }

  @Override
  public Traits traits() {
    return traits(LooseMatch.UNSAFE, "");
  }

  final Traits traits(LooseMatch looseMatch, String alsoReveals) {
    Side side =
        new Side(ValueType.TEXT, maxLength, Character.MAX_CODE_POINT, Letters.TRANSPARENT, true, 0);
    String reveals =
        "length, spaces, punctuation, script, letter case, where the digits are"
            + alsoReveals
            + keep.describe("letters and digits");
    return new Traits(side, side, true, true, looseMatch, reveals);
  }

  @Override
  String sample(Random random) {
    return capitalized(random) + " " + capitalized(random);
  }

  private static String capitalized(Random random) {
    return (char) ('A' + random.nextInt(26)) + word(random);
  }

  static String word(Random random) {
    return fill("?".repeat(3 + random.nextInt(5)), random);
  }
}
