package io.formlock.operations.scan;

import io.formlock.FormlockException;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.ledger.Ledger;
import io.formlock.jdbc.ledger.LedgerEntry;
import io.formlock.jdbc.ledger.LedgerTable;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import io.formlock.policy.Policy;
import io.formlock.policy.PolicyEditor;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What is protected already, and must stay so: a migration decrypts what its policy leaves out. */
final class ExistingProtection {
  private ExistingProtection() {}

  /** The entries of every ledger among some tables whose own tables are there too. */
  static Map<ColumnName, FieldDefinition> encrypted(Inspector inspector, List<RelationName> tables)
      throws SQLException {
    Map<ColumnName, FieldDefinition> columns = new LinkedHashMap<>();
    for (RelationName name : tables) {
      if (!name.name().equalsIgnoreCase(LedgerTable.NAME)) {
        continue;
      }
      Ledger ledger = new LedgerTable(inspector, name.schema()).read();
      if (ledger.access() == Ledger.Access.FORBIDDEN) {
        throw new FormlockException(
            "this user may not read %s, so the columns that are encrypted already cannot be told from the rest; connect as its owner"
                .formatted(name));
      }
      for (LedgerEntry entry : ledger.entries()) {
        boolean binding =
            inspector
                .describe(new RelationName(name.schema(), entry.table()))
                .filter(table -> table.column(entry.column()).isPresent())
                .filter(table -> !ledger.predates(entry, table))
                .isPresent();
        if (binding) {
          entry
              .field()
              .ifPresent(
                  field ->
                      columns.put(
                          new ColumnName(name.schema(), entry.table(), entry.column()), field));
        }
      }
    }
    return columns;
  }

  /** A policy under which the encrypted columns are just as their ledgers say. */
  static Policy policyOf(Map<ColumnName, FieldDefinition> encrypted, PolicyNames names) {
    Map<String, List<ColumnName>> byDefinition = new LinkedHashMap<>();
    encrypted.forEach(
        (column, field) ->
            byDefinition
                .computeIfAbsent(field.canonical(), key -> new ArrayList<>())
                .add(names.shortest(column)));
    Map<String, Map<String, Object>> fields = new LinkedHashMap<>();
    Map<String, String> comments = new HashMap<>();
    byDefinition.forEach(
        (canonical, columns) -> {
          FieldDefinition field = FieldDefinition.parse(canonical);
          Map<String, Object> options =
              new Suggestion(field.label(), field.format().definition(), field.pass(), columns, "")
                  .definition();
          options.put("key", field.keyVersion());
          if (fields.put(field.label(), options) != null) {
            throw new FormlockException(
                "the ledger has two different fields labelled '%s', which one policy cannot hold; give the policy that is in use"
                    .formatted(field.label()));
          }
          comments.put(
              field.label(), "Encrypted already, as the ledger says. It needs the keyring in use.");
        });
    return PolicyEditor.empty(PolicyDrafter.SOURCE).addFields(fields, comments).policy();
  }
}
