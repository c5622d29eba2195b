package io.formlock.format;

import io.formlock.format.Traits.Letters;
import java.util.Random;

/**
 * A payment card number. The last hidden digit is not enciphered but chosen to keep the Luhn sum's
 * remainder, so a valid number stays valid and a mistyped one still decrypts to what was typed.
 */
final class CardFormat extends DigitsFormat {
  static final Rules RULES = new Rules("card-number", 12, 19, 64, " -.", "4### #### #### ####");

  /** One digit to encipher, and one to balance the sum. */
  private static final int FEWEST_HIDDEN = 2;

  private static final int[] DOUBLED = {0, 2, 4, 6, 8, 1, 3, 5, 7, 9};
  private static final int[] HALVED = {0, 5, 1, 6, 2, 7, 3, 8, 4, 9};
  private static final String[] REMAINDERS = "0 1 2 3 4 5 6 7 8 9".split(" ", -1);

  CardFormat(FormatOptions options) {
    super(RULES, options, FEWEST_HIDDEN);
  }

  @Override
  RankedValue rank(EditableValue digits) {
    Keep kept = keep.within(digits.count() - FEWEST_HIDDEN);
    int balance = digits.count() - kept.last() - 1;
    int remainder = luhnRemainder(digits);
    return digits.rank(
        kept.first(),
        balance,
        REMAINDERS[remainder],
        digits.outside(kept.first(), balance + 1),
        result -> balance(result, balance, remainder));
  }

  private static void balance(EditableValue digits, int index, int remainder) {
    digits.set(index, '0');
    int missing = (remainder + 10 - luhnRemainder(digits)) % 10;
    digits.set(index, '0' + (isDoubled(digits, index) ? HALVED[missing] : missing));
  }

  private static int luhnRemainder(EditableValue digits) {
    int sum = 0;
    for (int i = digits.count() - 1; i >= 0; i -= 2) {
      sum += digits.digit(i) + (i > 0 ? DOUBLED[digits.digit(i - 1)] : 0);
    }
    return sum % 10;
  }

  private static boolean isDoubled(EditableValue digits, int index) {
    return ((digits.count() - index) & 1) == 0;
  }

  @Override
  public Traits traits() {
    return traits(Letters.NONE, ", the Luhn remainder");
  }

  @Override
  String sample(Random random) {
    EditableValue digits = EditableValue.digits(super.sample(random));
    balance(digits, digits.count() - 1, 0);
    return digits.text();
  }
}
