package io.formlock.format;

import static io.formlock.format.Specs.cipher;
import static io.formlock.format.Specs.format;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.FieldCipher;
import io.formlock.InvalidValueException;
import io.formlock.format.CharacterTable.Run;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFormatTest {
  private final Format text = format("text");
  private final FieldCipher cipher = cipher("text");

  @Test
  void everyLetterDigitAndMarkHasAClass() {
    assertNone(
        c ->
            !EditableValue.hasClass(c)
                && (Character.isLetterOrDigit(c)
                    || Character.isAlphabetic(c)
                    || Character.getType(c) == Character.NON_SPACING_MARK));
  }

  @Test
  void noClassHoldsWhatADatabaseRejectsOrTrims() {
    assertNone(
        c ->
            EditableValue.hasClass(c)
                && (Character.isISOControl(c)
                    || Character.isSpaceChar(c)
                    || Character.getType(c) == Character.SURROGATE
                    || c == 0xFEFF
                    || c == 0xFFFD
                    || (c & 0xFFFE) == 0xFFFE));
  }

  @Test
  void aClassHasSeveralMembersOfOneWidthNumberedWithoutGaps() {
    assertNone(
        c -> {
          Run run = CharacterTable.find(c);
          return run != null
              && (run.owner().size() < 3
                  || run.indexOf(c) >= run.owner().size()
                  || run.owner().member(run.indexOf(c), run.capital()) != c
                  || width(run.owner().member(run.owner().size() - 1, false)) != width(c)
                  || width(run.owner().first()) != width(c));
        });
  }

  @Test
  void theAsciiShortcutAgreesWithTheTable() {
    for (int c = 0; c < 0x80; c++) {
      Run run = CharacterTable.find(c);
      RankedValue.Narrow ranked =
          (RankedValue.Narrow) ((BuiltInFormat) text).rank(Character.toString(c));
      assertThat(ranked.rank()).isEqualTo(run == null ? 0 : run.indexOf(c));
      assertThat(ranked.shape().size()).isEqualTo(run == null ? 1 : run.owner().size());
    }
  }

  @Test
  void anyUnicodeStringRoundTripsWithinItsWidths() {
    Random random = new Random(1);
    List<String> values = Stream.generate(() -> unicode(random)).limit(2000).toList();
    List<String> stored = cipher.encryptAll(values);
    for (int i = 0; i < values.size(); i++) {
      String value = values.get(i);
      assertThat(cipher.decrypt(stored.get(i))).isEqualTo(value);
      assertThat(stored.get(i).codePoints().map(TextFormatTest::width).toArray())
          .isEqualTo(value.codePoints().map(TextFormatTest::width).toArray());
      assertThat(text.foldsCase(stored.get(i))).isEqualTo(text.foldsCase(value));
      assertThat(text.hasLookalike(stored.get(i))).isEqualTo(text.hasLookalike(value));
    }
  }

  @Test
  void changingCaseCommutesWithEncryption() {
    Random random = new Random(2);
    Stream.generate(() -> unicode(random))
        .filter(text::foldsCase)
        .limit(1000)
        .forEach(
            value -> {
              String stored = cipher.encrypt(value);
              assertThat(cipher.encrypt(value.toLowerCase(Locale.ROOT)))
                  .isEqualTo(stored.toLowerCase(Locale.ROOT));
              assertThat(cipher.encrypt(value.toUpperCase(Locale.ROOT)))
                  .isEqualTo(stored.toUpperCase(Locale.ROOT));
            });
  }

  @ParameterizedTest
  @CsvSource({
    "José Łukasz Иван 山田, true, false",
    "Straße, false, true",
    "İpek, false, true",
    "Işık, false, true",
    "\u212Aelvin, false, true",
    "ΟΔΟΣ, false, false",
    "οδος, false, false",
    "ƀ, false, false",
    "𐐀, false, false"
  })
  void saysWhereFoldingCouldDiffer(String value, boolean foldsCase, boolean hasLookalike) {
    assertThat(text.foldsCase(value)).isEqualTo(foldsCase);
    assertThat(text.hasLookalike(value)).isEqualTo(hasLookalike);
  }

  @Test
  void wordsAreNotEncipheredSeparately() {
    assertThat(cipher.encrypt("secret secret secret").split(" ", -1)).doesNotHaveDuplicates();
    assertThat(text.domainSize("Ab 1é!")).isEqualTo(BigInteger.valueOf(26 * 26 * 10 * 30));
  }

  @Test
  void theLongestTextRoundTripsAndALongerOneIsRefused() {
    String longest = "Ada, 36 😀 ".repeat(10_000);
    List<String> values = List.of("before", longest, "after");
    assertThat(cipher.decryptAll(cipher.encryptAll(values)).equals(values)).isTrue();
    assertThatThrownBy(() -> cipher.encrypt(longest + "a"))
        .isInstanceOf(InvalidValueException.class)
        .hasMessageEndingWith("longer than 100000 characters");
  }

  private static void assertNone(IntPredicate fault) {
    assertThat(IntStream.rangeClosed(0, Character.MAX_CODE_POINT).filter(fault).limit(10))
        .isEmpty();
  }

  /** The bytes in UTF-8, but 0 for the upper half of Latin-1. */
  private static int width(int c) {
    return c >= 0x80 && c < 0x100 ? 0 : Character.toString(c).getBytes(UTF_8).length;
  }

  private static String unicode(Random random) {
    int[] limits = {0x80, 0x100, 0x600, 0x3000, 0x10000, 0x20000, 0x110000};
    int[] codePoints =
        IntStream.generate(() -> random.nextInt(limits[random.nextInt(limits.length)]))
            .filter(c -> c < 0xD800 || c > 0xDFFF)
            .limit(1 + random.nextInt(30))
            .toArray();
    return new String(codePoints, 0, codePoints.length);
  }
}
