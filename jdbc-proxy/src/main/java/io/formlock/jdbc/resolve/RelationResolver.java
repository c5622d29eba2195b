package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.Value.Cipher;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.Hidden;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.policy.ColumnName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of the tables and views that one statement names, with views followed to tables. */
final class RelationResolver {
  private static final int MAX_VIEW_DEPTH = 32;

  private final Session session;
  private final Catalog catalog;
  private final Map<RelationName, Source.Contents> known = new HashMap<>();
  private int viewDepth;
  private boolean mayBeStale;

  RelationResolver(Session session, Catalog catalog) {
    this.session = session;
    this.catalog = catalog;
  }

  /** The relation of this name, or null if the database has none. */
  Source.@Nullable Contents find(List<String> name) throws SQLException {
    Optional<Relation> found = catalog.relation(name.stream().map(Identifier::exact).toList());
    if (found.isEmpty()) {
      return null;
    }
    Relation relation = found.get();
    Source.Contents contents = known.get(relation.name());
    if (contents == null) {
      contents =
          relation.isView() ? view(relation) : table(relation, catalog.columnsToGuard(relation));
      known.put(relation.name(), contents);
    }
    return contents;
  }

  /** A column that the policy protects in a table of this name, whether or not that exists. */
  Optional<ColumnName> listedColumn(List<String> table) {
    String schema = table.size() > 1 ? table.get(table.size() - 2) : null;
    return listedColumns()
        .filter(column -> column.matchesTable(schema, table.get(table.size() - 1)))
        .findFirst();
  }

  /** Whether the policy protects a column of this name in any table. */
  boolean isListed(String columnName) {
    return listedColumns().anyMatch(column -> column.column().equalsIgnoreCase(columnName));
  }

  /** Has the catalog approve a write to these columns of a table or view. */
  void checkWrite(Source target, List<Attribute> written) throws SQLException {
    Map<Relation, List<String>> byTable = new LinkedHashMap<>();
    Relation relation = target.relation();
    if (relation != null && !relation.isView()) {
      byTable.put(relation, new ArrayList<>());
    }
    for (Attribute attribute : written) {
      Relation table = attribute.table();
      Column column = attribute.column();
      if (table != null && column != null && !table.isView()) {
        byTable.computeIfAbsent(table, key -> new ArrayList<>()).add(column.name());
      }
    }
    for (Map.Entry<Relation, List<String>> table : byTable.entrySet()) {
      catalog.checkWrite(table.getKey(), table.getValue());
    }
  }

  /** Marks a refusal as one that a column added a moment ago would explain. */
  SQLException perhapsStale(SQLException refusal) {
    mayBeStale = true;
    return refusal;
  }

  boolean mayBeStale() {
    return mayBeStale;
  }

  private Stream<ColumnName> listedColumns() {
    return catalog.policy().fields().stream().flatMap(field -> field.columns().stream());
  }

  private static Source.Contents table(Relation table, Map<String, ProtectedColumn> secrets) {
    List<Attribute> attributes = new ArrayList<>();
    for (Column column : table.columns()) {
      ProtectedColumn secret = secrets.get(column.name());
      attributes.add(
          Attribute.of(table, column, secret == null ? Value.PLAIN : Cipher.of(List.of(secret))));
    }
    return new Source.Contents(attributes, table, null, null);
  }

  private Source.Contents view(Relation view) throws SQLException {
    List<Identifier> name =
        List.of(Identifier.exact(view.name().schema()), Identifier.exact(view.name().name()));
    if (!catalog.mayReach(name, List.of())) {
      return table(view, Map.of());
    }
    Resolution definition = definition(view);
    List<Attribute> outputs = definition.outputs(definition.root());
    if (outputs.size() != view.columns().size() || outputs.contains(Attribute.UNKNOWN)) {
      throw perhapsStale(unreadable(view, "its columns cannot be matched with its definition"));
    }
    if (view.kind() == Relation.Kind.MATERIALIZED_VIEW && !definition.needs().isEmpty()) {
      throw definition.refusal();
    }
    List<Attribute> attributes = new ArrayList<>();
    for (int i = 0; i < outputs.size(); i++) {
      Attribute output = outputs.get(i);
      Column column = view.columns().get(i);
      Value value = sealed(output.value().settled());
      attributes.add(
          output.column() == null
              ? Attribute.of(view, column, value)
              : output.repeated(column.name(), value));
    }
    return new Source.Contents(attributes, view, null, definition);
  }

  private Resolution definition(Relation view) throws SQLException {
    if (view.definition() instanceof Hidden hidden) {
      throw Errors.refused(
          hidden.problem("the view " + view.name() + " may show encrypted columns"),
          hidden.wayOut());
    } else if (viewDepth == MAX_VIEW_DEPTH) {
      throw unreadable(view, "it rests on more than " + MAX_VIEW_DEPTH + " other views");
    }
    viewDepth++;
    try {
      SyntaxTree tree = Parsing.parse(((Definition.Text) view.definition()).code(), session);
      Resolution definition = Resolver.resolve(tree, session, this, List.of());
      return ViewLiterals.check(view, definition, session, this);
    } finally {
      viewDepth--;
    }
  }

  /** A view's value as a statement sees it: the statement cannot rewrite the view's literals. */
  private static Value sealed(Value value) {
    if (value instanceof Cipher cipher) {
      return new Cipher(cipher.columns(), List.of(), List.of(), cipher.recollated());
    } else if (value instanceof Value.Array array) {
      return new Value.Array(sealed(array.element()));
    }
    return value;
  }

  private static SQLException unreadable(Relation view, String why) {
    return Errors.refused(
        "the view " + view.name() + " may show encrypted columns, and " + why, "Query its tables.");
  }
}
