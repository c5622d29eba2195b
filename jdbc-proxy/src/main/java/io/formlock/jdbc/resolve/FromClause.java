package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.Need.Reason;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.tree.DeltaTable;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.TableRef;
import io.formlock.policy.ColumnName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Resolves FROM items and joins to the scope that they give a query. */
final class FromClause {
  /** A common table expression that is named before its columns are known. */
  static final Source.Contents PENDING = Source.Contents.of(List.of());

  /** What a FROM item or a join adds to a scope. */
  private record Rows(List<Source> sources, List<Attribute> columns) {
    static final Rows NONE = new Rows(List.of(), List.of());

    Rows and(Rows other) {
      return new Rows(
          ValueFlow.concat(sources, other.sources), ValueFlow.concat(columns, other.columns));
    }

    NameScope in(NameScope outer) {
      return outer.inner(sources, columns);
    }
  }

  /** An ON condition, and the two sides of its join. */
  private record Condition(SqlNode node, Rows operands) {}

  /** One FROM clause as it is being read. */
  private record Clause(SqlNode owner, NameScope outer, List<Condition> conditions) {}

  private final Pass pass;

  FromClause(Pass pass) {
    this.pass = pass;
  }

  /** The scope of a statement with these FROM items, any of which may be absent. */
  NameScope scope(SqlNode owner, NameScope outer, @Nullable SqlNode... items) throws SQLException {
    Clause clause = new Clause(owner, outer, new ArrayList<>());
    Rows all = Rows.NONE;
    for (SqlNode item : items) {
      all = item == null ? all : all.and(rows(item, clause, all));
    }

    NameScope around = pass.has(Behavior.ON_SEES_WHOLE_FROM) ? all.in(outer) : outer;
    for (Condition condition : clause.conditions()) {
      pass.expressions.plain(condition.node(), condition.operands().in(around));
    }
    pass.found.sources.put(owner, all.sources());
    return all.in(outer);
  }

  /** The table of {@code TABLE t}. */
  Source named(SqlIdentifier name, SqlNode owner, NameScope scope) throws SQLException {
    Source source =
        new Source(
            NameResolver.last(name), name, owner, relation(name, name, owner, scope), List.of());
    pass.found.sources.put(owner, List.of(source));
    return source;
  }

  /** Contents whose first columns can take these aliases, which go by position. */
  Source.Contents renamable(SqlNode node, Source.Contents contents, List<String> aliases)
      throws SQLException {
    if (aliases.isEmpty()) {
      return contents;
    }
    pass.selectList.byPosition(node, contents.columns());
    if (!contents.columns().contains(Attribute.UNKNOWN)) {
      return contents;
    }
    List<Attribute> columns =
        aliases.stream().map(alias -> new Attribute(alias, Value.PLAIN)).toList();
    return new Source.Contents(columns, null, contents.query(), null);
  }

  private Rows rows(SqlNode item, Clause clause, Rows before) throws SQLException {
    if (item instanceof SqlJoin join) {
      return join(join, clause, before);
    }
    TableRef ref = (TableRef) item;
    List<String> aliases = NameResolver.of(ref.columns);
    Source.Contents contents = renamable(ref, contents(ref, clause, before), aliases);
    Source source = new Source(name(ref), ref, clause.owner(), contents, aliases);
    pass.expressions.plain(ref.extras, clause.outer().inner(source));
    return new Rows(List.of(source), source.attributes());
  }

  static String name(TableRef ref) {
    if (ref.alias != null) {
      return NameResolver.last(ref.alias);
    } else if (ref.source instanceof FunctionCall call) {
      return NameResolver.last(call.name);
    }
    return ref.source instanceof SqlIdentifier name ? NameResolver.last(name) : "";
  }

  private Source.Contents contents(TableRef ref, Clause clause, Rows before) throws SQLException {
    SqlNode source = ref.source;
    NameScope lateral = before.in(clause.outer());
    if (source instanceof SqlIdentifier name) {
      return relation(name, ref, clause.owner(), clause.outer());
    } else if (source instanceof SqlJoin || source instanceof TableRef) {
      return Source.Contents.of(rows(source, clause, before).columns());
    } else if (source instanceof DeltaTable delta) {
      pass.queries.outputs(delta.statement, clause.outer());
      return Source.Contents.of(pass.found.sources(delta.statement).get(0).attributes());

    } else if (Nodes.isQuery(source)) {
      return Source.Contents.of(
          pass.queries.outputs(source, ref.lateral ? lateral : clause.outer()), source);
    }
    return pass.tableFunctions.contents(ref, lateral);
  }

  private Source.Contents relation(SqlIdentifier name, SqlNode item, SqlNode owner, NameScope scope)
      throws SQLException {
    boolean tablesFirst = pass.has(Behavior.TABLES_HIDE_COMMON_TABLES);
    Source.Contents common =
        name.isSimple() && !WriteResolver.isTarget(item, owner)
            ? scope.table(name.getSimple(), pass.has(Behavior.COMMON_TABLES_IGNORE_CASE))
            : null;
    if (common != null && !PENDING.equals(common) && !tablesFirst) {
      return common;
    } else if (pass.has(Behavior.HAS_DUAL)
        && name.isSimple()
        && !name.isComponentQuoted(0)
        && name.getSimple().equalsIgnoreCase("DUAL")) {
      return Source.Contents.of(List.of());
    }

    Source.Contents stored = common == null || tablesFirst ? pass.relations.find(name.names) : null;
    if (stored != null) {
      noteView(item, stored);
      return stored;
    } else if (PENDING.equals(common)) {
      throw Errors.refused(
          "a statement that reaches an encrypted column uses a common table expression before its columns are known",
          "Define each before it is used, and start a recursive one with the branch that does not recur.");
    } else if (common != null) {
      return common;
    }
    Optional<ColumnName> listed = pass.relations.listedColumn(name.names);
    if (listed.isPresent()) {
      throw Errors.refused(
          listed.get() + " is to be encrypted, and this connection finds no such table",
          "Create the table first, or check the schema and the spelling of its name.");
    }
    return Source.Contents.UNKNOWN;
  }

  private void noteView(SqlNode item, Source.Contents contents) {
    Resolution view = contents.view();
    Relation relation = contents.relation();
    if (view != null && relation != null) {
      pass.found.read(view.reads());
      if (!view.needs().isEmpty()) {
        Need inner = view.needs().get(0);
        pass.found.need(
            new Need(
                item,
                inner.column(),
                Reason.VIEW,
                inner.construct() + " in the view " + relation.name()));
      }
    }
  }

  private Rows join(SqlJoin join, Clause clause, Rows before) throws SQLException {
    Rows left = rows(join.getLeft(), clause, before);
    Rows right = rows(join.getRight(), clause, before.and(left));
    Rows both = left.and(right);
    SqlNode condition = join.getCondition();
    if (join.isNatural() || join.getConditionType() == JoinConditionType.USING) {
      return new Rows(
          both.sources(),
          new CommonColumns(pass, join, clause.outer()).merge(left.columns(), right.columns()));
    } else if (condition != null) {
      clause.conditions().add(new Condition(condition, both));
    }
    return both;
  }
}
