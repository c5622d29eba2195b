package io.formlock.jdbc.sql.grammar;

import io.formlock.jdbc.sql.tree.TableRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Builds a chain of joins. They group from the left, except that a condition that comes late, as in
 * {@code a JOIN b JOIN c ON x ON y}, puts the joins since its own on that join's right side.
 */
final class Joins {
  /** A table, and how it is joined to all that stands before it. */
  private static final class Step {
    final SqlLiteral natural;
    final SqlLiteral type;
    final Token first;
    SqlNode table;
    Token last;
    JoinConditionType conditionType = JoinConditionType.NONE;
    @Nullable SqlNode condition;

    Step(SqlLiteral natural, SqlLiteral type, Token first, SqlNode table, Token last) {
      this.natural = natural;
      this.type = type;
      this.first = first;
      this.table = table;
      this.last = last;
    }
  }

  private static final SqlLiteral NOT_NATURAL = SqlLiteral.createBoolean(false, SqlParserPos.ZERO);
  private static final SqlLiteral COMMA = JoinType.COMMA.symbol(SqlParserPos.ZERO);

  private final Token first;
  private final boolean crossTakesCondition;
  private final List<Step> steps = new ArrayList<>();

  /** The places in {@link #steps} of the joins that may yet get a condition, the latest on top. */
  private final Deque<Integer> open = new ArrayDeque<>();

  Joins(Token first, boolean crossTakesCondition) {
    this.first = first;
    this.crossTakesCondition = crossTakesCondition;
  }

  static SqlNode comma(SqlNode left, SqlNode right, SqlParserPos position) {
    SqlLiteral none = JoinConditionType.NONE.symbol(SqlParserPos.ZERO);
    return new SqlJoin(position, left, NOT_NATURAL, COMMA, right, none, null);
  }

  /** The names in a list of tables, without the {@code .*} that MySQL's DELETE allows. */
  static SqlNodeList names(SqlNode tables) throws ParseException {
    Deque<SqlNode> names = new ArrayDeque<>();
    SqlNode rest = tables;
    while (rest instanceof SqlJoin join && join.getJoinType() == JoinType.COMMA) {
      names.addFirst(name(join.getRight()));
      rest = join.getLeft();
    }
    names.addFirst(name(rest));
    return ParserBase.list(List.copyOf(names));
  }

  private static SqlIdentifier name(SqlNode item) throws ParseException {
    if (item instanceof TableRef table
        && table.alias == null
        && table.source instanceof SqlIdentifier name) {
      return name.isStar() ? name.skipLast(1) : name;
    }
    throw new ParseException();
  }

  void start(SqlNode table, Token last) {
    steps.add(new Step(NOT_NATURAL, COMMA, first, table, last));
  }

  void add(SqlLiteral natural, SqlLiteral type, Token tableStart, SqlNode table, Token last) {
    boolean cross = type.getValue() == JoinType.CROSS;
    if (!natural.booleanValue() && (!cross || crossTakesCondition)) {
      open.push(steps.size());
    }
    steps.add(new Step(natural, type, tableStart, table, last));
  }

  boolean awaitsCondition() {
    return !open.isEmpty();
  }

  void close(JoinConditionType type, SqlNode condition, Token last) {
    int index = open.pop();
    Step step = steps.get(index);
    step.table = fold(index);
    step.conditionType = type;
    step.condition = condition;
    step.last = last;
  }

  SqlNode tree() {
    return fold(0);
  }

  /** Joins the steps after {@code index} onto that step's table, and removes them. */
  private SqlNode fold(int index) {
    Step head = steps.get(index);
    SqlNode left = head.table;
    List<Step> rest = steps.subList(index + 1, steps.size());
    for (Step step : rest) {
      SqlLiteral conditionType = step.conditionType.symbol(SqlParserPos.ZERO);
      left =
          new SqlJoin(
              head.first.through(step.last),
              left,
              step.natural,
              step.type,
              step.table,
              conditionType,
              step.condition);
    }
    rest.clear();
    return left;
  }
}
