package io.formlock.jdbc.compute.plan;

import io.formlock.format.ClearParts;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.resolve.Need;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.sql.parse.Literal;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/**
 * Leaves to the database what needs only the part of a value that its ciphertext keeps, such as a
 * card's last four digits. The answer must be the same for every value that the format allows.
 */
final class KeptParts {
  private static final Pattern AT_HOST =
      Pattern.compile("%@([A-Za-z0-9-]++\\.)*+[A-Za-z][A-Za-z0-9-]*+");

  private final Split split;
  private final Analysis analysis;

  KeptParts(Split split) {
    this.split = split;
    this.analysis = split.analysis;
  }

  void leaveToDatabase() throws SQLException {
    for (Need need : analysis.resolution.needs()) {
      SqlNode node = need.node();
      List<SqlNode> operands =
          node instanceof FunctionCall call ? call.arguments : SyntaxTree.children(node);
      ProtectedColumn column =
          operands.isEmpty() || !(operands.get(0) instanceof SqlIdentifier)
              ? null
              : analysis.resolution.column(operands.get(0));
      if (column == null) {
        continue;
      }
      if (node.getKind() == SqlKind.LIKE
          && split.assumptions.ask(
              now -> matchesKept(column.format().clearParts(), operands, now))) {
        hide(operands.get(0), node);
      } else if (node instanceof FunctionCall call
          && Compiler.knows(call, analysis.dialect())
          && givesKept(call, column.format().clearParts())
          && meetsNothingSecret(call)) {
        hide(call, call);
      }
    }
  }

  /** The planner would take the column for plaintext, so it is shown a marker instead. */
  private void hide(SqlNode part, SqlNode excused) {
    String text = new SqlText(analysis).add(part).plain();
    analysis.excuse(excused, part, split.markers.add(new Hole.Fixed(() -> text)));
  }

  private boolean matchesKept(ClearParts kept, List<SqlNode> operands, Circumstances now)
      throws SQLException {
    Object escape = operands.size() > 2 ? constant(operands.get(2), now) : "\\";
    if (!(constant(operands.get(1), now) instanceof String pattern && escape instanceof String mark)
        || (!mark.isEmpty() && pattern.contains(mark))) {
      return false;
    } else if (kept.domain()) {
      return AT_HOST.matcher(pattern).matches();
    }
    int any = pattern.indexOf('%');
    return any >= 0
        && pattern.matches("[0-9_ .-]*+%[0-9_ .-]*+")
        && kept.first() + kept.last() > 0
        && any <= kept.first()
        && pattern.length() - any - 1 <= kept.last();
  }

  private boolean givesKept(FunctionCall call, ClearParts kept) {
    int second = number(call, 1);
    return switch (call.upperName()) {
      case "RIGHT" -> second > 0 && second <= kept.last();
      case "LEFT" -> second > 0 && second <= kept.first();
      case "SUBSTRING", "SUBSTR" ->
          second < 0
              ? analysis.has(Quirk.SUBSTRING_COUNTS_FROM_END)
                  && call.arguments.size() == 2
                  && -second <= kept.last()
              : second > 0 && number(call, 2) > 0 && second + number(call, 2) - 1 <= kept.first();
      default -> false;
    };
  }

  /** Whether a call is only compared with constants, or goes straight to the application. */
  private boolean meetsNothingSecret(SqlNode call) {
    SqlNode user =
        Objects.requireNonNull(
            analysis.enclosing(
                call, node -> node.getKind() != SqlKind.AS && !(node instanceof SqlNodeList)));
    if (user instanceof Select select) {
      SqlNode root = analysis.tree.root();
      return select.getGroup() == null
          && !select.isDistinct()
          && Clauses.same(select, root instanceof Ordered ordered ? ordered.query : root);
    }
    return Compiler.isPredicate(user, analysis.dialect())
        && SyntaxTree.children(user).stream()
            .flatMap(
                operand -> operand instanceof SqlNodeList list ? list.stream() : Stream.of(operand))
            .allMatch(operand -> Clauses.same(operand, call) || Clauses.isConstant(operand));
  }

  /** An argument that is written as a small whole number; else 0. */
  private int number(FunctionCall call, int index) {
    String text =
        index < call.arguments.size() ? analysis.tree.text(call.arguments.get(index)) : "";
    return text.matches("-?\\d{1,3}") ? Integer.parseInt(text) : 0;
  }

  private @Nullable Object constant(SqlNode node, Circumstances now) throws SQLException {
    if (node instanceof SqlDynamicParam parameter) {
      return now.parameter(analysis.tree.parameter(parameter));
    }
    return node instanceof SqlLiteral literal
            && analysis.tree.literal(literal).type() == Literal.Type.STRING
        ? analysis.tree.literal(literal).value()
        : null;
  }
}
