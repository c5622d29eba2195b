package io.formlock.operations.check;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.ledger.Ledger;
import io.formlock.jdbc.ledger.LedgerEntry;
import io.formlock.jdbc.ledger.LedgerTable;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.value.ColumnCodec;
import io.formlock.operations.check.Finding.Severity;
import io.formlock.operations.check.Finding.Topic;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import io.formlock.policy.Policy;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A column that the policy lists and the database has.
 *
 * @param storedAs the definition under which it is encrypted now; null for plaintext
 */
record Target(
    Relation table, Column column, FieldDefinition field, @Nullable FieldDefinition storedAs) {

  /** The policy's columns. A partition's or child's goes with its parent's. */
  static List<Target> of(Inspector inspector, Policy policy) throws SQLException {
    List<Target> targets = new ArrayList<>();
    Map<String, Ledger> ledgers = new HashMap<>();
    for (RelationName name : listedTables(inspector, policy)) {
      Relation table = inspector.describe(name).filter(found -> !found.isView()).orElse(null);
      if (table == null) {
        continue;
      }
      Ledger ledger = ledgers.get(name.schema());
      if (ledger == null) {
        ledger = new LedgerTable(inspector, name.schema()).read();
        ledgers.put(name.schema(), ledger);
      }
      for (Column column : table.columns()) {
        Optional<FieldDefinition> field = fieldOf(policy, name, column);
        if (field.isPresent()
            && table.ancestors().stream().allMatch(up -> fieldOf(policy, up, column).isEmpty())) {
          LedgerEntry entry = ledger.entry(name.name(), column.name()).orElse(null);
          FieldDefinition storedAs =
              entry == null || ledger.predates(entry, table) ? null : entry.field().orElse(null);
          targets.add(new Target(table, column, field.get(), storedAs));
        }
      }
    }
    return targets;
  }

  private static Set<RelationName> listedTables(Inspector inspector, Policy policy)
      throws SQLException {
    Set<String> listed = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Set<RelationName> tables = new LinkedHashSet<>(inspector.tables());
    for (FieldDefinition field : policy.fields()) {
      for (ColumnName column : field.columns()) {
        listed.add(column.table());
        if (column.schema() != null && inspector.product() == Product.MYSQL) {
          tables.add(new RelationName(column.schema(), column.table())); // another database's
        }
      }
    }
    tables.removeIf(table -> !listed.contains(table.name()));
    return tables;
  }

  private static Optional<FieldDefinition> fieldOf(
      Policy policy, RelationName table, Column column) {
    return policy.fieldOf(table.schema(), table.name(), column.name());
  }

  ColumnCodec codec(Formlock formlock, FieldDefinition definition, Product dialect) {
    return ColumnCodec.of(
        new ProtectedColumn(table.name(), column, definition, formlock.cipher(definition)),
        dialect);
  }

  Finding error(Topic topic, String problem, String wayOut) {
    return new Finding(Severity.ERROR, topic, toString(), field.name(), problem, wayOut, null);
  }

  Finding warning(Topic topic, String problem, String wayOut) {
    return new Finding(Severity.WARNING, topic, toString(), field.name(), problem, wayOut, null);
  }

  @Override
  public String toString() {
    return table.name() + "." + column.name();
  }
}
