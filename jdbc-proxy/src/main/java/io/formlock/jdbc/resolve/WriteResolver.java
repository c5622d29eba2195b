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
final class WriteResolver {
  private final Pass pass;

  WriteResolver(Pass pass) {
    this.pass = pass;
  }

  /** Whether a FROM item is the table that its statement writes, which no WITH item can hide. */
  static boolean isTarget(SqlNode item, SqlNode owner) {
    return (owner instanceof Insert insert && insert.target == item)
        || (owner instanceof Update update && update.target == item)
        || (owner instanceof Delete delete && delete.from == item)
        || (owner instanceof Merge merge && merge.target == item);
  }

  /** Resolves a write, and gives the columns of its RETURNING list. */
  List<Attribute> returning(SqlNode write, NameScope outer) throws SQLException {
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
  private List<Attribute> outputs(Returning returning, NameScope scope) throws SQLException {
    if (returning.isEmpty() || !pass.has(Behavior.RETURNS_OLD_AND_NEW)) {
      return pass.selectList.outputs(returning, scope);
    }
    Source target = scope.sources().get(0);
    List<Source> sources = new ArrayList<>(scope.sources());
    List<String> names = new ArrayList<>();
    Stream.of(returning.oldAlias, returning.newAlias)
        .filter(Objects::nonNull)
        .forEach(alias -> names.add(NameResolver.last(alias)));
    names.addAll(returning.oldAlias == null ? List.of("old") : List.of());
    names.addAll(returning.newAlias == null ? List.of("new") : List.of());
    for (String name : names) {
      // A table or an alias that is called old or new keeps the name.
      if (sources.stream().noneMatch(source -> source.name().equals(name))) {
        sources.add(target.again(name));
      }
    }
    return pass.selectList.outputs(returning, scope.with(sources, scope.columns()));
  }

  private NameScope insert(Insert insert, NameScope outer) throws SQLException {
    NameScope scope = pass.from.scope(insert, outer, insert.target);
    Source target = target(scope);
    List<Attribute> columns = columns(insert.columns, scope);
    if (insert.source != null) {

      NameScope visible =
          pass.has(Behavior.VALUES_SEE_TARGET) && insert.source.getKind() == SqlKind.VALUES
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
    pass.relations.checkWrite(target, columns);
    assign(insert.assignments, scope, scope);
    for (Attribute key : columns(insert.keys, scope)) {
      pass.flow.equate(insert, "MERGE by KEY", key.value());
    }
    if (insert.upsert != null) {
      upsert(insert, insert.upsert, columns, outer);
    }
    return scope;
  }

  /** After the table; or in place of MySQL's {@code ()}, which means all the columns. */
  private Span placeOfColumns(Insert insert) {
    int start = pass.tree.span(insert.target).end();
    List<Token> after =
        pass.tree.tokens(insert).stream()
            .dropWhile(token -> token.start() < start)
            .limit(2)
            .toList();
    return new Span(start, insert.hasColumnList ? after.get(1).end() : start);
  }

  /** VALUES is taken row by row, so that one row's expression does not constrain another's. */
  private List<List<Value>> rows(SqlNode source, NameScope scope) throws SQLException {
    if (source.getKind() != SqlKind.VALUES) {
      List<Attribute> outputs = pass.queries.outputs(source, scope);
      List<Value> values = pass.selectList.byPosition(source, outputs);
      return List.of(outputs.contains(Attribute.UNKNOWN) ? List.of() : values);
    }
    List<List<Value>> rows = new ArrayList<>();
    for (SqlNode row : SyntaxTree.children(source)) {
      rows.add(row(row, scope));
    }
    return rows;
  }

  /** A row of VALUES; empty if an item such as {@code (r).*} gives any number of values. */
  private List<Value> row(SqlNode row, NameScope scope) throws SQLException {
    List<SqlNode> items = SyntaxTree.children(row);
    List<Value> values = pass.expressions.values(items, scope);
    if (items.stream()
        .anyMatch(
            item ->
                (item instanceof Opaque opaque && opaque.expands)
                    || (item instanceof SqlIdentifier name && name.isStar()))) {
      pass.flow.store(Attribute.UNKNOWN, new Value.Row(values));
      return List.of();
    }
    return values;
  }

  /**
   * NameResolver the columns of an insert that lists none, so that reordering them misplaces
   * nothing.
   */
  private List<Attribute> spellOut(SqlNode insert, Source target, int count, Span place) {
    List<Attribute> columns =
        target.attributes().stream().filter(column -> !column.invisible()).toList();
    if (pass.has(Behavior.FILLS_SHORT_ROWS) && count > 0 && count < columns.size()) {
      columns = columns.subList(0, count);
    }
    if (count > 0 && target.secret() != null) {
      String names =
          columns.stream()
              .map(column -> pass.session.quote(column.name()))
              .collect(Collectors.joining(", ", " (", ") "));
      pass.found.edits.put(insert, new TextEdit(place, names));
    }
    return columns;
  }

  private void upsert(Insert insert, Upsert upsert, List<Attribute> inserted, NameScope outer)
      throws SQLException {
    Source target = pass.found.sources(insert).get(0);
    NameScope own = outer.inner(target);
    for (SqlNode key : upsert.conflictTarget) {
      pass.flow.equate(key, "ON CONFLICT", pass.expressions.value(key, own));
    }
    pass.expressions.plain(upsert.conflictWhere, own);
    String name =
        insert.rowAlias != null
            ? NameResolver.last(insert.rowAlias)
            : pass.session.syntax().fold("excluded");
    List<String> aliases = NameResolver.of(insert.rowAliasColumns);
    Source proposed =
        new Source(
            name,
            upsert,
            insert,
            Source.Contents.of(aliases.isEmpty() ? target.attributes() : inserted),
            aliases);
    // ON DUPLICATE KEY UPDATE can also see the FROM items of the query that feeds the insert.
    NameScope feeding =
        upsert.duplicateKey && insert.source != null ? pass.queries.scopeOf(insert.source) : null;
    NameScope scope =
        Objects.requireNonNullElse(feeding, outer)
            .inner(List.of(proposed), aliases.isEmpty() ? List.of() : proposed.attributes())
            .inner(target);
    assign(upsert.assignments, own, scope);
    pass.expressions.plain(upsert.where, scope);
  }

  private NameScope update(Update update, NameScope outer) throws SQLException {
    NameScope scope = pass.from.scope(update, outer, update.target, update.from);
    Source target = target(scope);
    assign(
        update.assignments, update.target instanceof TableRef ? outer.inner(target) : scope, scope);
    pass.expressions.plain(update.where, scope);
    pass.ordering.orderBy(update.orderBy, List.of(), scope);
    pass.expressions.plain(update.limit, outer);
    pass.expressions.plain(update.extras, scope);
    return scope;
  }

  private NameScope delete(Delete delete, NameScope outer) throws SQLException {
    NameScope scope = pass.from.scope(delete, outer, delete.from, delete.using);
    target(scope);
    pass.expressions.plain(delete.where, scope);
    pass.ordering.orderBy(delete.orderBy, List.of(), scope);
    pass.expressions.plain(delete.limit, outer);
    pass.expressions.plain(delete.extras, scope);
    return scope;
  }

  private NameScope merge(Merge merge, NameScope outer) throws SQLException {
    NameScope both = pass.from.scope(merge, outer, merge.target, merge.source);
    Source target = target(both);
    NameScope own = outer.inner(target);
    NameScope sourceOnly =
        outer.inner(
            both.sources().subList(1, both.sources().size()),
            both.columns().subList(target.attributes().size(), both.columns().size()));
    pass.expressions.plain(merge.on, both);
    for (SqlNode node : merge.whens) {
      MergeWhen when = (MergeWhen) node;
      NameScope scope =
          switch (when.match) {
            case MATCHED -> both;
            case NOT_MATCHED ->
                pass.has(Behavior.UNMATCHED_MERGE_SEES_TARGET)
                    ? own.inner(sourceOnly.sources(), sourceOnly.columns())
                    : sourceOnly;
            case NOT_MATCHED_BY_SOURCE -> own;
          };
      pass.expressions.plain(when.condition, scope);
      pass.expressions.plain(when.where, scope);
      assign(when.assignments, own, scope);
      if (when.values != null) {
        List<Value> row = row(when.values, scope);
        List<Attribute> columns =
            when.columns.isEmpty()
                ? spellOut(when, target, row.size(), afterInsert(when, when.values))
                : columns(when.columns, own);
        store(target, columns, row);
        pass.relations.checkWrite(target, columns);
      }
    }
    // RETURNING * lists the source's columns before the target's.
    return both.with(both.sources(), ValueFlow.concat(sourceOnly.columns(), target.attributes()));
  }

  private Span afterInsert(MergeWhen when, SqlNode values) {
    int limit = pass.tree.span(values).start();
    int end =
        pass.tree.tokens(when).stream()
            .filter(token -> token.is("INSERT") && token.start() < limit)
            .mapToInt(Token::end)
            .max()
            .orElseThrow();
    return new Span(end, end);
  }

  /**
   * The first table of a write. Generated keys come from it if the write is the whole statement.
   */
  private Source target(NameScope scope) {
    Source target = scope.sources().get(0);
    SqlNode root = pass.tree.root();
    if (target.owner() == (root instanceof SqlWith with ? with.body : root)) {
      for (Attribute attribute : target.attributes()) {
        ProtectedColumn column = attribute.protectedColumn();
        if (column != null) {
          pass.found.keys.put(attribute.name(), column);
        }
      }
    }
    return target;
  }

  private void assign(SqlNodeList assignments, NameScope targets, NameScope scope)
      throws SQLException {
    for (SqlNode node : assignments) {
      Assignment assignment = (Assignment) node;
      List<Attribute> columns = columns(assignment.columns, targets);
      pass.expressions.plain(assignment.subscripts, scope);
      Value value =
          assignment.multiple
              ? pass.equality.operand(assignment.value, scope)
              : pass.expressions.value(assignment.value, scope);
      Source target = Objects.requireNonNullElse(columns.get(0).source(), targets.sources().get(0));
      if (!assignment.subscripts.isEmpty() && columns.get(0).value().secret() != null) {
        value = Value.PLAIN; // Part of a ciphertext cannot be replaced.
      }
      store(
          target,
          columns,
          assignment.multiple && value instanceof Value.Row row ? row.fields() : List.of(value));
      pass.relations.checkWrite(target, columns);
    }
  }

  /** The columns that a write lists. They belong to its own tables, never to an outer query's. */
  private List<Attribute> columns(SqlNodeList names, NameScope targets) throws SQLException {
    NameScope own = NameScope.empty(targets.naming()).inner(targets.sources(), targets.columns());
    List<Attribute> columns = new ArrayList<>();
    for (SqlNode node : names) {
      SqlIdentifier name = (SqlIdentifier) node;
      // Where rows are values, a.b is the field b of the column a.
      Attribute column =
          own.column(pass.has(Behavior.ROWS_ARE_VALUES) ? name.names.subList(0, 1) : name.names);
      if (column == null) {
        throw pass.names.unknown(name, own);
      } else if (!column.isUnknown()) {
        pass.found.references.put(name, column);
      }
      columns.add(column);
    }
    return columns;
  }

  /** The row is empty if its values are ones that the catalog does not describe. */
  private void store(Source target, List<Attribute> columns, List<Value> row) throws SQLException {
    if (columns.size() == row.size()) {
      for (int i = 0; i < row.size(); i++) {
        pass.flow.store(columns.get(i), row.get(i));
      }
      return;
    }
    // The database would reject the wrong number of values only after it had seen them.
    ProtectedColumn secret = row.isEmpty() ? SelectList.row(columns).secret() : target.secret();
    if (secret != null) {
      throw pass.relations.perhapsStale(
          Errors.refused(
              secret
                  + " is encrypted, and the values for "
                  + target.name()
                  + " cannot be paired with its columns",
              "List the columns, and give one named value for each."));
    }
    pass.flow.store(Attribute.UNKNOWN, new Value.Row(row));
  }
}
