package io.formlock.operations.scan;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.operations.Sample;
import io.formlock.policy.ColumnName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Describes and samples tables, and notes those that cannot be read. */
final class TableSampler {
  final Set<Omission> unreadable = new LinkedHashSet<>();

  private final Inspector inspector;
  private final int rows;
  private final Map<RelationName, Optional<Relation>> described = new HashMap<>();

  TableSampler(Inspector inspector, int rows) {
    this.inspector = inspector;
    this.rows = rows;
  }

  private Optional<Relation> describe(RelationName name) throws SQLException {
    Optional<Relation> table = described.get(name);
    if (table == null) {
      table = inspector.describe(name);
      described.put(name, table);
    }
    return table;
  }

  /** A table's columns that could be sensitive, apart from those that it inherits. */
  List<SampledColumn> sample(RelationName name, Predicate<Column> wanted) throws SQLException {
    Relation table = describe(name).orElse(null);
    if (table == null) {
      return List.of();
    }
    List<Column> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      boolean possible =
          column.type().isText()
              || column.type().name().matches("(json|inet).*")
              || SensitivityEvidence.named(table, column).isPresent();
      if (possible && wanted.test(column) && owner(table, column.name()).equals(table)) {
        columns.add(column);
      }
    }
    return sample(table, columns);
  }

  /** One column, as a column of the topmost table that has it. */
  Optional<SampledColumn> sample(ColumnName name) throws SQLException {
    Relation table = describe(LinkedColumns.tableOf(name)).orElse(null);
    if (table == null) {
      return Optional.empty();
    }
    Relation owner = owner(table, name.column());
    return sample(owner, owner.column(name.column()).stream().toList()).stream().findFirst();
  }

  private Relation owner(Relation table, String column) throws SQLException {
    Relation owner = table;
    for (RelationName ancestor : table.ancestors()) {
      owner = describe(ancestor).filter(each -> each.column(column).isPresent()).orElse(owner);
    }
    return owner;
  }

  private List<SampledColumn> sample(Relation table, List<Column> columns) throws SQLException {
    List<SampledColumn> sampled = new ArrayList<>();
    try {
      for (Map.Entry<Column, List<String>> each :
          Sample.of(inspector, table, columns, rows).entrySet()) {
        Column column = each.getKey();
        boolean sparse =
            each.getValue().isEmpty() && SensitivityEvidence.named(table, column).isPresent();
        sampled.add(
            new SampledColumn(
                table,
                column,
                sparse ? Sample.ofSparse(inspector, table, column, rows) : each.getValue()));
      }
      return sampled;
    } catch (SQLException e) {
      if (!inspector.sql().connection().isValid(0)) {
        throw e;
      }
      // Only the state is passed on: a database's message can quote a value.
      unreadable.add(
          new Omission(
              table.name().toString(),
              "it could not be read (SQLState %s). Scan as a user who may read it."
                  .formatted(e.getSQLState())));
      return List.of();
    }
  }
}
