package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.resolve.Value.Cipher;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.TableRef;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;

/** The items of a WITH list, with their recursion. */
final class CommonTables {
  private final Pass pass;

  CommonTables(Pass pass) {
    this.pass = pass;
  }

  /** The scope that follows one item of a WITH list. */
  NameScope define(SqlWithItem item, SqlWith with, NameScope scope) throws SQLException {
    String name = NameResolver.last(item.name);
    boolean recursive =
        with.withList.stream().anyMatch(each -> ((SqlWithItem) each).recursive.booleanValue());
    NameScope inner = scope;
    boolean seesItself = recursive || pass.has(Behavior.RECURSION_IS_IMPLICIT);
    if (seesItself) {
      // It can see itself and the items after it, whose columns are not known yet.
      for (SqlNode later :
          with.withList.subList(with.withList.indexOf(item), with.withList.size())) {
        inner =
            recursive || later == item
                ? inner.withTable(NameResolver.last(((SqlWithItem) later).name), FromClause.PENDING)
                : inner;
      }
    }
    // The grammar leaves a query with SEARCH or CYCLE inside an opaque node.
    SqlNode query = item.query instanceof Opaque opaque ? opaque.queries.get(0) : item.query;
    List<Attribute> outputs =
        seesItself && refersTo(query, name)
            ? recursion(item, query, inner)
            : pass.queries.outputs(query, inner);
    Source.Contents contents = contents(item, outputs);
    return scope.withTable(
        name,
        item.query instanceof Opaque ? searched(item.query, query, contents, scope) : contents);
  }

  /** Adds the columns that SEARCH and CYCLE define, which hold the values that they list. */
  private Source.Contents searched(
      SqlNode whole, SqlNode query, Source.Contents contents, NameScope scope) throws SQLException {
    int end = pass.tree.outerSpan(query).end();
    List<Token> clauses =
        pass.tree.tokens(whole).stream().dropWhile(token -> token.start() < end).toList();
    List<Attribute> columns = new ArrayList<>(contents.columns());
    List<Value> listed = new ArrayList<>();
    boolean cycle = false;
    for (int i = 1; i < clauses.size(); i++) {
      Token before = clauses.get(i - 1);
      String name = clauses.get(i).value();
      if (before.is("CYCLE") || before.is("BY")) {
        cycle = before.is("CYCLE");
        listed.clear();
      }
      if (before.is("CYCLE") || before.is("BY") || before.is(",")) {
        Attribute column = scope.named(contents.columns(), name);
        listed.add(column == null ? SelectList.row(contents.columns()) : column.value());
        pass.flow.equate(whole, "SEARCH or CYCLE", listed.get(listed.size() - 1));
      } else if (before.is("SET") || before.is("USING")) {
        boolean mark = cycle && before.is("SET");
        columns.add(new Attribute(name, mark ? Value.PLAIN : new Value.Row(List.copyOf(listed))));
      }
    }
    if (SelectList.row(columns).secret() != null) {
      pass.found.forbidSplitting();
    }
    return Source.Contents.of(columns, whole);
  }

  /** Starts from the first branch, and goes round until the columns stop changing kind. */
  private List<Attribute> recursion(SqlWithItem item, SqlNode query, NameScope scope)
      throws SQLException {
    SqlNode anchor = query;
    String name = NameResolver.last(item.name);
    while (refersTo(anchor, name)
        && (anchor instanceof Ordered || anchor.getKind() == SqlKind.UNION)) {
      anchor = anchor instanceof Ordered ordered ? ordered.query : ((SqlCall) anchor).operand(0);
    }
    List<Attribute> assumed = pass.queries.outputs(anchor, scope);
    if (pass.has(Behavior.FIRST_BRANCH_TYPES_RECURSION)) {

      assumed.forEach(column -> pass.flow.keepsOwnType(column.value()));
    }
    while (true) {
      List<Attribute> outputs =
          pass.queries.outputs(query, scope.withTable(name, contents(item, assumed)));
      if (kinds(outputs).equals(kinds(assumed))) {
        return outputs;
      }
      assumed = outputs;
    }
  }

  private static List<Object> kinds(List<Attribute> outputs) {
    return SelectList.row(outputs).leaves().stream()
        .<Object>map(
            value ->
                value instanceof Cipher cipher
                    ? List.of(
                        Set.copyOf(cipher.columns()), cipher.folds().size(), cipher.recollated())
                    : value.getClass())
        .toList();
  }

  private boolean refersTo(SqlNode query, String table) {
    if (query instanceof TableRef ref && ref.source instanceof SqlIdentifier name) {
      return name.isSimple() && name.getSimple().equalsIgnoreCase(table);
    }
    return SyntaxTree.children(query).stream().anyMatch(child -> refersTo(child, table));
  }

  private Source.Contents contents(SqlWithItem item, List<Attribute> outputs) throws SQLException {
    List<String> aliases = NameResolver.of(item.columnList);
    Source.Contents contents =
        pass.from.renamable(item.query, Source.Contents.of(outputs, item.query), aliases);
    List<Attribute> columns = new ArrayList<>(contents.columns());
    for (int i = 0; i < Math.min(aliases.size(), columns.size()); i++) {
      columns.set(i, columns.get(i).repeated(aliases.get(i), columns.get(i).value()));
    }
    return Source.Contents.of(columns, item.query);
  }
}
