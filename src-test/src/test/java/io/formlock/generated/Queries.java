package io.formlock.generated;

import static java.util.stream.Collectors.joining;

import io.formlock.generated.Relation.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Drafts queries. Aliases and labels come from few names, so that they often hide real ones. */
final class Queries {
  private static final List<String> ALIASES =
      Stream.of("a", "b", "c", "customers", "cards", "leads").map(Spelling::table).toList();
  private static final List<String> LABELS =
      Stream.of("ssn", "email", "id", "name", "pan", "x", "result", "language", "note")
          .map(Spelling::column)
          .toList();

  /** A FROM clause's text and what it brings into scope. */
  private record From(String sql, Scope scope) {}

  private final Generator generator;
  private final Dice dice;
  private final List<Relation> named = new ArrayList<>(Relation.TABLES);

  Queries(Generator generator) {
    this.generator = generator;
    this.dice = generator.dice;
    named.addAll(dice.some(2, Relation.VIEWS));
  }

  /** A WITH clause, whose expression later queries may use. */
  String with(int depth) {
    boolean hidesTable = generator.dialect != Flavor.H2 && dice.oneIn(3);
    String name = hidesTable ? Relation.ARCHIVE.sql() : Spelling.table("found");
    named.removeIf(relation -> relation.sql().equals(name));
    boolean recursive = dice.oneIn(5);
    Relation body = recursive ? recursion(name) : query(null, Scope.NONE, depth);
    List<Column> columns = recursive || dice.oneIn(2) ? body.columns() : label(body.kinds());
    named.addAll(List.of(new Relation(name, columns), new Relation(name, columns)));
    String list = recursive || columns != body.columns() ? " (" + names(columns) + ")" : "";
    return "WITH " + (recursive ? "RECURSIVE " : "") + name + list + " AS (" + body.sql() + ") ";
  }

  private Relation recursion(String name) {
    String sql =
        "SELECT ‹id›, ‹ssn› FROM ⟦customers⟧ WHERE ‹ssn› = %s UNION ALL SELECT ⟦c⟧.‹id›, ⟦c⟧.‹ssn› FROM %s ⟦r⟧ JOIN ⟦customers⟧ ⟦c⟧ ON ⟦c⟧.‹id› = ⟦r⟧.‹id› + 2";
    return new Relation(
        sql.formatted(generator.expressions.constant(Kind.SSN), name),
        Relation.ARCHIVE.columns().subList(0, 2));
  }

  /** A query that gives columns of the wanted kinds, or any columns if that is null. */
  Relation query(List<Kind> wanted, Scope outer, int depth) {
    Relation first = select(wanted, outer, depth);
    if (depth <= 0 || !dice.oneIn(5)) {
      return first;
    }
    boolean comparable = first.kinds().stream().allMatch(generator::canCompare);
    String operator =
        comparable ? dice.of(" UNION ", " UNION ALL ", " INTERSECT ", " EXCEPT ") : " UNION ALL ";
    List<Kind> kinds = first.kinds().stream().map(generator::orStray).toList();
    return new Relation(
        first.sql() + operator + select(kinds, outer, depth - 1).sql(), first.columns());
  }

  private Relation select(List<Kind> wanted, Scope outer, int depth) {
    From from = from(wanted, outer, depth);
    Scope scope = from.scope();
    Scope own = new Scope(null, scope.relations());
    String rest = " FROM " + from.sql() + where(scope, depth);
    if (wanted == null && dice.oneIn(6)) {
      String alias = dice.pick(List.copyOf(scope.relations().keySet()));
      boolean bare = scope.relations().size() == 1 && dice.oneIn(2);
      return new Relation(
          "SELECT " + (bare ? "*" : alias + ".*") + rest, scope.relations().get(alias).columns());
    } else if (wanted == null && dice.oneIn(6)) {
      return grouped(own, rest);
    }
    List<Column> items = new ArrayList<>();
    for (Kind kind :
        wanted != null ? wanted : dice.several(3, () -> generator.expressions.column(own).kind())) {
      String column = generator.expressions.columnOr(kind, own, null);
      items.add(
          new Column(
              column == null
                  ? "NULL"
                  : generator.expressions.around(new Column(column, kind), scope, depth),
              kind));
    }
    if (wanted == null && dice.oneIn(10)) {
      items.add(window(own));
    }
    boolean distinct =
        dice.oneIn(6) && items.stream().map(Column::kind).allMatch(generator::canCompare);
    return labelled(distinct ? "SELECT DISTINCT " : "SELECT ", items, rest);
  }

