package io.formlock.operations.scan;

import io.formlock.Formlock;
import io.formlock.FormlockException;
import io.formlock.format.Format;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.keys.Keyring;
import io.formlock.operations.check.Check;
import io.formlock.operations.check.Finding;
import io.formlock.operations.migrate.Progress;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import io.formlock.policy.Policy;
import io.formlock.policy.PolicyEditor;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Samples a database and drafts a policy for the columns that look sensitive. It only reads.
 *
 * <pre>{@code
 * Scan.Result result = Scan.run(connection, null, Scan.DEFAULT_ROWS, (table, done, total) -> {});
 * }</pre>
 */
public final class Scan {
  /** How many rows of each table are enough as a rule. */
  public static final int DEFAULT_ROWS = 1_000;

  /** The most rows that can be sampled from each table. */
  public static final int MOST_ROWS = 100_000;

  /** What Formlock and the schema migration tools keep for themselves. */
  private static final Pattern BOOKKEEPING =
      Pattern.compile("(?i)formlock_.*|flyway_schema_history|databasechangelog(lock)?");

  /** Hears of each table before it is read. An exception from it stops the scan. */
  @FunctionalInterface
  public interface Listener {
    /** Called on the scan's thread, with counts of tables. */
    void reached(String table, int done, int total);
  }

  /**
   * What a scan found.
   *
   * @param tables how many were scanned
   * @param draft the text of a policy with what was protected before, and the suggestions
   */
  public record Result(
      int tables, List<Suggestion> suggestions, List<Omission> omissions, String draft) {}

  private record Suspect(SampledColumn sampled, SensitivityEvidence suspicion) {}

  private final Inspector inspector;
  private final List<RelationName> all;
  private final TableSampler tables;
  private final LinkedColumns links;
  private final PolicyNames names;
  private final Map<ColumnName, FieldDefinition> encrypted;
  private final Policy base;
  private final Map<ColumnName, Suspect> suspects = new LinkedHashMap<>();
  private final Set<String> placed = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Suggestion> suggestions = new ArrayList<>();
  private final List<Omission> omissions = new ArrayList<>();

  /** The new fields by the names that a check gives their columns and tables. */
  private final Map<String, Set<Suggestion>> bySubject = new HashMap<>();

  private Scan(Connection connection, @Nullable Policy existing, int rows) throws SQLException {
    inspector = Inspector.of(connection);
    all = inspector.tables();
    tables = new TableSampler(inspector, rows);
    links = new LinkedColumns(inspector.foreignKeys());
    names = new PolicyNames(all);
    encrypted = ExistingProtection.encrypted(inspector, all);
    base = existing != null ? existing : ExistingProtection.policyOf(encrypted, names);
    base.fields().forEach(names::reserve);
    encrypted.values().forEach(names::reserve);
  }

  /**
   * Scans every table that the connection can see; on MariaDB, those of its current database.
   *
   * @param connection of the database's own driver, in auto-commit mode
   * @param existing the policy to add to, whose columns are left alone; null to start afresh
   * @param rows how many to sample from each table
   */
  public static Result run(
      Connection connection, @Nullable Policy existing, int rows, Listener listener)
      throws SQLException {
    if (rows < 1 || rows > MOST_ROWS) {
      throw new FormlockException("a sample has from 1 to " + MOST_ROWS + " rows");
    }
    return new Scan(connection, existing, rows).run(listener);
  }

  private Result run(Listener listener) throws SQLException {
    List<RelationName> scanned =
        all.stream().filter(name -> !BOOKKEEPING.matcher(name.name()).matches()).toList();
    for (int i = 0; i < scanned.size(); i++) {
      RelationName table = scanned.get(i);
      listener.reached(table.toString(), i, scanned.size());
      for (SampledColumn sampled :
          tables.sample(table, c -> !isProtected(LinkedColumns.nameOf(table, c.name())))) {
        SensitivityEvidence.of(sampled)
            .ifPresent(why -> suspects.put(nameOf(sampled), new Suspect(sampled, why)));
      }
    }
    for (Suspect suspect : suspects.values()) {
      if (!placed.contains(nameOf(suspect.sampled()).toString())) {
        suggest(suspect);
      }
    }
    withdrawWhatWouldFail();
    for (ColumnName column : encrypted.keySet()) {
      if (fieldOf(column).isEmpty()) {
        omissions.add(
            new Omission(
                names.shortest(column).toString(),
                "it is encrypted but not in the policy, so a migration would decrypt it. List it to keep it encrypted."));
      }
    }
    omissions.addAll(tables.unreadable);
    return new Result(
        scanned.size(),
        List.copyOf(suggestions),
        List.copyOf(omissions),
        PolicyDrafter.of(base, suggestions).text());
  }

