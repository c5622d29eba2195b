package io.formlock.jdbc.plan.token;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.Catalog;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.Relation;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog and the policy say of a table that a statement names, which need not exist.
 *
 * @param fields the field of each protected column, by the column's name in lower case
 */
public record NamedTable(
    String name, @Nullable Relation relation, Map<String, FieldDefinition> fields) {
  /** The table as it is, or else as the policy expects it. */
  public static NamedTable named(List<String> name, LexedSql script) throws SQLException {
    Catalog catalog = script.catalog();
    List<Identifier> parts = name.stream().map(Identifier::exact).toList();
    boolean known = catalog.mayReach(parts, List.of());
    Relation relation = known ? catalog.relation(parts).orElse(null) : null;
    if (relation == null) {
      return listed(name, script);
    }
    NamedTable table = listed(List.of(relation.name().schema(), relation.name().name()), script);
    catalog
        .protectedColumns(relation)
        .forEach((column, secret) -> table.fields.put(key(column), secret.field()));
    return new NamedTable(table.name, relation, table.fields);
  }

  /** The table as the policy expects it. */
  public static NamedTable listed(List<String> name, LexedSql script) {
    String table = name.get(name.size() - 1);
    String schema = name.size() > 1 ? name.get(name.size() - 2) : null;
    Map<String, FieldDefinition> fields = new LinkedHashMap<>();
    for (FieldDefinition field : script.catalog().policy().fields()) {
      for (ColumnName column : field.columns()) {
        if (column.matchesTable(schema, table)) {
          fields.put(key(column.column()), field);
        }
      }
    }
    return new NamedTable(table, null, fields);
  }

  /** This table with the protected columns of a parent too. */
  public NamedTable inheriting(NamedTable parent) {
    Map<String, FieldDefinition> all = new LinkedHashMap<>(parent.fields);
    all.putAll(fields);
    return new NamedTable(name, relation, all);
  }

  public boolean isProtected() {
    return !fields.isEmpty();
  }

  public boolean isView() {
    return relation != null && relation.isView();
  }

  public @Nullable FieldDefinition field(String column) {
    return fields.get(key(column));
  }

  /** The column as it is now, if the table exists and has it. */
  public Optional<Column> column(String column) {
    return Stream.ofNullable(relation)
        .flatMap(table -> table.columns().stream())
        .filter(each -> each.name().equalsIgnoreCase(column))
        .findFirst();
  }

  /** The name of a protected column, for a refusal that concerns them all. */
  public String anyColumn() {
    return fields.keySet().iterator().next();
  }

  public SQLException refusal(String column, String problem, String wayOut) {
    return Errors.refused(name + "." + column + " is encrypted, and " + problem, wayOut);
  }

  private static String key(String column) {
    return column.toLowerCase(Locale.ROOT);
  }
}