  String where(Scope scope, int depth) {
    return dice.oneIn(4) ? "" : " WHERE " + generator.expressions.condition(scope, depth);
  }

  private Column window(Scope own) {
    Column key = dice.pick(own.qualified());
    return new Column(
        "COUNT(*) OVER ("
            + (generator.canCompare(key.kind()) ? "PARTITION BY " + key.sql() : "")
            + ")",
        Kind.NUMBER);
  }

  private Relation grouped(Scope own, String rest) {
    List<Column> keys =
        dice.some(2, own.qualified()).stream()
            .filter(key -> generator.canCompare(key.kind()))
            .toList();
    List<Column> items = new ArrayList<>(keys);
    Column counted = dice.pick(own.qualified());
    String distinct = generator.canCompare(counted.kind()) ? dice.of("", "DISTINCT ") : "";
    items.add(new Column("COUNT(" + distinct + counted.sql() + ")", Kind.NUMBER));
    if (generator.computed) {
      items.add(new Column(dice.of("MIN(", "MAX(") + counted.sql() + ")", counted.kind()));
    }
    if (keys.isEmpty()) {
      return labelled("SELECT ", items, rest);
    }
    Column key = keys.get(0);
    String having =
        dice.of(
            "",
            " HAVING COUNT(*) > 1",
            " HAVING " + key.sql() + " <> " + generator.expressions.sought(key.kind()));
    return labelled("SELECT ", items, rest + " GROUP BY " + names(keys) + having);
  }

  private Relation labelled(String select, List<Column> items, String rest) {
    List<Column> labels = label(items.stream().map(Column::kind).toList());
    String list =
        IntStream.range(0, items.size())
            .mapToObj(
                i ->
                    items.get(i).sql()
                        + (labels.get(i).sql().equals("‹x›") ? " " : " AS ")
                        + labels.get(i).sql())
            .collect(joining(", "));
    return new Relation(select + list + rest, labels);
  }

  private List<Column> label(List<Kind> kinds) {
    List<String> labels = dice.shuffled(LABELS);
    return IntStream.range(0, kinds.size())
        .mapToObj(i -> new Column(labels.get(i), kinds.get(i)))
        .toList();
  }

  static String names(List<Column> columns) {
    return columns.stream().map(Column::sql).collect(joining(", "));
  }

  private From from(List<Kind> wanted, Scope outer, int depth) {
    Scope scope = outer.inner();
    StringBuilder sql = new StringBuilder();
    for (String newAlias : dice.some(depth > 0 && dice.oneIn(2) ? 3 : 1, ALIASES)) {
      boolean first = sql.isEmpty();
      boolean lateral = !first && generator.dialect == Flavor.POSTGRESQL && dice.oneIn(6);
      boolean derived = lateral || (depth > 0 && dice.oneIn(4));
      Relation relation =
          derived
              ? query(first ? wanted : null, lateral ? scope : Scope.NONE, depth - 1)
              : holding(first ? wanted : null, named);
      boolean unaliased = first && !derived && !ALIASES.contains(relation.sql()) && dice.oneIn(2);
      String alias = unaliased ? relation.sql() : newAlias;
      String source =
          derived ? (lateral ? "LATERAL (" : "(") + relation.sql() + ")" : relation.sql();
      String item = unaliased ? source : source + dice.of(" ", " AS ") + alias;
      Scope left = scope;
      scope = scope.with(alias, relation);
      sql.append(first ? item : join(item, left, alias, scope, lateral, depth));
    }
    return new From(sql.toString(), scope);
  }

