package io.formlock.operations.migrate;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.ledger.ColumnState;
import io.formlock.jdbc.ledger.Fit;
import io.formlock.jdbc.ledger.LedgerEntry;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ForeignKey;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.operations.backend.Backend;
import io.formlock.operations.backend.RowReplacer;
import io.formlock.operations.survey.Survey;
import io.formlock.operations.survey.SurveyedColumn;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Decides what has to be done to each column, and finds what stands in the way. Changes nothing.
 */
final class MigrationPlanner {
  final List<Change> changes = new ArrayList<>();
  final Set<Obstacle> obstacles = new LinkedHashSet<>();
  final List<ColumnName> awaited = new ArrayList<>();

  private final Inspector inspector;
  private final Formlock formlock;
  private final MigrationOptions options;
  private final Survey survey;

  MigrationPlanner(Inspector inspector, Formlock formlock, MigrationOptions options)
      throws SQLException {
    this.inspector = inspector;
    this.formlock = formlock;
    this.options = options;
    this.survey = new Survey(inspector, formlock);
    for (SurveyedColumn site : survey.columns) {
      decide(site);
    }
    checkOptions();
    checkMissing();
    RowReplacer replacer = Backend.of(inspector.session()).rowReplacer(inspector);
    List<ForeignKey> keys = changes.isEmpty() ? List.of() : inspector.foreignKeys();
    for (Map.Entry<Relation, List<Change>> table : Change.byTable(changes).entrySet()) {
      for (Change change : table.getValue()) {
        checkFit(change, keys);
        checkForeignKeys(change, keys);
        checkDescendants(change.site());
      }
      if (inspector.hidesRows(table.getKey())) {
        block(
            table.getKey().name(),
            "has row security, which could hide rows from the migration",
            "Connect as a user to whom it does not apply.");
      }
      List<Column> columns = table.getValue().stream().map(each -> each.site().column()).toList();
      replacer.findObstacles(table.getKey(), columns, this::block);
    }
  }

  private void block(Object subject, String problem, String wayOut) {
    obstacles.add(new Obstacle(subject.toString(), problem, wayOut));
  }

  /** An entry outranks the options, so that a command can be run again just as it was. */
  private void decide(SurveyedColumn site) throws SQLException {
    if (!site.hasBindingEntry()) {
      decideUnrecorded(site);
      return;
    }
    ColumnState standing = site.standing();
    switch (standing) {
      case CURRENT -> {}
      case MIGRATING, CHANGED, DROPPED ->
          changes.add(
              new Change(site, site.entry().flatMap(LedgerEntry::field).orElse(null), null));
      default -> {
        // An unlisted column under another keyring belongs to another application.
        if (standing != ColumnState.OTHER_KEYRING || site.wanted() != null) {
          block(site, standing.problem(), standing.wayOut());
        }
      }
    }
  }

  /** Values without an entry are plaintext, unless there is a sign that they once had one. */
  private void decideUnrecorded(SurveyedColumn site) throws SQLException {
    FieldDefinition wanted = site.wanted();
    Survey.Orphan orphan = site.entry().isPresent() ? null : earlierName(site);
    LedgerEntry earlier = orphan != null ? orphan.entry() : site.entry().orElse(null);
    if (site.isAmong(options.encrypted())) {
      ColumnState trust =
          earlier == null ? ColumnState.CURRENT : ColumnState.ofSignature(formlock, earlier);
      if (trust != ColumnState.CURRENT) {
        block(site, trust.problem(), trust.wayOut());
      } else {
        changes.add(
            new Change(site, earlier == null ? wanted : earlier.field().orElse(null), orphan));
      }
    } else if (wanted == null) {
      return; // a new, unprotected table with the name of one that was protected
    } else if (earlier == null
        || site.isAmong(options.plaintext())
        || site.contents(inspector).isEmpty()) {
      changes.add(new Change(site, null, null));
    } else {
      block(
          site,
          orphan == null
              ? ColumnState.RECREATED.problem()
              : "has no entry in the ledger, but may be the encrypted "
                  + orphan
                  + " under a new name",
          "Say which it holds: run again with --plaintext %1$s or --encrypted %1$s."
              .formatted(new ColumnName(null, site.table().name().name(), site.column().name())));
    }
  }

  /** An entry of the same field whose own column has vanished, the likeliest first. */
  private Survey.@Nullable Orphan earlierName(SurveyedColumn site) {
    FieldDefinition wanted = site.wanted();
    Survey.Orphan best = null;
    for (Survey.Orphan orphan : survey.orphans) {
      LedgerEntry entry = orphan.entry();
      if (wanted == null
          || entry.isVoid()
          || ColumnState.ofSignature(formlock, entry) != ColumnState.CURRENT) {
        continue;
      }
      boolean sameField = entry.field().filter(f -> f.label().equals(wanted.label())).isPresent();
      boolean sameTable = entry.table().equals(site.table().name().name());
      boolean sameColumn = entry.column().equals(site.column().name());
      if (sameField && (best == null || sameTable || sameColumn)) {
        best = orphan;
      } else if (best == null && (sameTable || sameColumn) && entry.field().isPresent()) {
        best = orphan;
      }
    }
    return best;
  }

