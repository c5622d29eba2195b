package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.Need.Reason;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.lex.Construct;
import io.formlock.jdbc.sql.tree.Cast;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.Opaque;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlCase;
import org.jspecify.annotations.Nullable;

/** The columns that a select list or a RETURNING list gives. */
final class SelectList {
  private static final int COPY_COST = 50;

  private final Pass pass;
  private final IdentityHashMap<SqlNode, List<Attribute>> starred = new IdentityHashMap<>();

  SelectList(Pass pass) {
    this.pass = pass;
  }

  List<Attribute> outputs(SqlNodeList items, NameScope scope) throws SQLException {
    List<Attribute> outputs = new ArrayList<>();

    NameScope inner =
        pass.has(Behavior.SELECT_LIST_SEES_ALIASES) ? scope.withAliases(outputs, List.of()) : scope;
    for (SqlNode item : items) {
      if (item instanceof SqlIdentifier star && star.isStar()) {
        outputs.addAll(expand(star, scope));
      } else if (item instanceof Opaque opaque && isStarWithExceptions(opaque)) {
        outputs.addAll(expandExcept(opaque, scope));
      } else if (item instanceof Opaque opaque && opaque.expands) {
        pass.expressions.plain(item, inner);
        outputs.add(Attribute.UNKNOWN);
      } else {
        boolean aliased = item.getKind() == SqlKind.AS;
        SqlNode expression = aliased ? ((SqlCall) item).operand(0) : item;
        Value value = pass.expressions.value(expression, inner);
        String name =
            aliased ? NameResolver.last(((SqlCall) item).operand(1)) : implicitName(expression);
        outputs.add(Attribute.selected(name, value, expression, pass.found.reference(expression)));
      }
    }
    return outputs;
  }

  /** The statement's own result. */
  void returned(SqlNode statement, List<Attribute> outputs) throws SQLException {
    for (Attribute output : outputs) {
      SqlNode expression = output.expression();
      pass.flow.returned(expression == null ? statement : expression, output.value());
    }
    int first = outputs.indexOf(Attribute.UNKNOWN);
    if (first >= 0) {
      // The columns before the unknown ones count from the start, and those after from the end.
      requireKnown(statement, outputs.subList(first, outputs.lastIndexOf(Attribute.UNKNOWN) + 1));
      if (row(outputs).secret() != null) {
        pass.found.forbidSplitting();
      }
    }
  }

  /** The values of outputs that are going to be told apart by position, not by name. */
  List<Value> byPosition(SqlNode query, List<Attribute> outputs) throws SQLException {
    requireKnown(query, outputs);
    outputs.forEach(this::spellOut);
    return outputs.stream().map(Attribute::value).toList();
  }

  static Value row(List<Attribute> outputs) {
    return new Value.Row(outputs.stream().map(Attribute::value).toList());
  }

  /** Beside columns of unknown number, no protected one has a known position. */
  private void requireKnown(SqlNode query, List<Attribute> outputs) throws SQLException {
    if (outputs.contains(Attribute.UNKNOWN)) {
      ProtectedColumn secret = row(outputs).secret();
      if (secret != null) {
        throw Errors.refused(
            secret + " is encrypted, and is selected beside a * whose columns are not known",
            "Name the columns instead of *.");
      }
      pass.flow.plaintext(query, Reason.OPERATION, "*", List.of(row(outputs)));
    }
  }

  private List<Attribute> expand(SqlIdentifier star, NameScope scope) throws SQLException {
    List<Attribute> columns = scope.columns();
    if (star.names.size() > 1) {
      Source source = scope.source(NameResolver.qualifier(star));
      if (source == null) {
        throw pass.names.unknown(star, scope);
      }
      columns = source.attributes();
    }
    List<Attribute> visible = columns.stream().filter(column -> !column.invisible()).toList();
    pass.budget.spend(visible.size() * COPY_COST);
    starred.put(star, visible);
    return visible.stream()
        .map(column -> column.isUnknown() ? column : column.selectedBy(star))
        .toList();
  }

