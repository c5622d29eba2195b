package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.Span;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Assignment;
import io.formlock.jdbc.sql.tree.Delete;
import io.formlock.jdbc.sql.tree.Insert;
import io.formlock.jdbc.sql.tree.Merge;
import io.formlock.jdbc.sql.tree.MergeWhen;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Returning;
import io.formlock.jdbc.sql.tree.TableRef;
import io.formlock.jdbc.sql.tree.Update;
import io.formlock.jdbc.sql.tree.Upsert;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWith;

/** Resolves INSERT, UPDATE, DELETE and MERGE, pairing each value with the column that takes it. */
final class Writes {
  private final Context context;

  Writes(Context context) {
    this.context = context;
  }

  /** Whether a FROM item is the table that its statement writes, which no WITH item can hide. */
  static boolean isTarget(SqlNode item, SqlNode owner) {
    return (owner instanceof Insert insert && insert.target == item)
        || (owner instanceof Update update && update.target == item)
        || (owner instanceof Delete delete && delete.from == item)
        || (owner instanceof Merge merge && merge.target == item);
  }

  /** Resolves a write, and gives the columns of its RETURNING list. */
  List<Attribute> returning(SqlNode write, Scope outer) throws SQLException {
    if (write instanceof Insert insert) {
      return outputs(insert.returning, insert(insert, outer));
    } else if (write instanceof Update update) {
      return outputs(update.returning, update(update, outer));
    } else if (write instanceof Delete delete) {
      return outputs(delete.returning, delete(delete, outer));
    } else if (write instanceof Merge merge) {
      return outputs(merge.returning, merge(merge, outer));
    }
    throw Errors.refused(
        "a statement that reaches an encrypted column has a "
            + write.getKind()
            + " where a query belongs",
        "Write it as a SELECT.");
  }

  /** PostgreSQL shows the written row twice more, as it was and as it is, to qualified names. */
  private List<Attribute> outputs(Returning returning, Scope scope) throws SQLException {
    if (returning.isEmpty() || !context.has(Behavior.RETURNS_OLD_AND_NEW)) {
      return context.selectList.outputs(returning, scope);
    }
    Source target = scope.sources().get(0);
    List<Source> sources = new ArrayList<>(scope.sources());
    List<String> names = new ArrayList<>();
    Stream.of(returning.oldAlias, returning.newAlias)
        .filter(Objects::nonNull)
        .forEach(alias -> names.add(Names.last(alias)));
    names.addAll(returning.oldAlias == null ? List.of("old") : List.of());
    names.addAll(returning.newAlias == null ? List.of("new") : List.of());
    for (String name : names) {
      // A table or an alias that is called old or new keeps the name.
      if (sources.stream().noneMatch(source -> source.name().equals(name))) {
        sources.add(target.again(name));
      }
    }
    return context.selectList.outputs(returning, scope.with(sources, scope.columns()));
  }

  private Scope insert(Insert insert, Scope outer) throws SQLException {
    Scope scope = context.from.scope(insert, outer, insert.target);
    Source target = target(scope);
    List<Attribute> columns = columns(insert.columns, scope);
    if (insert.source != null) {

      Scope visible =
          context.has(Behavior.VALUES_SEE_TARGET) && insert.source.getKind() == SqlKind.VALUES
              ? scope
              : outer;
      List<List<Value>> rows = rows(insert.source, visible);
      if (insert.source.getKind() == SqlKind.VALUES
          && SyntaxTree.children(insert.source).stream()
              .allMatch(row -> SyntaxTree.children(row).isEmpty())) {
        rows = List.of(); // MySQL's VALUES () gives every column its default.
      } else if (columns.isEmpty()) {
        columns = spellOut(insert, target, rows.get(0).size(), placeOfColumns(insert));
      }
      for (List<Value> row : rows) {
        store(target, columns, row);
      }
    }
    context.relations.checkWrite(target, columns);
    assign(insert.assignments, scope, scope);
    for (Attribute key : columns(insert.keys, scope)) {
      context.flow.equate(insert, "MERGE by KEY", key.value());
    }
    if (insert.upsert != null) {
      upsert(insert, insert.upsert, columns, outer);
    }
    return scope;
  }

  /** After the table; or in place of MySQL's {@code ()}, which means all the columns. */
  private Span placeOfColumns(Insert insert) {
    int start = context.tree.span(insert.target).end();
    List<Token> after =
        context.tree.tokens(insert).stream()
            .dropWhile(token -> token.start() < start)
            .limit(2)
            .toList();
    return new Span(start, insert.hasColumnList ? after.get(1).end() : start);
  }

