package io.formlock.format;

import static io.formlock.format.Specs.KEY;
import static io.formlock.format.Specs.cipher;
import static io.formlock.format.Specs.format;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.formlock.FieldCipher;
import io.formlock.format.RankedValue.Narrow;
import io.formlock.format.RankedValue.Wide;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Lists whole domains, independently of the formats' own ranking, and encrypts every member. */
class BuiltInPermutationTest {
  static Stream<Arguments> domains() {
    return Stream.of(
        domain("text", 26, i -> "(" + letter(i) + ")"),
        domain("text", 26 * 30, i -> (char) ('A' + i / 30) + "" + latin1Letter(i % 30)),
        domain("text", 11_172, i -> Character.toString(0xAC00 + i)),
        domain("text, keep: {first: 1, last: 1}", 260, i -> "A" + letter(i / 10) + i % 10 + "z"),
        domain("email", 676, i -> letter(i / 26) + "@" + letter(i % 26) + ".org"),
        domain("email, keep: domain", 260, i -> letter(i / 10) + i % 10 + "@example.org"),
        domain("digits", 10, String::valueOf),
        domain("digits", 100_000, i -> digits(i, 5)),
        domain("us-ssn, keep: {last: 6}", 1000, i -> digits(i, 3) + "-44-1001"),
        domain("phone", 1000, i -> digits(i / 10, 2) + " x" + i % 10),
        domain("card-number, keep: {first: 6, last: 4}", 1000, i -> card("411111", i, "1111")),
        domain("card-number, keep: {first: 8, last: 3}", 1000, i -> card("37828224", i, "005")),
        domain("iban, keep: {first: 8}", 1000, i -> norwegianIban("86011117" + digits(i, 3))),
        domain("integer, min: -500, max: 499", 1000, i -> String.valueOf(i - 500)),
        domain(
            "integer, min: 9223372036854775800, max: '9223372036854775899'",
            100,
            i -> BigInteger.valueOf(Long.MAX_VALUE).add(BigInteger.valueOf(i - 7)).toString()),
        domain("decimal, min: -2, max: 2", 401, i -> BigDecimal.valueOf(i - 200, 2).toString()),
        domain(
            "date, min: 1582-01-01, max: 1600-12-31",
            6940,
            i -> LocalDate.of(1582, 1, 1).plusDays(i).toString()),
        domain(
            "timestamp, scale: 1, min: '1969-12-31 23:59:30', max: '1970-01-01 00:00:29.9'",
            600,
            i ->
                (i < 300 ? "1969-12-31 23:59:" : "1970-01-01 00:00:")
                    + digits((i / 10 + 30) % 60, 2)
                    + "."
                    + i % 10));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("domains")
  void encryptionPermutesTheDomain(String spec, List<String> members) {
    FieldCipher cipher = cipher(spec);
    List<String> stored = cipher.encryptAll(members);
    assertThat(format(spec).domainSize(members.get(0))).isEqualTo(members.size());
    assertThat(new HashSet<>(stored).equals(new HashSet<>(members))).isTrue();
    assertThat(cipher.decryptAll(stored).equals(members)).isTrue();
    // A random permutation fixes one member on average, whatever its size.
    assertThat(IntStream.range(0, members.size()).filter(i -> stored.get(i).equals(members.get(i))))
        .hasSizeLessThan(7);
  }

  /** The 2^32 addresses are too many to list, so each octet's values are. */
  @Test
  void anAddressRanksAsItsBits() {
    BuiltInFormat ipv4 = (BuiltInFormat) format("ipv4");
    for (long i = 0; i < 256; i++) {
      String address = i + "." + (255 - i) + "." + (i ^ 85) + "." + i;
      Narrow ranked = (Narrow) ipv4.rank(address);
      assertThat(ranked.rank()).isEqualTo((i << 24) + ((255 - i) << 16) + ((i ^ 85) << 8) + i);
      assertThat(ranked.unrank().apply(ranked.rank())).isEqualTo(address);
    }
  }

  @Test
  void aUuidWithOneLetterAnywhereRanksAndUnranks() {
    BuiltInFormat uuid = (BuiltInFormat) format("uuid");
    for (int at = 0; at < 32; at++) {
      for (char digit : "0123456789ABCDEF".toCharArray()) {
        String value = "1".repeat(at) + digit + "9".repeat(31 - at);
        Wide ranked = (Wide) uuid.rank(value);
        boolean carriesCase = digit >= 'A' && at != 12 && at != 16;
        assertThat(ranked.shape().size().bitLength()).isEqualTo(carriesCase ? 123 : 100);
        assertThat(ranked.unrank().apply(ranked.rank())).isEqualTo(value);
      }
    }
  }

  /** One UUID in a million steps first to one with no letter, which could not carry its case. */
  @Test
  void aUuidWalksPastThoseWithNoLetter() {
    // Under this key, its first step is to 00000000-0000-4000-8000-000000000000.
    String value = "F90E2BD5-20BD-4B17-B5F9-165495059AAA";
    FieldCipher cipher = FieldCipher.of(KEY, format("uuid"));
    String stored = cipher.encrypt(value);
    assertThat(stored.replaceAll("^(.{14}).(.{4}).", "$1$2")).containsPattern("[A-F]");
    assertThat(cipher.decrypt(stored)).isEqualTo(value);
    assertThat(cipher.encryptAll(List.of(value))).containsExactly(stored);
    assertThat(cipher.decryptAll(List.of(stored))).containsExactly(value);
  }

  private static Arguments domain(String spec, int size, IntFunction<String> member) {
    return arguments(spec, IntStream.range(0, size).mapToObj(member).toList());
  }

  private static String letter(int index) {
    return Character.toString('a' + index);
  }

  private static char latin1Letter(int index) {
    return (char) ('à' + index + ('à' + index >= '÷' ? 1 : 0));
  }

  private static String digits(int number, int length) {
    return String.valueOf(1_000_000 + number).substring(7 - length);
  }

  private static String card(String first, int middle, String last) {
    return IntStream.range(0, 10)
        .mapToObj(balance -> first + digits(middle, 3) + balance + last)
        .filter(card -> BuiltInFormatsTest.luhn(card) == 0)
        .findFirst()
        .orElseThrow();
  }

  private static String norwegianIban(String account) {
    return "NO" + digits(98 - (int) (Long.parseLong(account + "232400") % 97), 2) + account;
  }
}
