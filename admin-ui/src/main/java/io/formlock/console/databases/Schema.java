package io.formlock.console.databases;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.ledger.LedgerTable;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.policy.ColumnName;
import io.formlock.policy.FieldDefinition;
import io.formlock.policy.Policy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The names and types of all columns, read in one go so that they can be searched. */
public record Schema(List<Table> tables) {
  /**
   * A table.
   *
   * @param ambiguous whether another schema has a table of the same name
   */
  public record Table(RelationName name, boolean ambiguous, List<Column> columns) {}

  /**
   * A column.
   *
   * @param qualified as {@code schema.table.column}, unquoted, which is how the operations name it
   * @param name as a policy would list it: with its schema only where that is needed
   * @param listed that name as text
   */
  public record Column(
      String qualified, RelationName table, ColumnName name, String listed, String type) {

    /** The field that holds it, if any does. */
    public Optional<FieldDefinition> fieldIn(Policy policy) {
      return policy.fieldOf(table.schema(), table.name(), name.column());
    }
  }

  /** The columns of all tables. */
  public Stream<Column> columns() {
    return tables.stream().flatMap(table -> table.columns().stream());
  }

  static Schema read(Connection connection) throws SQLException {
    Map<RelationName, Table> tables = tables(Inspector.of(connection).tables());
    try (ResultSet rows =
        connection.getMetaData().getColumns(connection.getCatalog(), null, "%", "%")) {
      while (rows.next()) {
        String schema = rows.getString("TABLE_SCHEM");
        RelationName name =
            new RelationName(
                schema != null ? schema : rows.getString("TABLE_CAT"),
                rows.getString("TABLE_NAME"));
        Table table = tables.get(name);
        if (table != null) {
          String column = rows.getString("COLUMN_NAME");
          ColumnName listed =
              new ColumnName(table.ambiguous() ? name.schema() : null, name.name(), column);
          table
              .columns()
              .add(new Column(name + "." + column, name, listed, listed.toString(), type(rows)));
        }
      }
    }
    return new Schema(List.copyOf(tables.values()));
  }

  private static Map<RelationName, Table> tables(List<RelationName> names) {
    Map<String, Integer> namesakes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    names.forEach(name -> namesakes.merge(name.name(), 1, Integer::sum));
    Map<RelationName, Table> tables = new LinkedHashMap<>();
    names.stream()
        .filter(name -> !name.name().equalsIgnoreCase(LedgerTable.NAME))
        .sorted(Comparator.comparing(RelationName::toString, String.CASE_INSENSITIVE_ORDER))
        .forEach(
            name ->
                tables.put(
                    name,
                    new Table(
                        name, namesakes.getOrDefault(name.name(), 0) > 1, new ArrayList<>())));
    return tables;
  }

  private static String type(ResultSet column) throws SQLException {
    String name = column.getString("TYPE_NAME").toLowerCase(Locale.ROOT);
    int width = column.getInt("COLUMN_SIZE");
    return name.contains("char") && width < Integer.MAX_VALUE ? name + "(" + width + ")" : name;
  }
}
