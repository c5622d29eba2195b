package io.formlock.format;

import io.formlock.format.Traits.Letters;
import io.formlock.format.Traits.LooseMatch;
import io.formlock.format.Traits.Side;
import java.util.Map;
import java.util.Random;

/**
 * An international bank account number. The country stays, and the check digits are chosen to keep
 * the remainder modulo 97, so a valid number stays valid and a mistyped one still decrypts.
 */
final class IbanFormat extends BuiltInFormat {
  private static final int MAX_LENGTH = 64;
  private static final int MIN_CHARACTERS = 15;
  private static final int MAX_CHARACTERS = 34;

  /** The index of the account, which follows the country and the check digits. */
  private static final int ACCOUNT = 4;

  private static final int MODULUS = 97;
  private static final int VALID = 1;

  private final Keep keep;

  IbanFormat(FormatOptions options) {
    super("iban");
    keep = Keep.of(options.allow("format", "keep"), MAX_CHARACTERS - ACCOUNT - 1);
  }

  @Override
  RankedValue rank(String value) {
    checkLength(value, MAX_LENGTH);
    EditableValue iban = EditableValue.all(value);
    char[] pattern = new char[iban.count()];
    boolean ascii = true;
    for (int i = 0; i < pattern.length; i++) {
      ascii &= iban.get(i) <= 'z';
      pattern[i] = iban.get(i) <= '9' ? '0' : 'a';
    }
    if (!ascii || !iban.othersAre(c -> c == ' ' || c == '-')) {
      throw invalid("holds a character other than ASCII letters, digits, spaces and hyphens");
    }
    if (iban.count() < MIN_CHARACTERS || iban.count() > MAX_CHARACTERS) {
      throw invalid("has " + iban.count() + " letters and digits, and must have 15 to 34");
    }
    if (pattern[0] != 'a' || pattern[1] != 'a' || pattern[2] != '0' || pattern[3] != '0') {
      throw invalid("does not start with two letters and two check digits");
    }
    int check = (iban.get(2) - '0') * 10 + iban.get(3) - '0';
    if (check < 2 || check > 98) {
      throw invalid("has check digits outside 02 to 98");
    }
    int remainder = (remainderWithoutCheck(iban) + check) % MODULUS;
    Keep kept = keep.within(iban.count() - ACCOUNT - 1);
    int from = ACCOUNT + kept.first();
    int to = iban.count() - kept.last();
    return iban.rank(
        from,
        to,
        new String(pattern) + ':' + remainder,
        iban.lowerCase(0, 2)
            .concat(iban.lowerCase(ACCOUNT, from))
            .concat(iban.lowerCase(to, iban.count())),
        result -> balance(result, remainder));
  }

  private static void balance(EditableValue iban, int remainder) {
    int check = 2 + Math.floorMod(remainder - remainderWithoutCheck(iban) - 2, MODULUS);
    iban.set(2, '0' + check / 10);
    iban.set(3, '0' + check % 10);
  }

  /** ISO 13616: the account, the country and 00 as one decimal number, with A to Z as 10 to 35. */
  private static int remainderWithoutCheck(EditableValue iban) {
    long number = 0;
    for (int i = ACCOUNT; i < iban.count() + 2; i++) {
      int c = iban.get(i < iban.count() ? i : i - iban.count());
      number = c <= '9' ? number * 10 + c - '0' : number * 100 + (c | 0x20) - 'a' + 10;
      if (number >= 1L << 55) {
        number %= MODULUS;
      }
    }
    return (int) (number * 100 % MODULUS);
  }

  @Override
  void define(Map<String, Object> definition) {
    keep.define(definition);
  }

  @Override
  public Traits traits() {
    Side side = new Side(ValueType.TEXT, MAX_LENGTH, 'z', Letters.TRANSPARENT, true, 0);
    String reveals =
        "country, length, separators, letter case, where the letters are, the checksum's remainder"
            + keep.describe("characters of the account");
    return new Traits(side, side, true, true, LooseMatch.SAFE, reveals);
  }

  @Override
  String sample(Random random) {
    EditableValue iban = EditableValue.all(fill("DE00 #### #### #### #### ##", random));
    balance(iban, VALID);
    return iban.text();
  }
}
