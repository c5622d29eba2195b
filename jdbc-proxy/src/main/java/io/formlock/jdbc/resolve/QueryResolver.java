package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.Need.Reason;
import io.formlock.jdbc.schema.Naming;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** Resolves selects, set operations, VALUES and WITH to their output columns. */
final class QueryResolver {
  private static final int QUERY_COST = 50;
  private static final int SCOPE_COST = 10;

  private final Pass pass;
  private final IdentityHashMap<SqlNode, NameScope> scopes = new IdentityHashMap<>();

  QueryResolver(Pass pass) {
    this.pass = pass;
  }

  /** The outputs of a query, or of a write's RETURNING list. */
  List<Attribute> outputs(SqlNode query, NameScope scope) throws SQLException {
    pass.budget.spend(QUERY_COST + scope.size());
    List<Attribute> outputs = resolve(query, scope);
    pass.found.outputs.put(query, outputs);
    return outputs;
  }

  /** A subquery as an expression: its one column, or a row of them. */
  Value value(SqlNode query, NameScope scope) throws SQLException {
    List<Value> values = pass.selectList.byPosition(query, outputs(query, scope));
    return values.size() == 1 ? values.get(0) : new Value.Row(values);
  }

  /** The names that a query's ORDER BY can see besides its outputs, or null for a set operation. */
  @Nullable NameScope scopeOf(SqlNode query) {
    if (query instanceof Ordered ordered) {
      return scopeOf(ordered.query);
    }
    return query instanceof SqlWith with ? scopeOf(with.body) : scopes.get(query);
  }

  private List<Attribute> resolve(SqlNode query, NameScope scope) throws SQLException {
    if (query instanceof Select select) {
      return select(select, scope);
    } else if (query instanceof Ordered ordered) {
      return ordered(ordered, scope);
    } else if (query instanceof SqlWith with) {
      NameScope inner = scope;
      for (SqlNode item : with.withList) {
        pass.budget.spend(with.withList.size() * SCOPE_COST);
        inner = pass.commonTables.define((SqlWithItem) item, with, inner);
      }
      return outputs(with.body, inner);
    }
    return switch (query.getKind()) {
      case UNION, INTERSECT, EXCEPT -> {
        SqlCall call = (SqlCall) query;
        yield combine(call, outputs(call.operand(0), scope), outputs(call.operand(1), scope));
      }
      case VALUES -> values((SqlCall) query, scope);
      case EXPLICIT_TABLE -> table((SqlCall) query, scope);
      default -> pass.writes.returning(query, scope);
    };
  }

  private List<Attribute> select(Select select, NameScope outer) throws SQLException {
    ExpressionResolver expressions = pass.expressions;
    if (select.getSelectList().stream().allMatch(this::isCount)) {
      pass.ordering.ignoresOrderOf(select.getFrom());
    }
    NameScope scope = pass.from.scope(select, outer, select.getFrom());
    scopes.put(select, scope);
    expressions.plain(select.top, outer);
    List<Attribute> outputs = pass.selectList.outputs(select.getSelectList(), scope);
    NameScope withAliases =
        pass.has(Behavior.HAVING_SEES_ALIASES) ? scope.withAliases(outputs, List.of()) : scope;
    expressions.plain(select.getWhere(), scope);
    List<SqlNode> groups = Objects.requireNonNullElse(select.getGroup(), List.of());
    pass.ordering.groupBy(select, outputs, scope);
    expressions.plain(
        select.getHaving(),
        pass.has(Behavior.ALIASES_HIDE_COLUMNS)
            ? scope.withAliases(outputs, notGrouped(outputs, groups))
            : withAliases);
    for (SqlNode window : select.getWindowList()) {
      pass.windows.window(window, (SqlWindow) window, withAliases);
    }
    if (pass.has(Behavior.ALIASES_HIDE_COLUMNS)) {
      pass.windows.checkAliases(select.getSelectList(), outputs, scope);
      pass.windows.checkAliases(select.getWindowList(), outputs, scope);
    }
    expressions.plain(select.getQualify(), withAliases);
    pass.ordering.distinctOn(select.distinctOn, outputs, scope);
    if (select.isDistinct()) {
      pass.ordering.distinct(select, outputs);
    }
    if (select.into != null) {
      into(select.into, outputs);
    }
    return outputs;
  }

  private boolean isCount(SqlNode item) {
    return (item.getKind() == SqlKind.AS ? ((SqlCall) item).operand(0) : item)
            instanceof FunctionCall call
        && call.upperName().equals("COUNT")
        && call.over == null;
  }

  /** In MySQL's HAVING a name means a select item, unless GROUP BY names a column so. */
  private List<Attribute> notGrouped(List<Attribute> outputs, List<SqlNode> groups) {
    Naming naming = pass.session.naming();
    List<String> grouped =
        groups.stream()
            .filter(SqlIdentifier.class::isInstance)
            .map(item -> NameResolver.last((SqlIdentifier) item))
            .toList();
    return outputs.stream()
        .filter(
            output -> grouped.stream().noneMatch(name -> naming.sameColumn(name, output.name())))
        .toList();
  }

