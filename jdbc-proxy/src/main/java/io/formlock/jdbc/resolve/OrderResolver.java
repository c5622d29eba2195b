package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.Need.Reason;
import io.formlock.jdbc.schema.Naming;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.Literal;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import io.formlock.jdbc.sql.tree.TableRef;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWith;
import org.jspecify.annotations.Nullable;

/** ORDER BY, GROUP BY and DISTINCT ON, where a name or number can mean a select item. */
final class OrderResolver {
  private static final Set<SqlKind> DIRECTIONS =
      EnumSet.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST);
  private static final Set<SqlKind> GROUPINGS =
      EnumSet.of(
          SqlKind.ROLLUP,
          SqlKind.CUBE,
          SqlKind.GROUPING_SETS,
          SqlKind.GROUP_BY_DISTINCT,
          SqlKind.ROW);
  private static final Pattern ORDINAL = Pattern.compile("-?\\d{1,9}");

  private final Pass pass;
  private final Set<SqlNode> unordered = Resolver.identitySet();

  OrderResolver(Pass pass) {
    this.pass = pass;
  }

  /** An ORDER BY list, which sees a query's outputs before its columns. */
  void orderBy(SqlNodeList items, List<Attribute> outputs, NameScope scope) throws SQLException {
    orderBy(items, outputs, scope, 0, false);
  }

  /** A query's ORDER BY. */
  void orderBy(Ordered query, List<Attribute> outputs, NameScope scope) throws SQLException {
    Select select = query.query instanceof Select own ? own : null;
    boolean shows =
        !unordered.contains(query)
            || query.pagingClause != null
            || (select != null && select.top != null);
    // After the keys of DISTINCT ON, the others choose a row of each group.
    int idle =
        shows
            ? 0
            : select == null || select.distinctOn.isEmpty()
                ? query.orderList.size()
                : select.distinctOn.size();
    orderBy(query.orderList, outputs, scope, idle, select != null && select.getGroup() == null);
    if (query.orderList.isEmpty()
        && query.pagingClause != null
        && select != null
        && pass.has(Behavior.SORTS_GROUPS)
        && !outputs.stream().allMatch(output -> output.expression() instanceof SqlLiteral)) {
      pageOfGroups(select, outputs, scope);
    }
  }

  /** MariaDB sorts groups by their keys, so a page of them depends on that order. */
  private void pageOfGroups(Select select, List<Attribute> outputs, NameScope scope)
      throws SQLException {
    RowKeys rows = new RowKeys(pass.found, List.of());
    for (SqlNode item : Objects.requireNonNullElse(select.getGroup(), List.<SqlNode>of())) {
      Value key = groupKey(undirected(item), outputs, scope);
      if (!rows.determine(pass.found.reference(item))) {
        pass.flow.plaintext(item, Reason.ORDER, "a page of groups without ORDER BY", List.of(key));
      }
      rows.add(pass.found.reference(item));
    }
  }

  /**
   * Resolves the keys.
   *
   * @param idle how many of the first keys make no difference to the answer
   * @param byKeys whether a table's primary key settles the order of its other columns
   */
  private void orderBy(
      SqlNodeList items, List<Attribute> outputs, NameScope scope, int idle, boolean byKeys)
      throws SQLException {
    RowKeys rows = new RowKeys(pass.found, List.of());
    for (int i = 0; i < items.size(); i++) {
      SqlNode item = items.get(i);
      Value key = sortKey(undirected(item), outputs, scope);
      Attribute column = pass.found.reference(undirected(item));
      if (key instanceof Value.Cipher cipher
          && cipher.folds().isEmpty()
          && (i < idle || (byKeys && rows.determine(column)))) {
        pass.found.excuse(new Need(item, cipher.column(), Reason.ORDER, "ORDER BY"));
      } else {
        pass.flow.plaintext(item, Reason.ORDER, "ORDER BY", List.of(key));
      }
      rows.add(column);
    }
  }

  /** Notes a subquery whose rows are only counted or searched. */
  void ignoresOrderOf(@Nullable SqlNode query) throws SQLException {
    if (query instanceof TableRef table) {
      ignoresOrderOf(table.source);
    } else if (query instanceof SqlWith with) {
      ignoresOrderOf(with.body);
    } else if (query instanceof Ordered && !numbersRows()) {
      unordered.add(query);
    }
  }

  /** Whether the statement may count rows as they come, by ROWNUM or in a variable. */
  private boolean numbersRows() throws SQLException {
    List<Token> tokens = pass.tree.tokens(pass.tree.root());
    pass.budget.spend(tokens.size());
    return tokens.stream()
        .anyMatch(token -> token.is("ROWNUM") || token.kind() == Token.Kind.VARIABLE);
  }

  void distinctOn(SqlNodeList items, List<Attribute> outputs, NameScope scope) throws SQLException {
    for (SqlNode item : items) {
      pass.flow.equate(item, "DISTINCT ON", sortKey(item, outputs, scope));
    }
  }

  /** A select's GROUP BY list. */
  void groupBy(Select select, List<Attribute> outputs, NameScope scope) throws SQLException {
    List<SqlNode> items = Objects.requireNonNullElse(select.getGroup(), List.of());
    Set<Integer> ascending = endsBeforeAsc(select);
    IdentityHashMap<SqlNode, Value> keys = new IdentityHashMap<>();
    List<@Nullable Attribute> columns = new ArrayList<>();
    for (SqlNode item : items) {
      if (isGrouping(item)) {
        groupingSet(item, outputs, scope);
        continue;
      }
      SqlNode key = undirected(item);
      Value value = groupKey(key, outputs, scope);
      if (key != item || ascending.contains(pass.tree.outerSpan(item).end())) {
        pass.flow.plaintext(item, Reason.ORDER, "a sorted GROUP BY", List.of(value));
      } else {
        keys.put(item, value);
        columns.add(pass.found.reference(item));
      }
    }
    RowKeys rows = new RowKeys(pass.found, select.rollup ? List.of() : columns);
    for (SqlNode item : items) {
      Value value = keys.get(item);
      if (value != null && !rows.determine(pass.found.reference(item))) {
        pass.flow.equate(item, "GROUP BY", value);
      }
    }
  }

  void distinct(Select select, List<Attribute> outputs) {
    RowKeys rows = new RowKeys(pass.found, outputs);
    pass.flow.equate(
        select,
        "DISTINCT",
        SelectList.row(outputs.stream().filter(output -> !rows.determine(output)).toList()));
  }

  private void groupingSet(SqlNode set, List<Attribute> outputs, NameScope scope)
      throws SQLException {
    for (SqlNode part : SyntaxTree.children(set)) {
      if (isGrouping(part)) {
        groupingSet(part, outputs, scope);
      } else {
        pass.flow.equate(part, "GROUP BY", groupKey(part, outputs, scope));
      }
    }
  }

  /**
   * A name in GROUP BY means a column before an output, except on H2 if that column is not
   * selected.
   */
  private Value groupKey(SqlNode key, List<Attribute> outputs, NameScope scope)
      throws SQLException {
    Value value = position(key, outputs);
    if (value == null && pass.has(Behavior.GROUP_BY_PREFERS_ALIASES) && !isSelected(key, outputs)) {
      value = output(key, outputs, scope);
    }
    return value != null
        ? value
        : pass.expressions.value(key, scope.withAliases(outputs, List.of()));
  }

  private static boolean isGrouping(SqlNode item) {
    return item instanceof SqlNodeList || GROUPINGS.contains(item.getKind());
  }

  private Value sortKey(SqlNode key, List<Attribute> outputs, NameScope scope) throws SQLException {
    if (key instanceof Opaque opaque) {
      // PostgreSQL's ORDER BY 1 USING > can mean a select item too.
      for (SqlNode part : ValueFlow.concat(opaque.literals, opaque.names)) {
        Value item =
            part instanceof SqlLiteral ? position(part, outputs) : output(part, outputs, scope);
        if (item != null
            && item.secret() != null
            && pass.tree.tokens(key).stream().anyMatch(token -> token.is("USING"))) {
          pass.found.forbidSplitting();
          return item;
        }
      }
    }
    Value value = position(key, outputs);
    value = value != null ? value : output(key, outputs, scope);
    return value != null
        ? value
        : pass.expressions.value(key, scope.withAliases(outputs, List.of()));
  }

  /** The value of the output that a number stands for, or null if the key is no such number. */
  private @Nullable Value position(SqlNode key, List<Attribute> outputs) throws SQLException {
    pass.budget.spend(outputs.size());
    // H2 reads a parameter as a position, and so does MySQL once its driver has written it in.
    boolean byParameter =
        key instanceof SqlDynamicParam && pass.has(Behavior.PARAMETERS_ARE_POSITIONS);
    Literal literal = key instanceof SqlLiteral constant ? pass.tree.literal(constant) : null;
    boolean byNumber =
        literal != null
            && literal.type() == Literal.Type.NUMBER
            && ORDINAL.matcher(literal.value()).matches();
    boolean unsure = byParameter || (byNumber && outputs.contains(Attribute.UNKNOWN));
    ProtectedColumn secret = unsure ? SelectList.row(outputs).secret() : null;
    if (secret != null) {
      throw Errors.refused(
          "ORDER BY or GROUP BY has a position that may be that of the encrypted column " + secret,
          "Name the column instead.");
    } else if (literal == null || !byNumber) {
      return null;
    }
    int position = Math.abs(Integer.parseInt(literal.value())); // H2 sorts downwards by -n.
    if (position < 1 || position > outputs.size()) {
      return Value.PLAIN;
    }
    Attribute output = outputs.get(position - 1);
    pass.found.references.put(key, output);
    return output.value();
  }

  /** The value of the output that a bare name stands for, or null if it stands for none. */
  private @Nullable Value output(SqlNode key, List<Attribute> outputs, NameScope scope)
      throws SQLException {
    if (!(key instanceof SqlIdentifier name) || !name.isSimple()) {
      return null;
    }
    Attribute output =
        pass.has(Behavior.FIRST_MATCHING_ITEM_SORTS)
            ? firstMatching(name.getSimple(), outputs)
            : scope.named(outputs, name.getSimple());
    if (output == null) {
      return null;
    }
    pass.found.references.put(key, output);
    return output.value();
  }

  /** The first select item that has the name as its alias or as its column. */
  private @Nullable Attribute firstMatching(String name, List<Attribute> outputs) {
    Naming naming = pass.session.naming();
    return outputs.stream()
        .filter(output -> naming.sameColumn(output.name(), name) || selects(output, name))
        .findFirst()
        .orElse(null);
  }

  private boolean isSelected(SqlNode key, List<Attribute> outputs) {
    return key instanceof SqlIdentifier name
        && outputs.stream().anyMatch(output -> selects(output, NameResolver.last(name)));
  }

  private boolean selects(Attribute output, String column) {
    return output.expression() instanceof SqlIdentifier name
        && name.isSimple()
        && pass.session.naming().sameColumn(name.getSimple(), column);
  }

  /** Where the tokens end that ASC follows, of which the tree keeps no trace. */
  private Set<Integer> endsBeforeAsc(Select select) {
    if (!pass.has(Behavior.SORTS_GROUPS) || select.getGroup() == null) {
      return Set.of();
    }
    List<Token> tokens = pass.tree.tokens(select);
    return IntStream.range(1, tokens.size())
        .filter(i -> tokens.get(i).is("ASC"))
        .mapToObj(i -> tokens.get(i - 1).end())
        .collect(Collectors.toSet());
  }

  static SqlNode undirected(SqlNode item) {
    SqlNode key = item;
    while (DIRECTIONS.contains(key.getKind())) {
      key = ((SqlCall) key).operand(0);
    }
    return key;
  }
}
