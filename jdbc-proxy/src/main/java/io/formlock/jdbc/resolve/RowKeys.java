package io.formlock.jdbc.resolve;

import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * The tables whose primary keys are among the columns that a query groups or sorts by. Another
 * column of such a table cannot split a group, so {@code GROUP BY id, name} is right however names
 * compare.
 */
final class RowKeys {
  private final Findings found;
  private final IdentityHashMap<Source, Set<String>> grouped = new IdentityHashMap<>();

  RowKeys(Findings found, List<? extends @Nullable Attribute> columns) {
    this.found = found;
    columns.forEach(this::add);
  }

  void add(@Nullable Attribute key) {
    Attribute attribute = inFromItem(key);
    Column column = attribute == null ? null : attribute.column();
    if (attribute != null && column != null && attribute.value() instanceof Value.Plain) {
      grouped.computeIfAbsent(attribute.source(), source -> new HashSet<>()).add(column.name());
    }
  }

  /** Whether a column has one value in each group. */
  boolean determine(@Nullable Attribute column) {
    Attribute attribute = inFromItem(column);
    Source source = attribute == null ? null : attribute.source();
    Relation table = source == null ? null : source.relation();
    // A parent's key does not cover the rows of its children.
    return table != null
        && !table.primaryKey().isEmpty()
        && table.descendants().isEmpty()
        && grouped.getOrDefault(source, Set.of()).containsAll(table.primaryKey());
  }

  /** The FROM item's column that an output merely repeats. */
  private @Nullable Attribute inFromItem(@Nullable Attribute column) {
    if (column == null || column.source() != null) {
      return column;
    }
    SqlNode expression = column.expression();
    if (expression != null) {
      return inFromItem(found.reference(expression));
    }
    return column.star() == null ? null : inFromItem(column.origin());
  }
}
