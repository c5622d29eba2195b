package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.tree.FunctionCall;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlCase;

/**
 * H2 prepares a statement with {@code LIKE ?} again once it has the values. A choice between a CHAR
 * and a parameter then becomes VARCHAR and keeps its padding, which a piece without the LIKE would
 * not.
 */
final class RetypedChoices {
  private RetypedChoices() {}

  static void refuseIfItMatters(Analysis analysis) throws SQLException {
    if (analysis.has(Quirk.RETYPES_WITH_PATTERN)
        && hasPatternParameter(analysis.tree.tokens(analysis.tree.root()))
        && Clauses.anywhere(analysis.tree.root(), node -> mixes(alternatives(node), analysis))) {
      throw analysis.unsupported(
          "a choice between a CHAR column and a bare parameter beside LIKE ? on H2; cast the parameter");
    }
  }

  private static boolean hasPatternParameter(List<Token> tokens) {
    return IntStream.range(1, tokens.size())
        .anyMatch(
            i ->
                tokens.get(i).parameter() > 0
                    && (tokens.get(i - 1).is("LIKE")
                        || tokens.get(i - 1).is("ILIKE")
                        || tokens.get(i - 1).is("REGEXP")));
  }

  private static List<SqlNode> alternatives(SqlNode node) {
    if (node instanceof SqlCase choice) {
      List<SqlNode> results = new ArrayList<>(choice.getThenOperands());
      results.add(choice.getElseOperand());
      return results;
    }
    return node instanceof FunctionCall call
            && call.upperName().matches("COALESCE|IFNULL|NVL2?|CASEWHEN")
        ? call.arguments
        : List.of();
  }

  private static boolean mixes(List<SqlNode> alternatives, Analysis analysis) {
    return alternatives.stream().anyMatch(SqlDynamicParam.class::isInstance)
        && alternatives.stream().anyMatch(each -> each != null && isPadded(each, analysis));
  }

  private static boolean isPadded(SqlNode node, Analysis analysis) {
    Attribute attribute = analysis.resolution.reference(node);
    Column column = attribute == null ? null : attribute.column();
    return column != null && column.type().padded();
  }
}
