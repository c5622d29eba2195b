package io.formlock.cipher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.FormlockException;
import io.formlock.InvalidValueException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class Ff1Test {
  private static final HexFormat HEX = HexFormat.of();
  private static final byte[] KEY =
      HEX.parseHex("2B7E151628AED2A6ABF7158809CF4F3CEF4359D8D580AA4F7F036D6F04FC6A94");
  private static final byte[] NO_TWEAK = {};
  private static final String DIGITS = "0123456789";

  @ParameterizedTest
  @CsvSource({
    "16, 10, '', 2433477484",
    "16, 10, 39383736353433323130, 6124200773",
    "16, 36, 3737373770717273373737, a9tv40mll9kdu509eum",
    "24, 10, '', 2830668132",
    "24, 10, 39383736353433323130, 2496655549",
    "24, 36, 3737373770717273373737, xbj3kv35jrawxv32ysr",
    "32, 10, '', 6657667009",
    "32, 10, 39383736353433323130, 1001623463",
    "32, 36, 3737373770717273373737, xs8a0azh2avyalyzuwd"
  })
  void nistSamples(int keyBytes, int radix, String tweak, String ciphertext) {
    String alphabet = "0123456789abcdefghijklmnopqrstuvwxyz".substring(0, radix);
    String plaintext = alphabet.substring(0, ciphertext.length());
    Ff1 ff1 = Ff1.of(Arrays.copyOf(KEY, keyBytes), alphabet);
    assertThat(ff1.encrypt(plaintext, HEX.parseHex(tweak))).isEqualTo(ciphertext);
    assertThat(ff1.decrypt(ciphertext, HEX.parseHex(tweak))).isEqualTo(plaintext);
  }

  private record Case(byte[] key, String alphabet, byte[] tweak, String plain, String stored) {}

  /** NIST's own cases are not part of the project, and are added if they lie beside it. */
  @Test
  void coversTheRadicesKeysAndTweaksOfNistsAcvpSuite() throws IOException {
    List<Case> cases = casesAnsweredByBouncyCastle();
    Path nist = Path.of(System.getProperty("formlock.root"), "../shared/vectors/acvp-ff1.json");
    if (Files.exists(nist)) {
      cases.addAll(acvpCases(nist));
    }
    for (Case each : cases) {
      Ff1 ff1 = Ff1.of(each.key(), each.alphabet());
      assertThat(ff1.encrypt(each.plain(), each.tweak())).isEqualTo(each.stored());
      assertThat(ff1.decryptAll(List.of(each.stored()), each.tweak()))
          .containsExactly(each.plain());
    }
  }

  private static List<Case> casesAnsweredByBouncyCastle() {
    Random random = new Random(38);
    List<Case> cases = new ArrayList<>();
    for (int radix : new int[] {2, 4, 16, 32, 64}) {
      String alphabet = text('0', IntStream.range(0, radix).toArray());
      for (int keyBytes : new int[] {16, 24, 32}) {
        for (int tweakBytes = 0; tweakBytes <= 16; tweakBytes++) {
          byte[] key = Oracles.bytes(random, keyBytes);
          byte[] tweak = Oracles.bytes(random, tweakBytes);
          int[] plain = random.ints(20 + random.nextInt(200), 0, radix).toArray();
          int[] stored = Oracles.bouncyCastleFf1(key, radix, tweak, plain);
          cases.add(new Case(key, alphabet, tweak, text('0', plain), text('0', stored)));
        }
      }
    }
    return cases;
  }

  @SuppressWarnings("unchecked")
  private static List<Case> acvpCases(Path file) throws IOException {
    var suite =
        (Map<String, List<Map<String, Object>>>)
            new Load(LoadSettings.builder().build()).loadFromString(Files.readString(file));
    List<Case> cases = new ArrayList<>();
    for (Map<String, Object> group : suite.get("testGroups")) {
      for (Map<String, String> each : (List<Map<String, String>>) group.get("tests")) {
        cases.add(
            new Case(
                HEX.parseHex(each.get("key")),
                (String) group.get("alphabet"),
                HEX.parseHex(each.get("tweak")),
                each.get("pt"),
                each.get("ct")));
      }
    }
    assertThat(cases).hasSize(750);
    return cases;
  }

  @ParameterizedTest
  @ValueSource(
      ints = {2, 3, 7, 10, 16, 26, 36, 62, 64, 255, 256, 257, 1000, 46_341, 65_535, 65_536})
  void agreesWithIndependentImplementationsSinglyAndInBatches(int radix) {
    Random random = new Random(radix);
    int first = radix == 10 ? '0' : radix <= 1000 ? ' ' : 0xE000;
    String alphabet = text(first, IntStream.range(0, radix).toArray());
    int shortest = (int) Math.ceil(Math.log(999_999.5) / Math.log(radix));
    byte[] key = Oracles.bytes(random, 16 + 8 * (radix % 3));
    Ff1 ff1 = Ff1.of(key, alphabet);
    for (int tweakLength : new int[] {0, 7, 11, 16, 40}) {
      byte[] tweak = Oracles.bytes(random, tweakLength);
      List<String> plaintexts = new ArrayList<>();
      List<String> ciphertexts = new ArrayList<>();
      for (int i = 0; i < 150; i++) {
        int length = i < 140 ? shortest + i % (radix < 10 ? 140 : 45) : 100 + random.nextInt(600);
        int[] numerals = random.ints(length, i % 7 == 0 ? radix - 1 : 0, radix).toArray();
        // Bouncy Castle drops the top byte of radix 65,536.
        int[] expected =
            radix == 65_536
                ? Oracles.ff1(key, radix, tweak, numerals)
                : Oracles.bouncyCastleFf1(key, radix, tweak, numerals);
        plaintexts.add(text(first, numerals));
        ciphertexts.add(text(first, expected));
        assertThat(ff1.encrypt(plaintexts.get(i), tweak)).isEqualTo(ciphertexts.get(i));
        assertThat(ff1.decrypt(ciphertexts.get(i), tweak)).isEqualTo(plaintexts.get(i));
      }
      assertThat(ff1.encryptAll(plaintexts, tweak)).isEqualTo(ciphertexts);
      assertThat(ff1.decryptAll(ciphertexts, tweak)).isEqualTo(plaintexts);
    }
  }

  @Test
  void theLongestValueRoundTripsAndOneMoreIsRefused() {
    Ff1 ff1 = Ff1.of(KEY, DIGITS);
    String value = DIGITS.repeat(Ff1.MAX_LENGTH / 10);
    String ciphertext = ff1.encrypt(value, NO_TWEAK);
    assertThat(ciphertext).isNotEqualTo(value).hasSameSizeAs(value);
    assertThat(ff1.decrypt(ciphertext, NO_TWEAK)).isEqualTo(value);
    assertThatThrownBy(() -> ff1.encrypt(value + "0", NO_TWEAK)).hasMessageContaining("100000");
  }

  @Test
  void aTweakArrayThatTheCallerReusesIsReadAfresh() {
    Ff1 ff1 = Ff1.of(KEY, DIGITS);
    byte[] tweak = {1};
    ff1.encrypt(DIGITS, tweak);
    tweak[0] = 2;
    assertThat(ff1.encrypt(DIGITS, tweak)).isEqualTo(Ff1.of(KEY, DIGITS).encrypt(DIGITS, tweak));
  }

  @Test
  void manyThreadsShareOneCipher() throws Exception {
    Ff1 ff1 = Ff1.of(KEY, DIGITS);
    List<String> values =
        new Random(1).longs(2000, 100_000, 1L << 50).mapToObj(Long::toString).toList();
    List<String> expected = ff1.encryptAll(values, NO_TWEAK);
    Callable<List<String>> task = () -> values.stream().map(v -> ff1.encrypt(v, NO_TWEAK)).toList();
    ExecutorService threads = Executors.newFixedThreadPool(64);
    try {
      for (Future<List<String>> result : threads.invokeAll(Collections.nCopies(64, task))) {
        assertThat(result.get()).isEqualTo(expected);
      }
    } finally {
      threads.shutdown();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "12345, 6 to 100000 characters",
    "'', not 0",
    "12345x7, character 6",
    "123456😀, character 7"
  })
  void aBadValueIsRefusedWithoutBeingQuoted(String value, String cause) {
    Ff1 ff1 = Ff1.of(KEY, DIGITS);
    assertThatThrownBy(() -> ff1.encryptAll(List.of(DIGITS, value), NO_TWEAK))
        .isInstanceOf(InvalidValueException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("12345");
  }

  @ParameterizedTest
  @CsvSource({
    "15, 01, not 15",
    "16, 0, not 1",
    "16, 010, U+0030 twice",
    "16, 01\uD800, lone surrogate"
  })
  void aBadKeyOrAlphabetIsRefused(int keyBytes, String alphabet, String cause) {
    assertThatThrownBy(() -> Ff1.of(new byte[keyBytes], alphabet))
        .isInstanceOf(FormlockException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void bytesAreRadix256() {
    byte[] plaintext = {0, -1, 127, -128, 5};
    byte[] ciphertext = Ff1Bytes.of(KEY).encrypt(plaintext, NO_TWEAK);
    assertThat(IntStream.range(0, 5).map(i -> ciphertext[i] & 0xFF).toArray())
        .isEqualTo(Oracles.bouncyCastleFf1(KEY, 256, NO_TWEAK, new int[] {0, 255, 127, 128, 5}));
    assertThat(Ff1Bytes.of(KEY).decrypt(ciphertext, NO_TWEAK)).isEqualTo(plaintext);
  }

  @ParameterizedTest
  @CsvSource({
    "10, 2433477484, 49",
    "8, 8392433335, 50",
    "8, 8392433335, 249",
    "6, 4436484765, 250"
  })
  void ff1PlusDropsRoundsWithLength(int rounds, String sample, int length) {
    byte[] key = Arrays.copyOf(KEY, 16);
    ReducedRoundFf1Plus fixed = ReducedRoundFf1Plus.withRounds(key, DIGITS, rounds);
    assertThat(fixed.encrypt(DIGITS, NO_TWEAK)).isEqualTo(sample);
    assertThat(fixed.decrypt(sample, NO_TWEAK)).isEqualTo(DIGITS);
    String value = "7".repeat(length);
    ReducedRoundFf1Plus byLength = ReducedRoundFf1Plus.of(key, DIGITS);
    assertThat(byLength.decrypt(fixed.encrypt(value, NO_TWEAK), NO_TWEAK)).isEqualTo(value);
  }

  private static String text(int first, int[] numerals) {
    return new String(Arrays.stream(numerals).map(n -> first + n).toArray(), 0, numerals.length);
  }
}
