package io.formlock.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.format.RankedValue.Narrow;
import io.formlock.format.RankedValue.Shape;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Checks the worked examples of docs/formats.md and docs/ciphertext.md. */
class FormatsPageTest {
  private static final Path PAGE = Path.of("../docs/formats.md");

  @Test
  void theTableOfExamplesIsTrueAndHasEveryFormat() throws IOException {
    List<MatchResult> rows =
        Pattern.compile("(?m)^\\| `([^`]+)` \\| `([^`]+)` \\| `([^`]+)` \\|$")
            .matcher(Files.readString(PAGE))
            .results()
            .toList();
    assertThat(rows.stream().map(row -> row.group(1).replaceAll(",.*", "")))
        .containsAll(Format.names());
    for (MatchResult row : rows) {
      assertThat(Specs.cipher(row.group(1)).encrypt(row.group(2))).isEqualTo(row.group(3));
    }
  }

  @Test
  void theSpecificationsEmailComesApartAsItSays() {
    Narrow ranked = (Narrow) ((BuiltInFormat) Format.named("email")).rank("Ada.Q7@mail.ORG");
    long half = 26L * 26 * 26 * 26;
    assertThat(ranked.shape())
        .isEqualTo(new Shape(BigInteger.valueOf(half * 10 * half), "aaa.a0@aaaa.aaa", "org"));
    assertThat(ranked.rank())
        .isEqualTo((Long.parseLong("030g", 26) * 10 + 7) * half + Long.parseLong("c08b", 26));
  }
}