  /** VALUES is taken row by row, so that one row's expression does not constrain another's. */
  private List<List<Value>> rows(SqlNode source, Scope scope) throws SQLException {
    if (source.getKind() != SqlKind.VALUES) {
      List<Attribute> outputs = context.queries.outputs(source, scope);
      List<Value> values = context.selectList.byPosition(source, outputs);
      return List.of(outputs.contains(Attribute.UNKNOWN) ? List.of() : values);
    }
    List<List<Value>> rows = new ArrayList<>();
    for (SqlNode row : SyntaxTree.children(source)) {
      rows.add(row(row, scope));
    }
    return rows;
  }

  /** A row of VALUES; empty if an item such as {@code (r).*} gives any number of values. */
  private List<Value> row(SqlNode row, Scope scope) throws SQLException {
    List<SqlNode> items = SyntaxTree.children(row);
    List<Value> values = context.expressions.values(items, scope);
    if (items.stream()
        .anyMatch(
            item ->
                (item instanceof Opaque opaque && opaque.expands)
                    || (item instanceof SqlIdentifier name && name.isStar()))) {
      context.flow.store(Attribute.UNKNOWN, new Value.Row(values));
      return List.of();
    }
    return values;
  }

  /** Names the columns of an insert that lists none, so that reordering them misplaces nothing. */
  private List<Attribute> spellOut(SqlNode insert, Source target, int count, Span place) {
    List<Attribute> columns =
        target.attributes().stream().filter(column -> !column.invisible()).toList();
    if (context.has(Behavior.FILLS_SHORT_ROWS) && count > 0 && count < columns.size()) {
      columns = columns.subList(0, count);
    }
    if (count > 0 && target.secret() != null) {
      String names =
          columns.stream()
              .map(column -> context.session.quote(column.name()))
              .collect(Collectors.joining(", ", " (", ") "));
      context.found.edits.put(insert, new Edit(place, names));
    }
    return columns;
  }

  private void upsert(Insert insert, Upsert upsert, List<Attribute> inserted, Scope outer)
      throws SQLException {
    Source target = context.found.sources(insert).get(0);
    Scope own = outer.inner(target);
    for (SqlNode key : upsert.conflictTarget) {
      context.flow.equate(key, "ON CONFLICT", context.expressions.value(key, own));
    }
    context.expressions.plain(upsert.conflictWhere, own);
    String name =
        insert.rowAlias != null
            ? Names.last(insert.rowAlias)
            : context.session.syntax().fold("excluded");
    List<String> aliases = Names.of(insert.rowAliasColumns);
    Source proposed =
        new Source(
            name,
            upsert,
            insert,
            Source.Contents.of(aliases.isEmpty() ? target.attributes() : inserted),
            aliases);
    // ON DUPLICATE KEY UPDATE can also see the FROM items of the query that feeds the insert.
    Scope feeding =
        upsert.duplicateKey && insert.source != null
            ? context.queries.scopeOf(insert.source)
            : null;
    Scope scope =
        Objects.requireNonNullElse(feeding, outer)
            .inner(List.of(proposed), aliases.isEmpty() ? List.of() : proposed.attributes())
            .inner(target);
    assign(upsert.assignments, own, scope);
    context.expressions.plain(upsert.where, scope);
  }

  private Scope update(Update update, Scope outer) throws SQLException {
    Scope scope = context.from.scope(update, outer, update.target, update.from);
    Source target = target(scope);
    assign(
        update.assignments, update.target instanceof TableRef ? outer.inner(target) : scope, scope);
    context.expressions.plain(update.where, scope);
    context.ordering.orderBy(update.orderBy, List.of(), scope);
    context.expressions.plain(update.limit, outer);
    context.expressions.plain(update.extras, scope);
    return scope;
  }

  private Scope delete(Delete delete, Scope outer) throws SQLException {
    Scope scope = context.from.scope(delete, outer, delete.from, delete.using);
    target(scope);
    context.expressions.plain(delete.where, scope);
    context.ordering.orderBy(delete.orderBy, List.of(), scope);
    context.expressions.plain(delete.limit, outer);
    context.expressions.plain(delete.extras, scope);
    return scope;
  }