  private void into(Opaque into, List<Attribute> outputs) throws SQLException {
    Object secret = SelectList.row(outputs).secret();
    for (SqlNode name : into.names) {
      secret =
          secret != null
              ? secret
              : pass.relations.listedColumn(((SqlIdentifier) name).names).orElse(null);
    }
    if (secret != null) {
      throw Errors.refused(
          secret
              + " is encrypted, and SELECT INTO would take values where Formlock cannot follow them",
          "Select them into the application, or create the table first and use INSERT with SELECT.");
    }
    pass.flow.plaintext(into, Reason.OPERATION, "INTO", List.of(SelectList.row(outputs)));
  }

  private List<Attribute> ordered(Ordered ordered, NameScope outer) throws SQLException {

    List<Attribute> outputs = outputs(ordered.query, outer);
    NameScope own = scopeOf(ordered.query);
    NameScope scope = own != null ? own : outer.inner(List.of(), outputs);
    pass.ordering.orderBy(ordered, outputs, scope);
    if (pass.has(Behavior.ALIASES_HIDE_COLUMNS)) {
      pass.windows.checkAliases(ordered.orderList, outputs, scope);
    }
    pass.expressions.plain(ordered.offset, outer);
    pass.expressions.plain(ordered.fetch, outer);
    pass.expressions.plain(ordered.extras, scope);
    ProtectedColumn secret = SelectList.row(outputs).secret();
    if (secret != null && !ordered.extras.stream().allMatch(this::leavesColumnsAlone)) {
      throw Errors.refused(
          secret + " is encrypted, and its query ends in a clause that Formlock does not know",
          "Leave the clause out, or do not select the column.");
    }
    return outputs;
  }

  /** MariaDB's ROWS EXAMINED, and the isolation that H2 takes after WITH. */
  private boolean leavesColumnsAlone(SqlNode clause) {
    Token first = pass.tree.tokens(clause).get(0);
    return first.is("ROWS") || first.is("EXAMINED") || first.is("WITH");
  }

  private List<Attribute> combine(SqlCall call, List<Attribute> left, List<Attribute> right)
      throws SQLException {
    String construct = call.getKind().name();
    Value both = SelectList.row(ValueFlow.concat(left, right));
    if (left.contains(Attribute.UNKNOWN)
        || right.contains(Attribute.UNKNOWN)
        || left.size() != right.size()) {
      ProtectedColumn secret = both.secret();
      if (secret != null) {
        throw pass.relations.perhapsStale(
            Errors.refused(
                secret
                    + " is encrypted, and the columns on the two sides of "
                    + construct
                    + " cannot be paired",
                "Name the same number of columns on each side."));
      }
      pass.flow.plaintext(call, Reason.OPERATION, construct, List.of(both));
      return left;
    }
    List<Value> one = pass.selectList.byPosition(call, left);
    List<Value> other = pass.selectList.byPosition(call, right);
    boolean keepsAll =
        call.getKind() == SqlKind.UNION && ((SqlSetOperator) call.getOperator()).isAll();
    List<Attribute> outputs = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      Value value = pass.flow.choose(call, construct, List.of(one.get(i), other.get(i)));
      if (!keepsAll) {
        value = ValueFlow.either(pass.flow.equate(call, construct, value), value);
      }
      outputs.add(left.get(i).repeated(left.get(i).name(), value));
    }
    return outputs;
  }

  private List<Attribute> values(SqlCall values, NameScope scope) throws SQLException {
    List<List<Value>> columns = new ArrayList<>();
    for (SqlNode row : values.getOperandList()) {
      List<Value> fields = pass.expressions.values(SyntaxTree.children(row), scope);
      for (int i = 0; i < fields.size(); i++) {
        if (i == columns.size()) {
          columns.add(new ArrayList<>());
        }
        columns.get(i).add(fields.get(i));
      }
    }
    List<Attribute> outputs = new ArrayList<>();
    for (List<Value> column : columns) {
      outputs.add(
          new Attribute(valuesName(outputs.size()), pass.flow.choose(values, "VALUES", column)));
    }
    return outputs;
  }

  /**
   * The name that the database gives to a column of VALUES. MariaDB takes it from the first row.
   */
  String valuesName(int index) {
    return pass.session.syntax().fold(pass.semantics.valuesColumn(index));
  }

  private List<Attribute> table(SqlCall query, NameScope outer) throws SQLException {
    SqlIdentifier name = query.operand(0);
    NameScope scope = outer.inner(pass.from.named(name, query, outer));
    scopes.put(query, scope);
    return pass.selectList.outputs(
        SqlNodeList.of(SqlIdentifier.star(name.getParserPosition())), scope);
  }
}