  private void checkOptions() {
    for (List<ColumnName> names : List.of(options.plaintext(), options.encrypted())) {
      for (ColumnName name : names) {
        if (survey.columns.stream().noneMatch(site -> site.isAmong(List.of(name)))) {
          block(name, "is not a column that the policy or the ledger names", "Correct its name.");
        }
      }
    }
    for (SurveyedColumn site : survey.columns) {
      if (site.isAmong(options.plaintext()) && site.isAmong(options.encrypted())) {
        block(site, "is said to be both plaintext and encrypted", "Give only one of the two.");
      }
    }
  }

  /** A misspelt name would leave its column in plaintext or, worse, decrypt it. */
  private void checkMissing() throws SQLException {
    survey.lacking.forEach(
        (name, table) ->
            block(
                name,
                "is in the policy, but " + table + " has no such column",
                "Correct the policy, where a name stands for every table so called, in any letter case."));
    if (survey.withoutTable.isEmpty()) {
      return;
    }
    boolean blocksAll =
        survey.columns.isEmpty() || changes.stream().anyMatch(change -> change.to() == null);
    Set<String> unlisted = blocksAll ? Set.of() : unlistedColumnNames();
    for (ColumnName name : survey.withoutTable) {
      if (blocksAll || unlisted.contains(name.column())) {
        block(
            name, "is in the policy, but there is no such table", "Correct the policy or the URL.");
      } else {
        awaited.add(name);
      }
    }
  }

  private Set<String> unlistedColumnNames() throws SQLException {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (RelationName table : survey.allTables) {
      Optional<Relation> found = inspector.describe(table).filter(t -> t.ancestors().isEmpty());
      for (Column column : found.map(Relation::columns).orElse(List.of())) {
        if (wanted(table, column.name()) == null) {
          names.add(column.name());
        }
      }
    }
    return names;
  }

  private @Nullable FieldDefinition wanted(RelationName table, String column) {
    return formlock.policy().fieldOf(table.schema(), table.name(), column).orElse(null);
  }

  private void checkFit(Change change, List<ForeignKey> keys) {
    SurveyedColumn site = change.site();
    FieldDefinition to = change.to();
    if (to != null) {
      Column column = site.column();
      boolean key =
          column.is(Column.Trait.UNIQUE)
              || keys.stream().anyMatch(each -> is(site, each.parent(), each.parentColumn()));
      Fit.misfit(column, to)
          .or(() -> key ? Fit.keyMisfit(column, to) : Optional.empty())
          .ifPresent(misfit -> block(site, misfit.problem(), misfit.wayOut()));
    }
  }

  private static boolean is(SurveyedColumn site, RelationName table, String column) {
    return site.column().name().equalsIgnoreCase(column)
        && (site.table().name().equals(table) || site.table().descendants().contains(table));
  }

  /** Both ends of a foreign key must come out alike, or its rows would no longer match. */
  private void checkForeignKeys(Change change, List<ForeignKey> keys) {
    SurveyedColumn site = change.site();
    for (ForeignKey key : keys) {
      boolean isChild = is(site, key.child(), key.childColumn());
      if (isChild || is(site, key.parent(), key.parentColumn())) {
        RelationName table = isChild ? key.parent() : key.child();
        String column = isChild ? key.parentColumn() : key.childColumn();
        FieldDefinition other =
            survey.columns.stream()
                .filter(each -> is(each, table, column))
                .findFirst()
                .map(SurveyedColumn::wanted)
                .orElse(null);
        if (!Change.definition(other).equals(Change.definition(change.to()))) {
          block(
              key.child() + "." + key.childColumn(),
              "refers to %s.%s, but the policy does not put the two in one field"
                  .formatted(key.parent(), key.parentColumn()),
              "List both columns under the same field, or neither.");
        }
      }
    }
  }

  /** Rewriting a parent rewrites its children, which must not be under entries of their own. */
  private void checkDescendants(SurveyedColumn site) {
    for (SurveyedColumn other : survey.columns) {
      if (site.table().descendants().contains(other.table().name())
          && other.column().name().equals(site.column().name())) {
        block(
            other,
            "has an entry of its own, and is also part of " + site,
            "Take both out of the policy and migrate; then list only the parent and migrate again.");
      }
    }
  }
}