  private Scope merge(Merge merge, Scope outer) throws SQLException {
    Scope both = context.from.scope(merge, outer, merge.target, merge.source);
    Source target = target(both);
    Scope own = outer.inner(target);
    Scope sourceOnly =
        outer.inner(
            both.sources().subList(1, both.sources().size()),
            both.columns().subList(target.attributes().size(), both.columns().size()));
    context.expressions.plain(merge.on, both);
    for (SqlNode node : merge.whens) {
      MergeWhen when = (MergeWhen) node;
      Scope scope =
          switch (when.match) {
            case MATCHED -> both;
            case NOT_MATCHED ->
                context.has(Behavior.UNMATCHED_MERGE_SEES_TARGET)
                    ? own.inner(sourceOnly.sources(), sourceOnly.columns())
                    : sourceOnly;
            case NOT_MATCHED_BY_SOURCE -> own;
          };
      context.expressions.plain(when.condition, scope);
      context.expressions.plain(when.where, scope);
      assign(when.assignments, own, scope);
      if (when.values != null) {
        List<Value> row = row(when.values, scope);
        List<Attribute> columns =
            when.columns.isEmpty()
                ? spellOut(when, target, row.size(), afterInsert(when, when.values))
                : columns(when.columns, own);
        store(target, columns, row);
        context.relations.checkWrite(target, columns);
      }
    }
    // RETURNING * lists the source's columns before the target's.
    return both.with(both.sources(), Flow.concat(sourceOnly.columns(), target.attributes()));
  }

  private Span afterInsert(MergeWhen when, SqlNode values) {
    int limit = context.tree.span(values).start();
    int end =
        context.tree.tokens(when).stream()
            .filter(token -> token.is("INSERT") && token.start() < limit)
            .mapToInt(Token::end)
            .max()
            .orElseThrow();
    return new Span(end, end);
  }

  /**
   * The first table of a write. Generated keys come from it if the write is the whole statement.
   */
  private Source target(Scope scope) {
    Source target = scope.sources().get(0);
    SqlNode root = context.tree.root();
    if (target.owner() == (root instanceof SqlWith with ? with.body : root)) {
      for (Attribute attribute : target.attributes()) {
        ProtectedColumn column = attribute.protectedColumn();
        if (column != null) {
          context.found.keys.put(attribute.name(), column);
        }
      }
    }
    return target;
  }

  private void assign(SqlNodeList assignments, Scope targets, Scope scope) throws SQLException {
    for (SqlNode node : assignments) {
      Assignment assignment = (Assignment) node;
      List<Attribute> columns = columns(assignment.columns, targets);
      context.expressions.plain(assignment.subscripts, scope);
      Value value =
          assignment.multiple
              ? context.equality.operand(assignment.value, scope)
              : context.expressions.value(assignment.value, scope);
      Source target = Objects.requireNonNullElse(columns.get(0).source(), targets.sources().get(0));
      if (!assignment.subscripts.isEmpty() && columns.get(0).value().secret() != null) {
        value = Value.PLAIN; // Part of a ciphertext cannot be replaced.
      }
      store(
          target,
          columns,
          assignment.multiple && value instanceof Value.Row row ? row.fields() : List.of(value));
      context.relations.checkWrite(target, columns);
    }
  }

  /** The columns that a write lists. They belong to its own tables, never to an outer query's. */
  private List<Attribute> columns(SqlNodeList names, Scope targets) throws SQLException {
    Scope own = Scope.empty(targets.naming()).inner(targets.sources(), targets.columns());
    List<Attribute> columns = new ArrayList<>();
    for (SqlNode node : names) {
      SqlIdentifier name = (SqlIdentifier) node;
      // Where rows are values, a.b is the field b of the column a.
      Attribute column =
          own.column(context.has(Behavior.ROWS_ARE_VALUES) ? name.names.subList(0, 1) : name.names);
      if (column == null) {
        throw context.names.unknown(name, own);
      } else if (!column.isUnknown()) {
        context.found.references.put(name, column);
      }
      columns.add(column);
    }
    return columns;
  }

  /** The row is empty if its values are ones that the catalog does not describe. */
  private void store(Source target, List<Attribute> columns, List<Value> row) throws SQLException {
    if (columns.size() == row.size()) {
      for (int i = 0; i < row.size(); i++) {
        context.flow.store(columns.get(i), row.get(i));
      }
      return;
    }
    // The database would reject the wrong number of values only after it had seen them.
    ProtectedColumn secret = row.isEmpty() ? SelectList.row(columns).secret() : target.secret();
    if (secret != null) {
      throw context.relations.perhapsStale(
          Errors.refused(
              secret
                  + " is encrypted, and the values for "
                  + target.name()
                  + " cannot be paired with its columns",
              "List the columns, and give one named value for each."));
    }
    context.flow.store(Attribute.UNKNOWN, new Value.Row(row));
  }
}
