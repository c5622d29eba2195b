package io.formlock.cli;

import io.formlock.Formlock;
import io.formlock.keys.Keyring;
import io.formlock.operations.check.Check;
import io.formlock.operations.check.Finding;
import io.formlock.operations.check.Finding.Severity;
import io.formlock.operations.migrate.Step;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code formlock check}. */
@Command(
    name = "check",
    description = {
      "Hold the policy against a database, before or after a migration. It changes nothing.",
      "Errors give exit code 5. Warnings alone give 0, or 7 with --strict."
    },
    footer = {
      "  formlock check --url jdbc:postgresql://localhost/shop --user shop",
      "  formlock check --url jdbc:h2:./shop --depth catalog --strict --json"
    })
final class CheckCommand extends Subcommand {
  @Mixin private PolicyOption policy = new PolicyOption();
  @Mixin private DatabaseOption database = new DatabaseOption();

  @Option(
      names = "--depth",
      paramLabel = "DEPTH",
      description = "How much to read: catalog, sample or values. Default: values, which is all.")
  private Check.Depth depth = Check.Depth.VALUES;

  @Option(names = "--strict", description = "Fail on warnings too.")
  private boolean strict;

  /** The result as JSON. */
  private record Report(
      int columns, int errors, int warnings, List<Finding> findings, List<Step> pending) {}

  @Override
  ExitCode run() throws SQLException {
    Check.Report report;
    try (Connection connection = database.connect(terminal());
        MigrationProgress progress = new MigrationProgress(terminal())) {
      report = Check.run(connection, keys(connection), depth, progress);
    }
    int errors = report.of(Severity.ERROR).size();
    int warnings = report.of(Severity.WARNING).size();
    StringJoiner text = new StringJoiner(System.lineSeparator());
    for (Finding finding : report.findings()) {
      String severity = finding.severity().name().toLowerCase(Locale.ROOT);
      text.add(
          TextTable.printable(severity + ": " + finding.subject() + " " + finding.problem() + "."));
      text.add("  " + TextTable.printable(finding.wayOut())).add("");
    }
    text.add(
        "Checked %s: %s, %s."
            .formatted(
                count(report.columns(), "column"),
                count(errors, "error"),
                count(warnings, "warning")));
    if (errors == 0 && !report.pending().isEmpty()) {
      text.add("'formlock migrate' would change " + count(report.pending().size(), "column") + ".");
    }
    report(
        new Report(report.columns(), errors, warnings, report.findings(), report.pending()),
        text.toString());
    if (errors > 0) {
      return ExitCode.DATA;
    }
    return strict && warnings > 0 ? ExitCode.WARNINGS : ExitCode.OK;
  }

  /** A draft can be checked before it has a keyring, as long as nothing is encrypted. */
  private Formlock keys(Connection connection) throws SQLException {
    if (!Files.notExists(policy.keyringFile()) || Check.needsKeys(connection)) {
      return policy.open();
    }
    terminal()
        .err()
        .println("formlock: there is no keyring yet; run 'formlock keys init' before migrating");
    return Formlock.of(policy.policy(), Keyring.generate());
  }
}
