package io.formlock.generated;

import static java.util.stream.Collectors.joining;

import io.formlock.generated.Relation.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Drafts writes. None changes a key, and none depends on the order in which rows are met. */
final class Writes {
  private final Generator generator;
  private final Dice dice;
  private final Flavor dialect;
  private final Expressions expressions;
  private final Relation table;
  private final Scope scope;

  /** The columns to write, other than the key. */
  private final List<Column> written;

  Writes(Generator generator) {
    this.generator = generator;
    this.dice = generator.dice;
    this.dialect = generator.dialect;
    this.expressions = generator.expressions;
    boolean view = dialect != Flavor.H2 && dice.oneIn(8);
    this.table = view ? Relation.CONTACTS : dice.pick(Relation.TABLES);
    this.scope = Scope.NONE.with(table.sql(), table);
    this.written = dice.some(3, table.columns().subList(1, table.columns().size()));
  }

  /** The name of the table whose rows change. */
  String table() {
    return (table == Relation.CONTACTS ? Relation.CUSTOMERS : table).sql().replaceAll("\\W", "");
  }

  String write(int depth) {
    return switch (dice.below(table == Relation.CONTACTS ? 5 : 10)) {
      case 0, 1 ->
          "UPDATE "
              + table.sql()
              + " SET "
              + assignments(depth)
              + generator.queries.where(scope, depth)
              + returning(false);
      case 2 ->
          "DELETE FROM " + table.sql() + generator.queries.where(scope, depth) + returning(true);
      case 3, 4 -> insertValues() + returning(true);
      case 5 -> insertSelect(depth) + returning(true);
      case 6, 7 -> upsert();
      case 8 -> dialect == Flavor.MYSQL ? insertSet() : merge();
      default -> joinedUpdate(depth);
    };
  }

  private String stored(Kind kind) {
    return dice.oneIn(8) ? "NULL" : expressions.constant(kind);
  }

  private String assignments(int depth) {
    return written.stream()
        .map(
            c ->
                c.sql()
                    + " = "
                    + (dice.oneIn(2) ? stored(c.kind()) : expressions.around(c, scope, depth)))
        .collect(joining(", "));
  }

  private String returning(boolean onMariadb) {
    boolean able = dialect == Flavor.POSTGRESQL || (dialect == Flavor.MYSQL && onMariadb);
    return able
        ? dice.maybe(
            3, () -> " RETURNING " + dice.of("*", Queries.names(dice.some(3, table.columns()))))
        : "";
  }

  private String columnList() {
    return " (" + table.key() + ", " + Queries.names(written) + ")";
  }

  private String row(int key, List<Column> columns) {
    return "("
        + generator.spelling.value(key)
        + columns.stream().map(c -> ", " + stored(c.kind())).collect(joining())
        + ")";
  }

  private String insertValues() {
    boolean listed = !dice.oneIn(3);
    List<Column> columns = listed ? written : table.columns().subList(1, table.columns().size());
    String rows =
        IntStream.range(200, 201 + dice.below(3))
            .mapToObj(key -> row(key, columns))
            .collect(joining(", "));
    return "INSERT INTO " + table.sql() + (listed ? columnList() : "") + " VALUES " + rows;
  }

  private String insertSelect(int depth) {
    Relation source = dice.pick(Relation.TABLES);
    Scope from = Scope.NONE.with("⟦s⟧", source);
    String items =
        written.stream()
            .map(
                c ->
                    ", "
                        + expressions.columnOr(generator.orStray(c.kind()), from, stored(c.kind())))
            .collect(joining());
    return "INSERT INTO "
        + table.sql()
        + columnList()
        + " SELECT ⟦s⟧.‹id› + 200"
        + items
        + " FROM "
        + source.sql()
        + " ⟦s⟧"
        + generator.queries.where(from, depth);
  }

  private String insertSet() {
    return dice.of("INSERT ", "INSERT IGNORE INTO ", "REPLACE INTO ")
        + table.sql()
        + " SET ‹id› = "
        + expressions.constant(Kind.ID)
        + ", "
        + assignments(0);
  }

  /** Sets each written column to a constant or to the form, filled with the column's name. */
  private String copying(String form) {
    return written.stream()
        .map(c -> c.sql() + " = " + (dice.oneIn(3) ? stored(c.kind()) : form.formatted(c.sql())))
        .collect(joining(", "));
  }

  private String newOrOldRow() {
    return row((Integer) dice.pick(Kind.ID.values), written);
  }

  private String upsert() {
    String target = " INTO " + table.sql() + columnList();
    return switch (dialect) {
      case H2 -> "MERGE" + target + " KEY (‹id›) VALUES " + newOrOldRow();
      case POSTGRESQL ->
          "INSERT"
              + target
              + " VALUES "
              + newOrOldRow()
              + " ON CONFLICT (‹id›) DO "
              + dice.of("NOTHING", "UPDATE SET " + copying("EXCLUDED.%s"))
              + returning(true);
      case MYSQL ->
          "INSERT"
              + target
              + " VALUES "
              + newOrOldRow()
              + " ON DUPLICATE KEY UPDATE "
              + copying("VALUES(%s)");
    };
  }

  private String merge() {
    String values = written.stream().map(c -> ", ⟦s⟧." + c.sql()).collect(joining());
    return "MERGE INTO "
        + table.sql()
        + " ⟦t⟧ USING (VALUES "
        + newOrOldRow()
        + ") AS ⟦s⟧"
        + columnList()
        + " ON ⟦t⟧.‹id› = ⟦s⟧.‹id›"
        + " WHEN MATCHED THEN UPDATE SET "
        + copying("⟦s⟧.%s")
        + " WHEN NOT MATCHED THEN INSERT"
        + columnList()
        + " VALUES (⟦s⟧.‹id›"
        + values
        + ")";
  }

  /** Each row meets at most one of the other table's, since they are joined by their keys. */
  private String joinedUpdate(int depth) {
    Relation source = dice.pick(Relation.TABLES);
    Scope both = Scope.NONE.with("⟦t⟧", table).with("⟦s⟧", source);
    List<String> assignments = new ArrayList<>();
    for (Column column : written) {
      Kind kind = generator.orStray(column.kind());
      List<Column> fit = source.columns().stream().filter(c -> c.kind() == kind).toList();
      String value = fit.isEmpty() ? stored(column.kind()) : "⟦s⟧." + dice.<Column>pick(fit).sql();
      assignments.add((dialect == Flavor.MYSQL ? "⟦t⟧." : "") + column.sql() + " = " + value);
    }
    String set = " SET " + String.join(", ", assignments);
    String on = "⟦t⟧.‹id› = ⟦s⟧.‹id› AND (" + expressions.condition(both, depth) + ")";
    return switch (dialect) {
      case H2 ->
          "MERGE INTO "
              + table.sql()
              + " ⟦t⟧ USING "
              + source.sql()
              + " ⟦s⟧ ON "
              + on
              + " WHEN MATCHED THEN UPDATE"
              + set;
      case POSTGRESQL ->
          "UPDATE " + table.sql() + " ⟦t⟧" + set + " FROM " + source.sql() + " ⟦s⟧ WHERE " + on;
      case MYSQL -> "UPDATE " + table.sql() + " ⟦t⟧ JOIN " + source.sql() + " ⟦s⟧ ON " + on + set;
    };
  }
}
