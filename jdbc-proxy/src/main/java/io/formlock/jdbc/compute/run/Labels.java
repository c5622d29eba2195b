package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Analysis;
import io.formlock.jdbc.eval.Evaluation;
import io.formlock.jdbc.resolve.Attribute;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The labels that each database gives to the columns of a result. */
final class Labels {

  private Labels() {}

  /** The label of an output; {@code selected} is the database's own for what it sent, or null. */
  static String of(Attribute output, @Nullable String selected, Analysis analysis) {
    Attribute first = output;
    while (first.expression() == null && first.source() == null && first.origin() != null) {
      first = first.origin();
    }
    SqlNode expression = first.expression();
    SqlNode parent = expression == null ? null : analysis.parent(expression);
    if (expression == null || (parent != null && parent.getKind() == SqlKind.AS)) {
      return output.name().isEmpty() && selected != null ? selected : output.name();
    }
    return Evaluation.of(analysis.dialect())
        .results()
        .label(expression, analysis.tree, output.name(), selected);
  }
}
