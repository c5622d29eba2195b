package io.formlock.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.FieldCipher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Telephone and postal patterns: a few of our own, and Google's if they lie beside the project. */
class RegexVectorsTest {
  private static final Path FILE =
      Path.of(System.getProperty("formlock.root", ".."), "../shared/vectors/regexes.tsv");

  private record Case(String pattern, String... examples) {}

  private static final List<Case> OWN =
      List.of(
          new Case("\\d{5}(?:-\\d{4})?", "60614", "60614-2201"),
          new Case("[A-Z]\\d[A-Z] ?\\d[A-Z]\\d", "K2P 1L4", "V6B4Y8"),
          new Case("[A-Z]{1,2}\\d[A-Z\\d]? \\d[A-Z]{2}", "N1 7GU", "EC2A 4NE"),
          new Case("9[0-4]\\d", "900", "949"),
          new Case("(?:[2-9]\\d{2}){2}\\d{4}", "3125550148"),
          new Case("(?:6[1-8]|7(?:0\\d|[3-5]))\\d{5,7}|800\\d{4}", "6112345", "8001234"),
          new Case("ZZ9 9ZZ"));

  private static List<Case> cases() throws IOException {
    List<Case> cases = new ArrayList<>(OWN);
    if (Files.exists(FILE)) {
      Files.readAllLines(FILE).stream()
          .skip(1)
          .map(line -> line.split("\t", -1))
          .forEach(cells -> cases.add(new Case(cells[3], cells[2].split(",", -1))));
    }
    return cases;
  }

  @Test
  void everyPatternCompilesAndItsExamplesRoundTrip() throws IOException {
    for (Case each : cases()) {
      String pattern = each.pattern();
      if (pattern.matches("[0-9A-Z ]+")) {
        assertThatThrownBy(() -> Format.regex(pattern)).hasMessageContaining("only one value");
        continue;
      }
      Format format = Format.regex(pattern);
      FieldCipher cipher = FieldCipher.of(RegexFormatTest.KEY, format);
      List<String> values = new ArrayList<>(List.of(each.examples()));
      values.addAll(format.samples(10, 1));
      List<String> stored = cipher.encryptAll(values);
      assertThat(stored).as(pattern).allMatch(Pattern.compile(pattern).asMatchPredicate());
      assertThat(cipher.decryptAll(stored)).as(pattern).isEqualTo(values);
    }
  }
}
