package io.formlock.cli;

import io.formlock.Formlock;
import io.formlock.operations.migrate.BadValues;
import io.formlock.operations.migrate.Migration;
import io.formlock.operations.migrate.MigrationOptions;
import io.formlock.operations.migrate.Obstacle;
import io.formlock.operations.migrate.Step;
import io.formlock.policy.ColumnName;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code formlock migrate}. */
@Command(
    name = "migrate",
    description = {
      "Encrypt, re-encrypt or decrypt columns in place, until they are as the policy says.",
      "It shows its plan and asks first. If it is interrupted nothing is lost: run it again."
    },
    footer = {
      "  formlock migrate --url jdbc:postgresql://localhost/shop --user shop --dry-run",
      "  formlock migrate --url jdbc:mariadb://localhost/shop --user root --yes",
      "  formlock migrate --url jdbc:h2:./shop --encrypted customers.tax_id"
    })
final class MigrateCommand extends Subcommand {
  @Mixin private PolicyOption policy = new PolicyOption();
  @Mixin private DatabaseOption database = new DatabaseOption();

  @Option(names = "--dry-run", description = "Show the plan and any bad values; change nothing.")
  private boolean dryRun;

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask.")
  private boolean yes;

  @Option(
      names = "--encrypted",
      paramLabel = "TABLE.COLUMN",
      description = "A column with no entry that already holds ciphertext, as after a rename.")
  private List<String> encrypted = new ArrayList<>();

  @Option(
      names = "--plaintext",
      paramLabel = "TABLE.COLUMN",
      description = "A column that holds plaintext, where the ledger leaves that in doubt.")
  private List<String> plaintext = new ArrayList<>();

  @Option(
      names = "--wait",
      paramLabel = "SECONDS",
      description = "How long to wait for an open transaction or another migration. Default: 60.")
  private long waitSeconds = MigrationOptions.DEFAULT.patience().toSeconds();

  /** The result as JSON. */
  private record Report(
      boolean applied,
      long rows,
      List<Step> steps,
      List<Obstacle> obstacles,
      List<BadValues> badValues,
      List<String> warnings) {}

  @Override
  ExitCode run() throws SQLException {
    if (waitSeconds < 1) {
      throw usage("--wait takes a number of seconds from 1 up");
    }
    MigrationOptions options =
        new MigrationOptions(
            plaintext.stream().map(ColumnName::parse).toList(),
            encrypted.stream().map(ColumnName::parse).toList(),
            Duration.ofSeconds(waitSeconds));
    Formlock formlock = policy.open();
    try (Connection connection = database.connect(terminal())) {
      return migrate(Migration.plan(connection, formlock, options));
    }
  }

  private ExitCode migrate(Migration migration) throws SQLException {
    List<String> warnings =
        migration.awaitedColumns().stream()
            .map(column -> column + " is in the policy, but there is no such table yet.")
            .toList();
    warnings.forEach(this::complain);
    showPlan(migration);
    List<BadValues> bad;
    try (MigrationProgress progress = new MigrationProgress(terminal())) {
      bad = migration.checkValues(progress);
    }
    List<Obstacle> obstacles = migration.obstacles();
    Report planned = new Report(false, 0, migration.steps(), obstacles, bad, warnings);
    if (!obstacles.isEmpty() || !bad.isEmpty()) {
      obstacles.forEach(obstacle -> complain(obstacle.toString()));
      bad.forEach(this::complain);
      report(planned, "Nothing was changed.");
      return ExitCode.DATA;
    } else if (migration.steps().isEmpty()) {
      return report(planned, "Nothing to do: every column is as the policy says.");
    } else if (dryRun) {
      return report(planned, "Every value can be converted. Nothing was changed.");
    } else if (!yes && !confirmed()) {
      report(planned, "Nothing was changed.");
      return ExitCode.FAILED;
    }
    Migration.Result result;
    try (MigrationProgress progress = new MigrationProgress(terminal())) {
      result = migration.run(progress);
    }
    return report(
        new Report(true, result.rows(), result.steps(), obstacles, bad, warnings), summary(result));
  }

  private void showPlan(Migration migration) {
    TextTable table = new TextTable("Column", "Field", "Action", "");
    for (Step step : migration.steps()) {
      table.row(
          step.column(),
          step.field(),
          step.action().name().toLowerCase(Locale.ROOT),
          step.detail());
    }
    // Whoever is asked must see the plan, even if the output is for a program.
    if (!migration.steps().isEmpty() && !(json && (yes || dryRun))) {
      (json ? terminal().err() : terminal().out()).printf("%s%n%n", table);
    }
  }

  private boolean confirmed() {
    return terminal()
        .ask("Applications cannot use these tables while this runs. Go ahead? [y/N]")
        .orElseThrow(() -> usage("nobody is there to ask; give --yes to go ahead, or --dry-run"))
        .strip()
        .matches("(?i)y|yes");
  }

  private void complain(String line) {
    terminal().err().println("formlock: " + TextTable.printable(line));
  }

  private void complain(BadValues bad) {
    complain(
        "%s has %s that cannot be converted%s"
            .formatted(
                bad.column(),
                count(bad.count(), "value"),
                bad.rows().isEmpty() ? "" : ", as at " + String.join("; ", bad.rows())));
    bad.reasons().forEach(reason -> complain("  " + reason));
    if (!bad.placeholders().isEmpty()) {
      complain(
          "  to keep the placeholders among them as they are, add to field '%s': pass: %s"
              .formatted(bad.field(), gson().toJson(bad.placeholders())));
    }
  }

  private static String summary(Migration.Result result) {
    String done =
        "Migrated %s in %s."
            .formatted(count(result.steps().size(), "column"), count(result.rows(), "row"));
    boolean encrypts = result.steps().stream().anyMatch(s -> s.action() == Step.Action.ENCRYPT);
    return encrypts && result.rows() > 0
        ? done + " Earlier backups, logs and dead rows still hold plaintext: see docs/migration.md."
        : done;
  }
}
