package io.formlock.operations.survey;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.ledger.ColumnState;
import io.formlock.jdbc.ledger.Ledger;
import io.formlock.jdbc.ledger.LedgerEntry;
import io.formlock.jdbc.ledger.LedgerTable;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ColumnClaims;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds every column that a policy or one of a database's ledgers names. */
public final class Survey implements ColumnClaims {
  /** An entry whose table or column is no longer there. */
  public record Orphan(String schema, LedgerEntry entry) {
    @Override
    public String toString() {
      return schema + "." + entry.table() + "." + entry.column();
    }
  }

  public final List<SurveyedColumn> columns = new ArrayList<>();
  public final List<Orphan> orphans = new ArrayList<>();

  /** The policy's columns that a table of their name lacks, each with such a table. */
  public final Map<ColumnName, RelationName> lacking = new LinkedHashMap<>();

  /** The policy's columns that have no table. */
  public final Set<ColumnName> withoutTable = new LinkedHashSet<>();

  public final List<RelationName> allTables;

  private final Inspector inspector;
  private final Formlock formlock;
  private final List<ColumnName> listed;
  private final Map<String, List<ColumnName>> byTable =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Ledger> ledgers = new HashMap<>();

  public Survey(Inspector inspector, Formlock formlock) throws SQLException {
    this.inspector = inspector;
    this.formlock = formlock;
    this.listed =
        formlock.policy().fields().stream().flatMap(field -> field.columns().stream()).toList();
    this.allTables = tables();
    withoutTable.addAll(listed);
    listed.forEach(name -> byTable.computeIfAbsent(name.table(), t -> new ArrayList<>()).add(name));
    Set<RelationName> named = new LinkedHashSet<>();
    for (RelationName table : allTables) {
      if (!listedIn(table).isEmpty()) {
        named.add(table);
      } else if (table.name().equalsIgnoreCase(LedgerTable.NAME)) {
        for (LedgerEntry entry : ledger(table.schema()).entries()) {
          named.add(new RelationName(table.schema(), entry.table()));
        }
      }
    }
    for (RelationName name : named) {
      visit(name);
    }
  }

  /** Those that the database lists, which may leave out other schemas that the policy names. */
  private List<RelationName> tables() throws SQLException {
    Set<RelationName> tables = new LinkedHashSet<>(inspector.tables());
    for (ColumnName name : listed) {
      if (name.schema() != null
          && !tables.contains(new RelationName(name.schema(), name.table()))) {
        for (String table : List.of(name.table(), LedgerTable.NAME)) {
          inspector
              .describe(new RelationName(name.schema(), table))
              .filter(found -> !found.isView())
              .ifPresent(found -> tables.add(found.name()));
        }
      }
    }
    return List.copyOf(tables);
  }

  public Ledger ledger(String schema) throws SQLException {
    Ledger ledger = ledgers.get(schema);
    if (ledger == null) {
      LedgerTable table = new LedgerTable(inspector, schema);
      ledger = table.read();
      if (ledger.access() == Ledger.Access.FORBIDDEN) {
        throw Errors.refused("this user may not read " + table.name(), "Connect as its owner.");
      }
      ledgers.put(schema, ledger);
    }
    return ledger;
  }

  private void visit(RelationName name) throws SQLException {
    Ledger ledger = ledger(name.schema());
    List<LedgerEntry> unmatched = new ArrayList<>(ledger.entries(name.name()));
    Optional<Relation> found = inspector.describe(name).filter(table -> !table.isView());
    if (found.isPresent()) {
      Relation table = found.get();
      for (Column column : table.columns()) {
        FieldDefinition wanted = fieldOf(name, column);
        Optional<LedgerEntry> entry = ledger.entry(name.name(), column.name());
        entry.ifPresent(unmatched::remove);
        if (entry.isPresent() || owner(table, column.name()).equals(found)) {
          ColumnState standing = ColumnState.of(formlock, ledger, table, column.name());
          columns.add(new SurveyedColumn(table, column, ledger, standing, wanted));
        }
      }
      noteMissing(table);
    }
    unmatched.forEach(entry -> orphans.add(new Orphan(name.schema(), entry)));
  }

  private @Nullable FieldDefinition fieldOf(RelationName table, Column column) {
    return formlock.policy().fieldOf(table.schema(), table.name(), column.name()).orElse(null);
  }

  @Override
  public boolean claims(RelationName table, String column) throws SQLException {
    return formlock.policy().fieldOf(table.schema(), table.name(), column).isPresent()
        || ledger(table.schema()).entry(table.name(), column).filter(e -> !e.isVoid()).isPresent();
  }

  @Override
  public Relation describe(RelationName table) throws SQLException {
    return inspector
        .describe(table)
        .orElseThrow(() -> Errors.retry(table + " has just been dropped or renamed."));
  }

  private List<ColumnName> listedIn(RelationName table) {
    return byTable.getOrDefault(table.name(), List.of()).stream()
        .filter(name -> name.matchesTable(table.schema(), table.name()))
        .toList();
  }

  private void noteMissing(Relation table) {
    for (ColumnName name : listedIn(table.name())) {
      withoutTable.remove(name);
      if (table.columns().stream().noneMatch(c -> c.name().equalsIgnoreCase(name.column()))) {
        lacking.putIfAbsent(name, table.name());
      }
    }
  }
}
