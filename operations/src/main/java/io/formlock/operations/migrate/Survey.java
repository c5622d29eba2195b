package io.formlock.operations.migrate;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.ledger.Ledger;
import io.formlock.jdbc.ledger.LedgerEntry;
import io.formlock.jdbc.ledger.LedgerTable;
import io.formlock.jdbc.ledger.Standing;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Product;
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
final class Survey {
  /** An entry whose table or column is no longer there. */
  record Orphan(String schema, LedgerEntry entry) {
    @Override
    public String toString() {
      return schema + "." + entry.table() + "." + entry.column();
    }
  }

  final List<Site> sites = new ArrayList<>();
  final List<Orphan> orphans = new ArrayList<>();

  /** The policy's columns that a table of their name lacks, each with such a table. */
  final Map<ColumnName, RelationName> lacking = new LinkedHashMap<>();

  /** The policy's columns that have no table. */
  final Set<ColumnName> withoutTable = new LinkedHashSet<>();

  final List<RelationName> allTables;

  private final Inspector inspector;
  private final Formlock formlock;
  private final List<ColumnName> listed;
  private final Map<String, List<ColumnName>> byTable =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Ledger> ledgers = new HashMap<>();

  Survey(Inspector inspector, Formlock formlock) throws SQLException {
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

  /** On MariaDB: those of the current database, and of any other that the policy names. */
  private List<RelationName> tables() throws SQLException {
    Set<RelationName> tables = new LinkedHashSet<>(inspector.tables());
    for (ColumnName name : listed) {
      if (name.schema() != null && inspector.product() == Product.MYSQL) {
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

  Ledger ledger(String schema) throws SQLException {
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
        if (entry.isPresent() || (wanted != null && !isInherited(table, column))) {
          Standing standing = Standing.of(formlock, ledger, table, column.name());
          sites.add(new Site(table, column, ledger, standing, wanted));
        }
      }
      noteMissing(table);
    }
    unmatched.forEach(entry -> orphans.add(new Orphan(name.schema(), entry)));
  }

  private @Nullable FieldDefinition fieldOf(RelationName table, Column column) {
    return formlock.policy().fieldOf(table.schema(), table.name(), column.name()).orElse(null);
  }

  /** A partition's or child's column goes with the topmost table that has it protected. */
  private boolean isInherited(Relation table, Column column) throws SQLException {
    for (RelationName ancestor : table.ancestors()) {
      if (fieldOf(ancestor, column) != null
          || ledger(ancestor.schema()).entry(ancestor.name(), column.name()).isPresent()) {
        return true;
      }
    }
    return false;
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
