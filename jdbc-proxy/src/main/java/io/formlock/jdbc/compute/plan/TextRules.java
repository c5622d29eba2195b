package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Cast;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Nodes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Tells the collation of a text that the database selects, from the columns that it is made of. */
final class TextRules {
  private TextRules() {}

  /** Null for the default, and for a column that is not text. */
  static Type.@Nullable Rules of(Attribute attribute, Analysis analysis) {
    Column column = attribute.column();
    if (column != null) {
      return column.type().isText()
          ? Type.Rules.of(column.type().name(), column.type().collation(), analysis.dialect())
          : null;
    } else if (attribute.expression() != null) {
      return of(attribute.expression(), analysis);
    }
    Source source = attribute.source();
    Resolution view = source == null ? null : source.view();
    if (source != null && view == null && source.relation() != null) {
      return Type.Rules.UNKNOWN;
    }
    return attribute.origin() == null ? null : of(attribute.origin(), analysis);
  }

  static Type.@Nullable Rules of(SqlNode expression, Analysis analysis) {
    Attribute named = analysis.resolution.reference(expression);
    if (named != null) {
      return of(named, analysis);
    } else if (Nodes.isQuery(expression)) {
      List<Attribute> outputs = analysis.resolution.outputs(expression);
      return outputs.isEmpty() ? null : of(outputs.get(0), analysis);
    } else if (Compiler.isPredicate(expression, analysis.dialect())) {
      return null;
    }
    Set<Type.Rules> found = new HashSet<>();
    for (SqlNode part : SyntaxTree.children(expression)) {
      Type.Rules rules = of(part, analysis);
      if (rules != null) {
        found.add(rules);
      }
    }
    boolean collates =
        expression instanceof SqlCall call
            && call.getOperator().getName().matches("COLLATE|BINARY");
    // A cast or a conversion can drop the column's rules.
    boolean recollates =
        expression instanceof Cast
            || (expression instanceof FunctionCall call && call.upperName().equals("CONVERT"));
    if (collates || found.size() > 1) {
      return Type.Rules.UNKNOWN;
    }
    Type.Rules only = found.isEmpty() ? null : found.iterator().next();
    if (only == null || expression instanceof SqlNodeList) {
      return only;
    }
    return recollates && analysis.has(Quirk.CASTS_DROP_COLLATIONS) ? Type.Rules.UNKNOWN : only;
  }
}