  private static ColumnName nameOf(SampledColumn sampled) {
    return LinkedColumns.nameOf(sampled.table().name(), sampled.column().name());
  }

  private Optional<FieldDefinition> fieldOf(ColumnName column) {
    return base.fieldOf(column.schema(), column.table(), column.column());
  }

  private boolean isProtected(ColumnName column) {
    return encrypted.containsKey(column) || fieldOf(column).isPresent();
  }

  /** Gives one field to a column and those linked to it, or says why that cannot be. */
  private void suggest(Suspect suspect) throws SQLException {
    Set<ColumnName> group = links.group(nameOf(suspect.sampled()));
    List<SampledColumn> members = new ArrayList<>();
    for (ColumnName name : group) {
      Suspect known = suspects.get(name);
      Optional<SampledColumn> member =
          known != null ? Optional.of(known.sampled()) : tables.sample(name);
      member
          .filter(each -> !isProtected(nameOf(each)) && placed.add(nameOf(each).toString()))
          .ifPresent(members::add);
    }
    if (members.stream().anyMatch(member -> member.column().is(Column.Trait.IDENTITY))) {
      return; // a reference to a surrogate key, whatever its name suggests
    }
    // The field is named after the column that the others refer to.
    members.sort(Comparator.comparing(member -> !member.column().is(Column.Trait.UNIQUE)));
    FieldDefinition joined =
        group.stream().flatMap(name -> fieldOf(name).stream()).findFirst().orElse(null);
    List<ColumnName> columns = members.stream().map(each -> names.shortest(nameOf(each))).toList();
    FormatChooser fitting = new FormatChooser(members, inspector.session().dialect());
    String preferred = suspect.suspicion().format();
    FormatChooser.Choice choice =
        joined != null
            ? fitting.attempt(joined.format(), joined.pass())
            : fitting.choose(preferred);
    String reason = suspect.suspicion().reason();
    if (!choice.trouble().isEmpty()) {
      String why = reason + ", but " + choice.trouble();
      columns.forEach(column -> omissions.add(new Omission(column.toString(), why)));
      return;
    }
    if (!preferred.equals("text") && choice.format().equals(Format.named("text"))) {
      reason += ", though the format " + preferred + " does not take them all";
    }
    if (group.size() > 1) {
      reason += "; foreign keys link its columns";
    }
    String field = joined != null ? joined.name() : names.newField(columns.get(0));
    Suggestion suggestion =
        new Suggestion(field, choice.format().definition(), choice.pass(), columns, reason);
    suggestions.add(suggestion);
    if (joined == null) {
      for (SampledColumn member : members) {
        for (Object subject :
            List.of(member, member.table().name(), names.shortest(nameOf(member)))) {
          bySubject
              .computeIfAbsent(subject.toString(), key -> new LinkedHashSet<>())
              .add(suggestion);
        }
      }
    }
  }

  /** Checks the new fields, so that the draft holds none that a migration would refuse. */
  private void withdrawWhatWouldFail() throws SQLException {
    Set<Suggestion> fresh = new LinkedHashSet<>();
    bySubject.values().forEach(fresh::addAll);
    if (fresh.isEmpty()) {
      return;
    }
    Policy trial = PolicyDrafter.of(PolicyEditor.empty(PolicyDrafter.SOURCE).policy(), fresh);
    Check.Report report =
        Check.run(
            inspector.sql().connection(),
            Formlock.of(trial, Keyring.generate()),
            Check.Depth.SAMPLE,
            Progress.NONE);
    for (Finding error : report.of(Finding.Severity.ERROR)) {
      if (error.topic() == Finding.Topic.VALUES) {
        continue; // A few bad values make a column no less sensitive.
      }
      for (Suggestion suggestion : bySubject.getOrDefault(error.subject(), Set.of())) {
        if (suggestions.remove(suggestion)) {
          suggestion
              .columns()
              .forEach(
                  column ->
                      omissions.add(
                          new Omission(column.toString(), suggestion.reason() + ", but " + error)));
        }
      }
    }
  }
}
