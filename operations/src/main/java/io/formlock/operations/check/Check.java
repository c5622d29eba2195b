package io.formlock.operations.check;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.ledger.Fit;
import io.formlock.jdbc.ledger.LedgerTable;
import io.formlock.jdbc.value.ColumnCodec;
import io.formlock.operations.check.Finding.Severity;
import io.formlock.operations.check.Finding.Topic;
import io.formlock.operations.migrate.BadValues;
import io.formlock.operations.migrate.Migration;
import io.formlock.operations.migrate.Obstacle;
import io.formlock.operations.migrate.Progress;
import io.formlock.operations.migrate.Step;
import io.formlock.operations.migrate.ValueScan;
import io.formlock.operations.survey.Survey;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Holds a policy against a database, before a migration or after it. It only reads.
 *
 * <pre>{@code
 * Check.Report report = Check.run(connection, formlock, Check.Depth.VALUES, Progress.NONE);
 * }</pre>
 */
public final class Check {
  /** How much of the data is read. */
  public enum Depth {
    /** No values. */
    CATALOG,
    /** A few hundred of each column, to try its format and its checks and to judge weak domains. */
    SAMPLE,
    /** All of them too, to find those outside their format. */
    VALUES
  }

  /**
   * What a check found.
   *
   * @param columns how many of the policy's columns the database has
   * @param pending what a migration would do
   * @param findings errors first
   */
  public record Report(int columns, List<Step> pending, List<Finding> findings) {
    /** The findings of one severity. */
    public List<Finding> of(Severity severity) {
      return findings.stream().filter(finding -> finding.severity() == severity).toList();
    }
  }

  private final Inspector inspector;
  private final Formlock formlock;
  private final Migration migration;
  private final Map<String, CheckedColumn> targets = new LinkedHashMap<>();
  private final List<Finding> findings = new ArrayList<>();

  private Check(Connection connection, Formlock formlock) throws SQLException {
    this.migration = Migration.plan(connection, formlock);
    this.inspector = Inspector.of(connection);
    this.formlock = formlock;
    CheckedColumn.of(new Survey(inspector, formlock))
        .forEach(each -> targets.put(each.toString(), each));
  }

  /**
   * Checks a policy. One that has no keyring yet can be given {@code Keyring.generate()}.
   *
   * @param connection of the database's own driver, in auto-commit mode
   * @param progress hears of the rows that {@link Depth#VALUES} reads
   */
  public static Report run(Connection connection, Formlock formlock, Depth depth, Progress progress)
      throws SQLException {
    return new Check(connection, formlock).run(depth, progress);
  }

  /** Whether a database has a ledger, which only its own keyring can check. */
  public static boolean needsKeys(Connection connection) throws SQLException {
    return Inspector.of(connection).tables().stream()
        .anyMatch(table -> table.name().equalsIgnoreCase(LedgerTable.NAME));
  }

  private Report run(Depth depth, Progress progress) throws SQLException {
    notePlan();
    Set<String> blocked = new HashSet<>();
    migration.obstacles().forEach(obstacle -> blocked.add(obstacle.subject()));
    Set<String> pending = migration.steps().stream().map(Step::column).collect(Collectors.toSet());
    Set<String> schemas = new LinkedHashSet<>();
    targets.values().forEach(target -> schemas.add(target.table().name().schema()));
    CodeRules code = new CodeRules(inspector, schemas);
    for (CheckedColumn target : targets.values()) {
      boolean readable = !blocked.contains(target.toString());
      boolean settled = readable && !pending.contains(target.toString());
      if (settled) {
        // The column may have been altered since it was encrypted.
        Optional<Fit.Misfit> misfit = Fit.misfit(target.column(), target.field());
        misfit.ifPresent(m -> findings.add(target.error(Topic.SCHEMA, m.problem(), m.wayOut())));
        readable = misfit.isEmpty();
      }
      SampleTrial trial =
          readable && depth != Depth.CATALOG
              ? SampleTrial.of(inspector, formlock, target)
              : SampleTrial.NONE;
      List<String> sample = trial.plaintext();
      if (depth == Depth.SAMPLE && trial.bad() > 0) {
        findings.add(
            target.error(
                Topic.VALUES,
                "has values outside its format: %s of %s sampled"
                    .formatted(trial.bad(), trial.size()),
                "Check all the values to locate them, or change the field's format."));
      }
      if (readable) {
        findings.addAll(ColumnRules.apply(target));
        WeakDomains.find(target, sample).ifPresent(findings::add);
      }
      ColumnCodec codec = target.codec(formlock, target.field(), inspector.session().dialect());
      findings.addAll(code.apply(target, codec, sample));
      if (readable && settled && depth == Depth.VALUES) {
        FieldDefinition field = target.field();
        ValueScan.of(inspector, formlock, target.table(), target.column(), field, field, progress)
            .ifPresent(this::noteValues);
      }
    }
    if (depth == Depth.VALUES) {
      migration.checkValues(progress).forEach(this::noteValues);
    }
    findings.sort(Comparator.comparing(Finding::severity).thenComparing(Finding::subject));
    return new Report(targets.size(), migration.steps(), List.copyOf(findings));
  }

  private void notePlan() {
    for (Obstacle obstacle : migration.obstacles()) {
      note(Severity.ERROR, obstacle.subject(), obstacle.problem(), obstacle.wayOut());
    }
    for (ColumnName column : migration.awaitedColumns()) {
      note(
          Severity.WARNING,
          column.toString(),
          "is in the policy, but there is no such table yet",
          "Correct the name, or create it.");
    }
    for (Step step : migration.steps()) {
      if (step.action() == Step.Action.DECRYPT) {
        note(
            Severity.WARNING,
            step.column(),
            "is encrypted but not in the policy, so a migration would decrypt it",
            "List it in the policy to keep it encrypted.");
      }
    }
  }

  private void note(Severity severity, String subject, String problem, String wayOut) {
    CheckedColumn target = targets.get(subject);
    String field =
        target != null
            ? target.field().name()
            : formlock.policy().fields().stream()
                .filter(
                    each ->
                        each.columns().stream().map(ColumnName::toString).anyMatch(subject::equals))
                .map(FieldDefinition::name)
                .findFirst()
                .orElse("");
    findings.add(new Finding(severity, Topic.SCHEMA, subject, field, problem, wayOut, null));
  }

  private void noteValues(BadValues bad) {
    String problem =
        String.format(
            Locale.ROOT,
            "has %,d bad %s%s: %s",
            bad.count(),
            bad.count() == 1 ? "value" : "values",
            bad.rows().isEmpty() ? "" : ", as at " + String.join("; ", bad.rows()),
            String.join("; ", bad.reasons()));
    String wayOut =
        bad.placeholders().isEmpty()
            ? "Correct the rows, or change the field's format or the column."
            : "Correct the rows. To keep the placeholders among them, give the field pass: ['%s']."
                .formatted(String.join("', '", bad.placeholders()));
    findings.add(
        new Finding(Severity.ERROR, Topic.VALUES, bad.column(), bad.field(), problem, wayOut, bad));
  }
}
