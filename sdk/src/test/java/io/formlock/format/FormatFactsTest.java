package io.formlock.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.FieldCipher;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a format says of itself, on which the driver decides what to leave to the database. */
class FormatFactsTest {
  @ParameterizedTest
  @CsvSource({
    "card-number, 6, 4, true, 411111111111",
    "card-number, 7, 4, false, 411111111111",
    "us-ssn, 4, 4, true, 219441001",
    "phone, 0, 2, true, 5x12",
    "phone, 0, 4, false, 112",
    "digits, 0, 1, false, 7",
    "text, 1, 0, false, A"
  })
  void endsAreClearOnlyIfTheShortestValueKeepsThem(
      String name, int first, int last, boolean always, String shortest) {
    Format format = Format.named(name).keep(first, last);
    ClearParts clear = format.clearParts();
    assertThat(clear).isEqualTo(always ? new ClearParts(first, last, false) : ClearParts.NONE);
    assertThat(FieldCipher.of(RegexFormatTest.KEY, format).encrypt(shortest))
        .startsWith(shortest.substring(0, clear.first()))
        .endsWith(shortest.substring(shortest.length() - clear.last()));
  }

  @Test
  void anAddressKeepsItsDomainOnRequest() {
    assertThat(Format.named("email").clearParts().domain()).isFalse();
    assertThat(Format.named("email").with("keep", "domain").clearParts().domain()).isTrue();
  }

  @Test
  void onlyBytesOfOneLengthAreFixed() {
    Format digits = Format.regex("\\d{4}");
    assertThat(digits.with("output", Map.of("bytes", 8)).storesFixedLengthBytes()).isTrue();
    assertThat(digits.storesFixedLengthBytes()).isFalse();
    Map<String, String> varying = Map.of("regex", "bytes=.{2,4}", "symbols", "bytes");
    assertThat(digits.with("output", varying).storesFixedLengthBytes()).isFalse();
  }

  @Test
  void boundsAndNameDescribeThePlaintext() {
    Format randomized = Format.integer(-5, 90).with("randomized", true);
    assertThat(randomized.bounds()).contains(new Bounds("-5", "90"));
    assertThat(randomized.builtInName()).contains("integer");
    assertThat(Format.regex("\\d{4}").bounds()).isEmpty();
    assertThat(Format.regex("\\d{4}").builtInName()).isEmpty();
  }
}
