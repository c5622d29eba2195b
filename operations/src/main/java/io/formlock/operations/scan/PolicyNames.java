package io.formlock.operations.scan;

import io.formlock.jdbc.schema.RelationName;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Spells columns for a policy, and names their fields. */
final class PolicyNames {
  private final Map<String, Integer> tablesNamed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  PolicyNames(List<RelationName> tables) {
    tables.forEach(table -> tablesNamed.merge(table.name(), 1, Integer::sum));
  }

  /** Leaves the schema out, unless another one has a table of that name. */
  ColumnName shortest(ColumnName column) {
    return tablesNamed.getOrDefault(column.table(), 0) == 1
        ? new ColumnName(null, column.table(), column.column())
        : column;
  }

  /** Keeps a new field from taking the name or label of an old one, and so sharing its key. */
  void reserve(FieldDefinition field) {
    taken.add(field.name());
    taken.add(field.label());
  }

  /** A name that no other field has. */
  String newField(ColumnName column) {
    String stem =
        (Objects.requireNonNullElse(column.schema(), "")
                + "_"
                + column.table()
                + "_"
                + column.column())
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{N}]+", "_")
            .replaceAll("^_|_$", "");
    String name = stem.isEmpty() ? "field" : stem;
    for (int n = 2; !taken.add(name); n++) {
      name = stem + "_" + n;
    }
    return name;
  }
}
