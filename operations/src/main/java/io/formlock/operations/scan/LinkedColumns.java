package io.formlock.operations.scan;

import io.formlock.jdbc.schema.ForeignKey;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.policy.ColumnName;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Follows foreign keys, in both directions, to all the columns that must share a field. */
final class LinkedColumns {
  private final Map<ColumnName, Set<ColumnName>> neighbours = new HashMap<>();

  LinkedColumns(List<ForeignKey> keys) {
    for (ForeignKey key : keys) {
      ColumnName child = nameOf(key.child(), key.childColumn());
      ColumnName parent = nameOf(key.parent(), key.parentColumn());
      neighbours.computeIfAbsent(child, column -> new LinkedHashSet<>()).add(parent);
      neighbours.computeIfAbsent(parent, column -> new LinkedHashSet<>()).add(child);
    }
  }

  /** A column, and then every column that is linked to it. */
  Set<ColumnName> group(ColumnName first) {
    Set<ColumnName> group = new LinkedHashSet<>();
    for (List<ColumnName> next = List.of(first); !next.isEmpty(); ) {
      group.addAll(next);
      next =
          next.stream()
              .flatMap(column -> neighbours.getOrDefault(column, Set.of()).stream())
              .filter(column -> !group.contains(column))
              .distinct()
              .toList();
    }
    return group;
  }

  static ColumnName nameOf(RelationName table, String column) {
    return new ColumnName(table.schema(), table.name(), column);
  }

  static RelationName tableOf(ColumnName column) {
    return new RelationName(Objects.requireNonNull(column.schema()), column.table());
  }
}