  private String join(
      String item, Scope left, String alias, Scope scope, boolean lateral, int depth) {
    Column column = dice.pick(scope.relations().get(alias).columns());
    String type =
        dice.of(" JOIN ", " JOIN ", " LEFT JOIN ", lateral ? " INNER JOIN " : " RIGHT OUTER JOIN ");
    List<Column> partners =
        left.qualified().stream()
            .filter(c -> c.kind() == column.kind() && generator.canCompare(c.kind()))
            .toList();
    if (partners.isEmpty()) {
      return " CROSS JOIN " + item;
    } else if (left.relations().size() == 1
        && partners.get(0).sql().endsWith(column.sql())
        && dice.oneIn(2)) {
      return type + item + " USING (" + column.sql() + ")";
    }
    // A later join's columns could change what an unqualified name means, so ON sees none of them.
    return type
        + item
        + " ON "
        + alias
        + "."
        + column.sql()
        + " = "
        + dice.<Column>pick(partners).sql()
        + dice.maybe(
            4,
            () ->
                " AND ("
                    + generator.expressions.condition(new Scope(null, scope.relations()), depth - 1)
                    + ")");
  }

  /** One of the relations, and if possible one with columns of all these kinds. */
  private Relation holding(List<Kind> kinds, List<Relation> relations) {
    List<Relation> fit =
        relations.stream().filter(r -> kinds == null || r.kinds().containsAll(kinds)).toList();
    return dice.pick(fit.isEmpty() ? relations : fit);
  }

  private List<Relation> keyed() {
    return named.stream().filter(Relation.TABLES::contains).toList();
  }

  /** A subquery that gives at most one value. */
  String scalar(Kind kind, Scope outer, int depth) {
    Relation table = holding(List.of(kind), keyed());
    String alias = dice.pick(ALIASES);
    Scope scope = outer.inner().with(alias, table);
    String column =
        generator.expressions.columnOr(kind, new Scope(null, scope.relations()), "NULL");
    return "(SELECT "
        + column
        + " FROM "
        + table.sql()
        + " "
        + alias
        + where(scope, depth)
        + " ORDER BY "
        + alias
        + "."
        + table.key()
        + dice.of("", " DESC")
        + " LIMIT 1)";
  }

  /** A page of one table, in an order that leaves no ties. */
  String page(int depth) {
    Relation table = dice.pick(keyed());
    Scope scope = Scope.NONE.with("⟦t⟧", table);
    List<String> items = new ArrayList<>();
    for (Column column : dice.some(3, scope.references())) {
      boolean function = generator.computed && dice.oneIn(3);
      items.add(
          function
              ? generator.computations.function(column)
              : generator.expressions.around(column, scope, depth));
    }
    Column sorted = dice.pick(scope.qualified());
    String nulls =
        generator.dialect == Flavor.MYSQL ? "" : dice.of("", "", " NULLS FIRST", " NULLS LAST");
    String order =
        generator.computed || !sorted.kind().isProtected
            ? sorted.sql() + dice.of("", " DESC") + nulls + ", "
            : "";
    return "SELECT "
        + String.join(", ", items)
        + " FROM "
        + table.sql()
        + " ⟦t⟧"
        + where(scope, depth)
        + " ORDER BY "
        + order
        + "⟦t⟧."
        + table.key()
        + paging();
  }

  /** Any query, sorted by all of its columns. */
  String sorted(int depth) {
    Relation query = query(null, Scope.NONE, depth);
    List<Integer> positions =
        dice.shuffled(IntStream.rangeClosed(1, query.columns().size()).boxed().toList());
    return query.sql()
        + " ORDER BY "
        + positions.stream().map(i -> i + dice.of("", " DESC")).collect(joining(", "))
        + paging();
  }

  /** Aggregates of plaintext, over all rows or by a function of another column. */
  String summary(int depth) {
    From from = from(null, Scope.NONE, depth);
    Scope scope = from.scope();
    String aggregates =
        String.join(
            ", ",
            dice.several(
                2, () -> generator.computations.aggregate(generator.expressions.column(scope))));
    String rest = " FROM " + from.sql() + where(scope, depth);
    String key = generator.computations.function(dice.pick(scope.qualified()));
    return dice.oneIn(2)
        ? "SELECT " + aggregates + rest
        : "SELECT " + key + ", " + aggregates + rest + " GROUP BY " + key;
  }

  private String paging() {
    String rows = generator.spelling.value(1 + dice.below(4));
    String skipped = generator.spelling.value(dice.below(3));
    return dice.of(
        "",
        " LIMIT " + rows,
        " LIMIT " + rows + " OFFSET " + skipped,
        " OFFSET " + skipped + " ROWS FETCH FIRST " + rows + " ROWS ONLY");
  }
}
