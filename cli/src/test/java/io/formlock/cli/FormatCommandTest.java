package io.formlock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.formlock.cli.Shell.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatCommandTest {
  private final Shell shell = new Shell();

  @Test
  void aPatternIsWeighedWithoutAPolicyOrKey() {
    Outcome outcome = shell.run("format", "[A-Z]+", "--max-length", "20");

    assertThat(outcome.code()).isZero();
    assertThat(outcome.out())
        .containsPattern("(?m)^1 +26 +4.7 +fair +lengths 1 to 5")
        .containsPattern("(?m)^20 +2.0e28 +94.0 +strong$")
        .containsPattern("(?m)^P-DD .* KB .* us +0 +20 +feasible$")
        .contains("VARCHAR(20)", "    max-length: 20", "Note: Lengths");
  }

  @Test
  void jsonHoldsEverything() {
    Outcome outcome = shell.run("format", "\\d{16}", "--to", "bytes", "--json");
    JsonObject advice = JsonParser.parseString(outcome.out()).getAsJsonObject();

    assertThat(advice.keySet()).contains("samples", "lengths", "warnings", "diagram");
    assertThat(advice.getAsJsonArray("schemes")).hasSize(10);
    assertThat(advice.getAsJsonObject("recommendation").get("options"))
        .hasToString("{\"regex\":\"\\\\d{16}\",\"output\":{\"bytes\":7}}");
  }

  @Test
  void anOutputThatIsTooSmallIsExplained() {
    assertThat(shell.run("format", "\\d{9}", "--to", "[A-Z]+", "--to-length", "6").out())
        .containsPattern("(?m)^T-DD .* no: the output format is too small")
        .contains("Recommended: P-DD");
  }

  @Test
  void samplesCannotControlTheTerminal() {
    assertThat(shell.run("format", "[\\e\\u202e\\x07]{30}").out())
        .contains("???")
        .doesNotContain("\033", "\u202e", "\7");
  }

  @Test
  void straySpacesDoNotChangeTheProposal() {
    Shell.Outcome spaced = shell.pipe("219-44-1001 \n  \n455-62-3003\t\n", "format", "--examples");
    assertThat(spaced.out()).contains("us-ssn");
    assertThat(spaced.err()).contains("spaces around the examples");
  }

  @Test
  void examplesGetProposalsAndAreNotRepeated() {
    Outcome outcome =
        shell.pipe("\uFEFF219-44-1001\r\n\r\nN/A\r\n455-62-3003\r\n", "format", "--examples");
    assertThat(outcome.out())
        .containsSubsequence("format: us-ssn", "- N/A", "regex:", "format: text")
        .doesNotContain("1001");
  }

  @ParameterizedTest
  @CsvSource({
    "format (a|b)\\1, 1, at character 6",
    "format \\d --to [a, 1, never closed",
    "format \\d+ --max-length 0, 1, lengths run from 1",
    "format --examples, 1, no example",
    "format, 2, either a REGEX or --examples",
    "format \\d --examples, 2, either a REGEX or --examples",
    "format --examples --to bytes, 2, takes no lengths",
    "format \\d --to-length 3, 2, needs --to"
  })
  void aMistakeIsOneLine(String line, int code, String message) {
    Outcome outcome = shell.run(line.split(" ", -1));
    assertThat(outcome.code()).isEqualTo(code);
    assertThat(outcome.err()).contains(message).hasLineCount(1);
  }
}
