package io.formlock.console.coverage;

import io.formlock.console.databases.Schema;
import io.formlock.console.inspection.Suggestions;
import io.formlock.console.web.Words;
import io.formlock.operations.migrate.ColumnStatus;
import io.formlock.policy.Policy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database's schema, laid beside the saved policy, the ledger and the last scan. */
record Coverage(List<Table> tables) {
  /**
   * One column.
   *
   * @param field its field; empty if it has none
   * @param key the version of the key that its values are under; 0 for none
   * @param offered whether the scan has a field ready for it
   */
  public record Row(
      Schema.Column column,
      ColumnProtection cover,
      String field,
      int key,
      String remark,
      boolean offered) {}

  /** One table. */
  public record Table(Schema.Table table, List<Row> rows, ColumnProtection worst) {
    /** The columns that there is something to say about. */
    public List<Row> notable() {
      return rows.stream().filter(row -> row.cover() != ColumnProtection.PLAIN).toList();
    }

    /** The others. */
    public List<Row> plain() {
      return rows.stream().filter(row -> row.cover() == ColumnProtection.PLAIN).toList();
    }

    boolean matches(String text, String cover) {
      return rows.stream()
          .anyMatch(
              row ->
                  (cover.isEmpty() || row.cover().id().equals(cover))
                      && Words.contains(row.column().qualified(), text));
    }
  }

  static Coverage of(
      Schema schema, Policy policy, List<ColumnStatus> statuses, Suggestions suggestions) {
    Map<String, ColumnStatus> ledger = new HashMap<>();
    statuses.forEach(status -> ledger.put(status.column(), status));
    List<Table> tables = new ArrayList<>();
    for (Schema.Table table : schema.tables()) {
      List<Row> rows =
          table.columns().stream()
              .map(column -> row(column, ledger.get(column.qualified()), policy, suggestions))
              .toList();
      ColumnProtection worst =
          rows.stream()
              .map(Row::cover)
              .min(Comparator.naturalOrder())
              .orElse(ColumnProtection.PLAIN);
      tables.add(new Table(table, rows, worst));
    }
    tables.sort(Comparator.comparing(Table::worst));
    return new Coverage(tables);
  }

  private static Row row(
      Schema.Column column, @Nullable ColumnStatus status, Policy policy, Suggestions suggestions) {
    if (status != null) {
      int key = status.entry() == null ? 0 : status.entry().keyVersion();
      String remark = status.advice().isEmpty() ? "" : "It " + status.advice();
      return new Row(column, ColumnProtection.of(status), status.field(), key, remark, false);
    }
    return column
        .fieldIn(policy)
        .map(field -> new Row(column, ColumnProtection.UNKNOWN, field.name(), 0, "", false))
        .or(
            () ->
                suggestions
                    .about(column)
                    .map(
                        hint ->
                            new Row(
                                column,
                                ColumnProtection.SUSPICIOUS,
                                "",
                                0,
                                Words.sentence(hint.reason()),
                                hint.offered())))
        .orElseGet(() -> new Row(column, ColumnProtection.PLAIN, "", 0, "", false));
  }

  /** How many columns stand so. */
  public long count(String cover) {
    ColumnProtection wanted = ColumnProtection.valueOf(cover.toUpperCase(Locale.ROOT));
    return rows().filter(row -> row.cover() == wanted).count();
  }

  /** How many columns are stored under a key. */
  public long under(int key) {
    return rows().filter(row -> row.key() == key).count();
  }

  private Stream<Row> rows() {
    return tables.stream().flatMap(table -> table.rows().stream());
  }
}
