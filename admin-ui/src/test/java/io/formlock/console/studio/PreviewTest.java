package io.formlock.console.studio;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.format.Format;
import io.formlock.regex.RegexException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreviewTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          format=us-ssn;last=4                  | 219-44-1001     | ...-..-1001
          format=email;keep=domain              | ada@example.org | ...@example.org
          format=ipv4;last=4                    | 192.0.2.17      | ..........
          format=text                           | 𠮷田 Ab          | .. ..
          format=phone;pass=N/A, none           | none            | none
          mode=regex;regex=[A-Z]{2}-\\d{6};first=1 | AB-123456    | A.-......
          mode=regex;regex=\\d{9};output=[a-z]+ | 123456789       | .........
          """)
  void marksWhatIsKept(String form, String value, String kept) {
    SampleEncryptor.Trial trial = Preview.of(design(form).with("values", value)).values().get(0);
    assertThat(trial.stored()).isNotEmpty();
    assertThat(
            trial.plain().stream()
                .map(run -> run.kept() ? run.text() : run.text().replaceAll(".", "."))
                .collect(joining()))
        .isEqualTo(kept);
  }

  @Test
  void everyBuiltInIsOfferedAndCanBeOpenedAgain() {
    assertThat(BuiltInChoice.ALL)
        .extracting(BuiltInChoice::name)
        .containsExactlyInAnyOrderElementsOf(Format.names());
    for (BuiltInChoice builtIn : BuiltInChoice.ALL) {
      String range = builtIn.name().equals("decimal") ? ";min=0;max=99999" : "";
      Format format = Format.of(design("first=1;format=" + builtIn.name() + range).options());
      Design reopened = Design.initial().showing(format.definition(), List.of());
      assertThat(Format.of(reopened.options())).isEqualTo(format);
      assertThat(Preview.of(reopened).plot().bars()).isNotEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"\\d{6}, false", "\\d{5}, true", "'\\d{1,9}', false", "'[ab]*a[ab]{30}', false"})
  void barsUnderAMillionEndBelowTheLine(String pattern, boolean weak) {
    StrengthPlot plot = Preview.of(design("mode=regex;regex=" + pattern)).plot();
    assertThat(plot.weak()).isEqualTo(weak);
    assertThat(plot.bars()).allMatch(bar -> bar.y() > plot.million() == weak);
  }

  @Test
  void aPastedColumnGivesWhatACleanOneDoes() {
    Design examples = design("mode=examples");
    assertThat(
            examples
                .with("examples", "\uFEFFAB-123456 \r\n\r\nKT-902114\t\r\n")
                .settled()
                .options())
        .isEqualTo(examples.with("examples", "AB-123456\nKT-902114").settled().options())
        .containsKey("regex");
  }

  @ParameterizedTest
  @CsvSource({"a{2}[z-a], a{2}[, z", "😀(b)\\1, 😀(b), \\", "'(.{1,999}){1,999}', '(.{1,999})', {"})
  void aFaultIsMarkedAtItsCharacter(String pattern, String before, String marked) {
    assertThatThrownBy(() -> Preview.of(design("mode=regex;regex=" + pattern)))
        .isInstanceOfSatisfying(
            RegexException.class,
            e ->
                assertThat(FormatError.of(e))
                    .extracting(FormatError::before, FormatError::marked)
                    .containsExactly(before, marked));
  }

  private static Design design(String form) {
    return new Design(
        Stream.of(form.split(";"))
            .map(input -> input.split("=", 2))
            .collect(Collectors.toMap(input -> input[0], input -> input[1])));
  }
}
