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

  private final Pass pass;

  TableFunctions(Pass pass) {
    this.pass = pass;
  }

  Source.Contents contents(TableRef ref, NameScope scope) throws SQLException {
    if (ref.source instanceof FunctionCall call) {
      if (pass.functions.isUnnest(call)) {
        return unnest(ref, call, scope);
      } else if (call.upperName().equals("TABLE")
          && call.keywords.stream().noneMatch(String::isEmpty)) {
        return table(call, scope);
      }
    }
    Value value = pass.expressions.value(ref.source, scope);
    ProtectedColumn secret = value.secret();
    if (secret != null) {
      throw Errors.refused(
          secret + " is encrypted, and is passed to a table function",
          "Select the column itself and apply the function in the application.");
    }
    pass.flow.plaintext(ref.source, Reason.OPERATION, "a table function", List.of(value));
    List<Attribute> columns =
        names(ref).stream().map(name -> new Attribute(name, Value.PLAIN)).toList();
    return columns.isEmpty() ? Source.Contents.UNKNOWN : Source.Contents.of(numbered(ref, columns));
  }

  /** The columns of the functions that are common beside a table; none for any other. */
  private List<String> names(TableRef ref) {
    return ref.source instanceof FunctionCall call && pass.functions.isBuiltIn(call)
        ? pass.semantics.tableFunctionColumns(call.upperName(), FromClause.name(ref))
        : List.of();
  }

  /**
   * H2's {@code TABLE(name type = array, …)}, whose arguments are casts with names for keywords.
   */
  private Source.Contents table(FunctionCall call, NameScope scope) throws SQLException {
    ValueFlow flow = pass.flow;
    List<Attribute> columns = new ArrayList<>();
    for (int i = 0; i < call.arguments.size(); i++) {
      Cast column = (Cast) call.arguments.get(i);
      Value given = pass.expressions.value(column.operand, scope);
      Value element =
          given instanceof Value.Row row
              ? flow.choose(call, "TABLE()", row.fields())
              : column.operand instanceof SqlLiteral ? given : flow.element(call, "TABLE()", given);
      columns.add(new Attribute(call.keywords.get(i), flow.cast(call, column.type, element)));
    }
    return Source.Contents.of(columns);
  }

  private Source.Contents unnest(TableRef ref, FunctionCall call, NameScope scope)
      throws SQLException {
    List<Attribute> columns = new ArrayList<>();
    for (Value array : pass.expressions.values(call.arguments, scope)) {
      String name = call.arguments.size() == 1 ? FromClause.name(ref) : "unnest";
      columns.add(
          new Attribute(
              pass.has(Behavior.UNNEST_IS_NAMED_LIKE_VALUES)
                  ? pass.queries.valuesName(columns.size())
                  : name,
              pass.flow.element(call, "UNNEST", array)));
    }
    // An array of rows gives several columns for one argument.
    List<Attribute> all = numbered(ref, columns);
    boolean known =
        ref.columns.size() <= all.size()
            && columns.stream().noneMatch(c -> c.value() instanceof Value.Row)
            && (!ref.columns.isEmpty() || call.arguments.stream().noneMatch(this::mayHoldRows));
    return Source.Contents.of(known ? all : ValueFlow.concat(all, List.of(Attribute.UNKNOWN)));
  }

  private boolean mayHoldRows(SqlNode array) {
    return array instanceof Cast cast
        ? !CastRules.isScalar(cast.type)
        : array.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR
            && SyntaxTree.children(array).stream().anyMatch(this::mayHoldRows);
  }

  /** A table function's columns, and the one that WITH ORDINALITY adds. */
  private List<Attribute> numbered(TableRef ref, List<Attribute> columns) {
    String name = pass.session.syntax().fold(pass.semantics.ordinalityColumn());
    return pass.tree.tokens(ref).stream().anyMatch(token -> token.is("ORDINALITY"))
        ? ValueFlow.concat(columns, List.of(new Attribute(name, Value.PLAIN)))
        : columns;
  }
}
