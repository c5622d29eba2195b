package io.formlock.cli;

import io.formlock.FieldCipher;
import io.formlock.Formlock;
import io.formlock.io.IoErrors;
import io.formlock.operations.csv.CsvJob;
import io.formlock.operations.csv.Direction;
import io.formlock.policy.FieldDefinition;
import io.formlock.policy.NameSuggester;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** All of {@code encrypt} and {@code decrypt} but their names and direction. */
abstract class CipherCommand extends Subcommand {
  @Option(
      names = {"-f", "--field"},
      paramLabel = "NAME",
      description = "The field that the values belong to.")
  private @Nullable String field;

  @Parameters(
      paramLabel = "VALUE",
      description = "The values. Default: one to a line on standard input.")
  private List<String> values = new ArrayList<>();

  @Mixin private CsvFlags csv = new CsvFlags();
  @Mixin private OutputOption output = new OutputOption();
  @Mixin private PolicyOption policy = new PolicyOption();

  @Option(names = "--key", paramLabel = "N", description = "Use this data key, not the pinned one.")
  private @Nullable Integer key;

  @Option(
      names = "--identity",
      paramLabel = "ID",
      description = "Use this tenant's or device's keys.")
  private @Nullable String identity;

  private final Direction direction;

  CipherCommand(Direction direction) {
    this.direction = direction;
  }

  @Override
  final ExitCode run() {
    Path file = csv.file;
    if (file == null && field != null && !csv.namesColumns()) {
      return convertValues(field);
    }
    if (file == null || field != null || !values.isEmpty() || !csv.namesColumns()) {
      throw usage("give either --field with values, or --csv with --column or --table");
    }
    if (json && output.file == null) {
      throw usage("with --csv, --json needs --out");
    }
    return convertFile(file);
  }

  private ExitCode convertValues(String name) {
    if (policy.policy().fields().stream().noneMatch(each -> each.name().equals(name))) {
      // Not quoted: with the name left out, --field takes the first value instead.
      List<String> names = policy.policy().fields().stream().map(FieldDefinition::name).toList();
      throw usage("--field names no field of the policy; " + NameSuggester.hint(name, names));
    }
    if (values.stream().anyMatch(value -> value.indexOf('\uFFFD') >= 0)) {
      throw usage("a value has characters that this locale cannot read; give it on standard input");
    }
    ValueLines lines = new ValueLines(direction, cipher(open(), policy.policy().field(name)), json);
    try {
      output.write(
          terminal(),
          out ->
              values.isEmpty()
                  ? lines.write(terminal().lines().iterator(), "line", out)
                  : lines.write(values.iterator(), "value", out));
    } catch (UncheckedIOException e) {
      throw IoErrors.cannot("read standard input", Objects.requireNonNull(e.getCause()));
    }
    return ExitCode.OK;
  }

  private ExitCode convertFile(Path file) {
    Map<String, FieldDefinition> fields = csv.fields(policy.policy());
    Formlock formlock = open();
    Map<String, FieldCipher> ciphers = new LinkedHashMap<>();
    fields.forEach((column, definition) -> ciphers.put(column, cipher(formlock, definition)));
    CsvJob job = new CsvJob(direction, ciphers, csv.options());
    String verb = direction == Direction.ENCRYPT ? "Encrypt" : "Decrypt";
    boolean piped = file.toString().equals("-");
    CsvJob.Summary summary;
    try (InputStream in = piped ? terminal().in() : Files.newInputStream(file);
        ProgressBar bar =
            terminal().progress(verb + "ing", piped ? 0 : Files.size(file), "bytes")) {
      summary =
          output.write(
              terminal(),
              out -> {
                CsvJob.Summary done = job.run(bar.track(in), out);
                bar.close(); // Before standard output, which may be the same screen, is written.
                return done;
              });
    } catch (IOException e) {
      throw IoErrors.cannot("read " + file, e);
    } catch (UncheckedIOException e) {
      throw IoErrors.cannot("read " + file, Objects.requireNonNull(e.getCause()));
    }
    if (output.file == null) {
      return ExitCode.OK;
    }
    return report(
        summary,
        "%sed %s in %s into %s."
            .formatted(
                verb, count(summary.values(), "value"), count(summary.rows(), "row"), output.file));
  }

  private Formlock open() {
    return identity == null ? policy.open() : policy.open().forIdentity(identity);
  }

  private FieldCipher cipher(Formlock formlock, FieldDefinition definition) {
    return formlock.cipher(key == null ? definition : definition.withKeyVersion(key));
  }
}
