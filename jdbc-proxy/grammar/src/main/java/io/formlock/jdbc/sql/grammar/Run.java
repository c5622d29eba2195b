package io.formlock.jdbc.sql.grammar;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;

/**
 * Operands joined by operators of one precedence. They group from the left, but a long run of one
 * associative operator is balanced, so that a 5,000-term OR is not a tree 5,000 deep.
 */
final class Run {
  private static final int LONGEST_UNBALANCED = 16;

  private record Operand(SqlNode node, Token first, Token last) {}

  private final Token first;
  private final List<Operand> operands = new ArrayList<>(2);
  private final List<SqlOperator> operators = new ArrayList<>(0);

  Run(Token first) {
    this.first = first;
  }

  void start(SqlNode node, Token last) {
    operands.add(new Operand(node, first, last));
  }

  void add(SqlOperator operator, SqlNode node, Token last) {
    Token start = operands.get(operands.size() - 1).last().next.next;
    // A set operator may be two words, and then the operand is a query.
    boolean quantifier =
        start.kind == DialectParserConstants.ALL || start.kind == DialectParserConstants.DISTINCT;
    operators.add(operator);
    operands.add(new Operand(node, quantifier ? start.next : start, last));
  }

  SqlNode tree() {
    int from = 0;
    while (from < operators.size()) {
      SqlOperator operator = operators.get(from);
      int to = from + 1;
      while (to < operators.size()
          && operator.getKind() != SqlKind.EXCEPT
          && operators.get(to).getName().equals(operator.getName())) {
        to++;
      }
      operands.set(to, combine(operator, from, to));
      from = to;
    }
    return operands.get(from).node();
  }

  /** Joins the operands from {@code from} to {@code to}, both included. */
  private Operand combine(SqlOperator operator, int from, int to) {
    if (from == to) {
      return operands.get(from);
    }
    int split = to - from < LONGEST_UNBALANCED ? to - 1 : (from + to) / 2;
    Operand left = combine(operator, from, split);
    Operand right = combine(operator, split + 1, to);
    SqlNode call =
        new SqlBasicCall(
            operator, List.of(left.node(), right.node()), left.first().through(right.last()));
    return new Operand(call, left.first(), right.last());
  }
}