  /** H2's {@code * EXCEPT (a, b)}. */
  private boolean isStarWithExceptions(Opaque item) {
    return pass.session.syntax().has(Construct.STAR_EXCEPT)
        && item.expands
        && item.names.get(0) instanceof SqlIdentifier star
        && star.isStar()
        && pass.tree.tokens(item).stream().anyMatch(token -> token.is("EXCEPT"));
  }

  private List<Attribute> expandExcept(Opaque item, NameScope scope) throws SQLException {
    SqlIdentifier star = (SqlIdentifier) item.names.get(0);
    List<Attribute> columns = new ArrayList<>(expand(star, scope));
    starred.remove(star);
    for (SqlNode name : item.names.subList(1, item.names.size())) {
      Attribute excepted = scope.column(((SqlIdentifier) name).names);
      columns.removeIf(column -> excepted != null && excepted.equals(column.origin()));
    }
    pass.found.forbidSplitting();
    return columns;
  }

  /** Replaces the star behind an output with names, which another connection cannot reorder. */
  private void spellOut(Attribute output) {
    for (Attribute column = output; column != null; column = column.origin()) {
      SqlIdentifier star = column.star();
      Source source = column.source();
      if (source != null && source.relation() != null) {
        return; // Beyond this lies a view's text, not the statement's.
      } else if (star != null && (pass.found.edits.containsKey(star) || spellOut(star))) {
        return;
      }
    }
  }

  private boolean spellOut(SqlIdentifier star) {
    List<String> names = new ArrayList<>();
    for (Attribute column : starred.getOrDefault(star, List.of())) {
      Source source = column.source();
      if (column.name().isEmpty() || (source != null && source.name().isEmpty())) {
        return false;
      }
      String qualifier = source == null ? "" : pass.session.quote(source.name()) + ".";
      names.add(qualifier + pass.session.quote(column.name()));
    }
    // TABLE t has a star that stands nowhere in the text.
    boolean written = pass.tree.text(star).endsWith("*");
    if (!written
        || names.isEmpty()
        || names.stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().count()
            < names.size()) {
      return false;
    }
    pass.found.edits.put(
        star, new TextEdit(pass.tree.span(star), " " + String.join(", ", names) + " "));
    return true;
  }

  /** The name by which ORDER BY or an outer query can refer to an item that has no alias. */
  private String implicitName(SqlNode expression) {
    if (expression instanceof SqlIdentifier name) {
      Attribute column = pass.found.reference(name);
      return column == null ? NameResolver.last(name) : column.name();
    } else if (!pass.has(Behavior.NAMES_EXPRESSIONS)) {
      return "";
    }
    String borrowed = borrowedName(expression);
    if (borrowed.isEmpty() && expression instanceof Cast cast) {
      return cast.type.name().toLowerCase(Locale.ROOT);
    }
    return borrowed.isEmpty() && expression instanceof SqlCase ? "case" : borrowed;
  }

  /** PostgreSQL names an expression after the column, function or subquery at its heart. */
  private String borrowedName(@Nullable SqlNode node) {
    if (node instanceof SqlIdentifier name) {
      return NameResolver.last(name);
    } else if (node instanceof FunctionCall call) {
      return NameResolver.last(call.name);
    } else if (node instanceof Cast cast) {
      return borrowedName(cast.operand);
    } else if (node instanceof SqlCase choice) {
      return borrowedName(choice.getElseOperand());
    } else if (node != null && Nodes.isQuery(node)) {
      return pass.found.outputs(node).stream().findFirst().map(Attribute::name).orElse("");
    } else if (node instanceof SqlCall call && call.getOperator().getName().equals(".")) {
      return pass.names.fieldName(call);
    } else if (node instanceof SqlCall call) {
      return switch (call.getKind()) {
        case ARRAY_VALUE_CONSTRUCTOR, ARRAY_QUERY_CONSTRUCTOR -> "array";
        case EXISTS, ROW -> call.getKind().lowerName;
        default ->
            Set.of("COLLATE", "[]").contains(call.getOperator().getName())
                ? borrowedName(call.operand(0))
                : "";
      };
    }
    return "";
  }
}
