package io.formlock.format;

import io.formlock.format.Traits.Letters;
import io.formlock.format.Traits.LooseMatch;
import io.formlock.format.Traits.Side;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;

/** Digits among separators, which stay where they are and have no effect on the digits. */
sealed class DigitsFormat extends BuiltInFormat permits CardFormat, PhoneFormat {
  /**
   * What one of these formats accepts.
   *
   * @param separators every character allowed besides digits
   * @param template the look of a sample
   */
  record Rules(
      String name,
      int minDigits,
      int maxDigits,
      int maxLength,
      String separators,
      String template) {}

  static final Rules DIGITS =
      new Rules("digits", 1, 1000, 1000, " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", "####-######");
  static final Rules US_SSN = new Rules("us-ssn", 9, 9, 64, " -.", "###-##-####");

  final Keep keep;
  private final Rules rules;
  private final int fewestHidden;
  private final IntPredicate isSeparator;

  DigitsFormat(Rules rules, FormatOptions options) {
    this(rules, options, 1);
  }

  /** {@code fewestHidden} digits of the longest value must be left over by {@code keep}. */
  DigitsFormat(Rules rules, FormatOptions options, int fewestHidden) {
    super(rules.name());
    this.rules = rules;
    this.fewestHidden = fewestHidden;
    this.keep = Keep.of(options.allow("format", "keep"), rules.maxDigits() - fewestHidden);
    this.isSeparator = c -> rules.separators().indexOf(c) >= 0;
  }

  /** Whether a value that has more than digits and separators is a member all the same. */
  boolean allowsLetters(String value) {
    return false;
  }

  @Override
  final RankedValue rank(String value) {
    checkLength(value, rules.maxLength());
    EditableValue digits = EditableValue.digits(value);
    if (!digits.othersAre(isSeparator) && !allowsLetters(value)) {
      throw invalid(
          "holds a character other than the digits 0 to 9, spaces and "
              + rules.separators().strip());
    }
    if (digits.count() < rules.minDigits() || digits.count() > rules.maxDigits()) {
      throw invalid(
          "has "
              + digits.count()
              + " digits, and must have "
              + rules.minDigits()
              + (rules.maxDigits() > rules.minDigits() ? " to " + rules.maxDigits() : ""));
    }
    return rank(digits);
  }

  RankedValue rank(EditableValue digits) {
    Keep kept = keep.within(digits.count() - 1);
    int to = digits.count() - kept.last();
    return digits.rank(kept.first(), to, "", digits.outside(kept.first(), to));
  }

  @Override
  public final ClearParts clearParts() {
    Keep always = keep.within(rules.minDigits() - fewestHidden);
    return new ClearParts(always.first(), always.last(), false);
  }

  @Override
  final void define(Map<String, Object> definition) {
    keep.define(definition);
  }

  @Override
  public Traits traits() {
    return traits(Letters.NONE, "");
  }

  final Traits traits(Letters letters, String alsoReveals) {
    Side side = new Side(ValueType.TEXT, rules.maxLength(), '~', letters, true, 0);
    String reveals = "length, separators" + alsoReveals + keep.describe("digits");
    return new Traits(side, side, true, true, LooseMatch.SAFE, reveals);
  }

  @Override
  String sample(Random random) {
    return fill(rules.template(), random);
  }
}
