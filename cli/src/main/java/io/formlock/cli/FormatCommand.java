package io.formlock.cli;

import io.formlock.assistant.Advice;
import io.formlock.assistant.Assistant;
import io.formlock.assistant.Proposal;
import io.formlock.assistant.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code formlock format}. */
@Command(
    name = "format",
    description =
        "Weigh a regex as a format, or propose a format for example values. Needs no key.",
    footer = {
      "  formlock format '[A-Z]{2}\\d{7}'",
      "  formlock format '\\d{16}' --to bytes",
      "  formlock format '\\d{3}-\\d{2}-\\d{4}' --to '[A-Z]{3}-\\d{2}-\\d{4}'",
      "  formlock format --examples < values.txt"
    })
final class FormatCommand extends Subcommand {
  private static final int MAX_EXAMPLES = 10_000;

  @Parameters(paramLabel = "REGEX", arity = "0..1", description = "The pattern of the plaintext.")
  private @Nullable String pattern;

  @Option(names = "--min-length", paramLabel = "N", description = "The shortest plaintext.")
  private int minLength = 1;

  @Option(
      names = "--max-length",
      paramLabel = "N",
      description = "The longest plaintext (default: the pattern's own bound, or 255).")
  private @Nullable Integer maxLength;

  @Option(
      names = "--to",
      paramLabel = "REGEX",
      description = "A pattern for the ciphertext, or the word bytes.")
  private @Nullable String to;

  @Option(
      names = "--to-length",
      paramLabel = "N",
      description =
          "The ciphertext's length (default: the pattern's own, or the least that will do).")
  private @Nullable Integer toLength;

  @Option(
      names = "--examples",
      description =
          "Propose formats for the values on standard input, one a line (the first 10,000).")
  private boolean examples;

  @Override
  ExitCode run() {
    if (examples == (pattern != null)) {
      throw usage("give either a REGEX or --examples");
    }
    if (to == null && toLength != null) {
      throw usage("--to-length needs --to");
    }
    if (pattern == null) {
      return propose();
    }
    Shape output = to == null ? null : to.equals("bytes") ? Shape.bytes() : Shape.text(to);
    if (output != null && toLength != null) {
      output = output.lengths(toLength, toLength);
    }
    Advice advice = Assistant.advise(Shape.text(pattern).lengths(minLength, maxLength), output);
    return report(advice, AdviceText.of(advice));
  }

  private ExitCode propose() {
    if (to != null || maxLength != null || minLength != 1) {
      throw usage("--examples takes no lengths and no --to");
    }
    List<String> lines = terminal().lines().limit(MAX_EXAMPLES).toList();
    List<Proposal> proposals = Proposal.from(lines.stream().map(String::strip).toList());
    if (lines.stream().anyMatch(line -> !line.isBlank() && !line.equals(line.strip()))) {
      terminal().err().println("formlock: spaces around the examples were left out");
    }
    return report(proposals, AdviceText.of(proposals));
  }
}
