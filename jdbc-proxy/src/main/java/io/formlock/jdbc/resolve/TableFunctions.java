package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.Need.Reason;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Cast;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.TableRef;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;

/** The columns of a function in FROM. */
final class TableFunctions {

  private final Context context;

  TableFunctions(Context context) {
    this.context = context;
  }

  Source.Contents contents(TableRef ref, Scope scope) throws SQLException {
    if (ref.source instanceof FunctionCall call) {
      if (context.functions.isUnnest(call)) {
        return unnest(ref, call, scope);
      } else if (call.upperName().equals("TABLE")
          && call.keywords.stream().noneMatch(String::isEmpty)) {
        return table(call, scope);
      }
    }
    Value value = context.expressions.value(ref.source, scope);
    ProtectedColumn secret = value.secret();
    if (secret != null) {
      throw Errors.refused(
          secret + " is encrypted, and is passed to a table function",
          "Select the column itself and apply the function in the application.");
    }
    context.flow.plaintext(ref.source, Reason.OPERATION, "a table function", List.of(value));
    List<Attribute> columns =
        names(ref).stream().map(name -> new Attribute(name, Value.PLAIN)).toList();
    return columns.isEmpty() ? Source.Contents.UNKNOWN : Source.Contents.of(numbered(ref, columns));
  }

  /** The columns of the functions that are common beside a table; none for any other. */
  private List<String> names(TableRef ref) {
    return ref.source instanceof FunctionCall call && context.functions.isBuiltIn(call)
        ? context.semantics.tableFunctionColumns(call.upperName(), FromClause.name(ref))
        : List.of();
  }

  /**
   * H2's {@code TABLE(name type = array, …)}, whose arguments are casts with names for keywords.
   */
  private Source.Contents table(FunctionCall call, Scope scope) throws SQLException {
    Flow flow = context.flow;
    List<Attribute> columns = new ArrayList<>();
    for (int i = 0; i < call.arguments.size(); i++) {
      Cast column = (Cast) call.arguments.get(i);
      Value given = context.expressions.value(column.operand, scope);
      Value element =
          given instanceof Value.Row row
              ? flow.choose(call, "TABLE()", row.fields())
              : column.operand instanceof SqlLiteral ? given : flow.element(call, "TABLE()", given);
      columns.add(new Attribute(call.keywords.get(i), flow.cast(call, column.type, element)));
    }
    return Source.Contents.of(columns);
  }

  private Source.Contents unnest(TableRef ref, FunctionCall call, Scope scope) throws SQLException {
    List<Attribute> columns = new ArrayList<>();
    for (Value array : context.expressions.values(call.arguments, scope)) {
      String name = call.arguments.size() == 1 ? FromClause.name(ref) : "unnest";
      columns.add(
          new Attribute(
              context.has(Behavior.UNNEST_IS_NAMED_LIKE_VALUES)
                  ? context.queries.valuesName(columns.size())
                  : name,
              context.flow.element(call, "UNNEST", array)));
    }
    // An array of rows gives several columns for one argument.
    List<Attribute> all = numbered(ref, columns);
    boolean known =
        ref.columns.size() <= all.size()
            && columns.stream().noneMatch(c -> c.value() instanceof Value.Row)
            && (!ref.columns.isEmpty() || call.arguments.stream().noneMatch(this::mayHoldRows));
    return Source.Contents.of(known ? all : Flow.concat(all, List.of(Attribute.UNKNOWN)));
  }

  private boolean mayHoldRows(SqlNode array) {
    return array instanceof Cast cast
        ? !Casts.isScalar(cast.type)
        : array.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR
            && SyntaxTree.children(array).stream().anyMatch(this::mayHoldRows);
  }

  /** A table function's columns, and the one that WITH ORDINALITY adds. */
  private List<Attribute> numbered(TableRef ref, List<Attribute> columns) {
    String name = context.session.syntax().fold(context.semantics.ordinalityColumn());
    return context.tree.tokens(ref).stream().anyMatch(token -> token.is("ORDINALITY"))
        ? Flow.concat(columns, List.of(new Attribute(name, Value.PLAIN)))
        : columns;
  }
}
