package io.formlock.jdbc.eval;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.eval.FunctionTable.Operator;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Nodes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.jspecify.annotations.Nullable;

/** The operators that give a truth value. */
final class Predicates {
  private static final Set<SqlKind> COMPARISONS =
      EnumSet.of(
          SqlKind.EQUALS,
          SqlKind.NOT_EQUALS,
          SqlKind.LESS_THAN,
          SqlKind.LESS_THAN_OR_EQUAL,
          SqlKind.GREATER_THAN,
          SqlKind.GREATER_THAN_OR_EQUAL);
  private static final Set<SqlKind> OTHERS =
      EnumSet.of(
          SqlKind.AND,
          SqlKind.OR,
          SqlKind.NOT,
          SqlKind.IS_NULL,
          SqlKind.IS_NOT_NULL,
          SqlKind.IS_TRUE,
          SqlKind.IS_NOT_TRUE,
          SqlKind.IS_FALSE,
          SqlKind.IS_NOT_FALSE,
          SqlKind.IS_DISTINCT_FROM,
          SqlKind.IS_NOT_DISTINCT_FROM,
          SqlKind.IN,
          SqlKind.NOT_IN,
          SqlKind.BETWEEN,
          SqlKind.LIKE,
          SqlKind.SOME,
          SqlKind.ALL,
          SqlKind.EXISTS);

  private final Compiler compiler;
  private final Bindings bindings;
  private final Environment env;

  Predicates(Compiler compiler, Bindings bindings) {
    this.compiler = compiler;
    this.bindings = bindings;
    this.env = compiler.environment();
  }

  static boolean knows(SqlCall call, Dialect dialect) {
    return COMPARISONS.contains(call.getKind())
        || OTHERS.contains(call.getKind())
        || (call.getKind() == SqlKind.OTHER
            && Evaluation.of(dialect).functions().isPredicate(call.getOperator().getName()));
  }

  Expr compile(SqlCall call) throws SQLException {
    SqlKind kind = call.getKind();
    List<SqlNode> operands = SyntaxTree.children(call);
    SqlNode first = operands.get(0);
    return switch (kind) {
      case AND ->
          Logic.and(List.of(compiler.condition(first), compiler.condition(operands.get(1))));
      case OR -> Logic.or(List.of(compiler.condition(first), compiler.condition(operands.get(1))));
      case NOT -> Logic.not(compiler.condition(first));
      case IS_NULL, IS_NOT_NULL -> Logic.negatedIf(kind == SqlKind.IS_NOT_NULL, isNull(first));
      case IS_TRUE, IS_NOT_TRUE -> Logic.negatedIf(kind == SqlKind.IS_NOT_TRUE, is(first, true));
      case IS_FALSE, IS_NOT_FALSE ->
          Logic.negatedIf(kind == SqlKind.IS_NOT_FALSE, is(first, false));
      case IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM ->
          Logic.negatedIf(
              kind == SqlKind.IS_DISTINCT_FROM,
              Comparison.of(env, compiler.compile(first), compiler.compile(operands.get(1)))
                  .same());
      case IN, NOT_IN ->
          Logic.negatedIf(kind == SqlKind.NOT_IN, any(SqlKind.EQUALS, first, operands.get(1)));
      case SOME ->
          any(((SqlQuantifyOperator) call.getOperator()).comparisonKind, first, operands.get(1));
      case ALL ->
          Logic.not(
              any(
                  ((SqlQuantifyOperator) call.getOperator()).comparisonKind.negateNullSafe(),
                  first,
                  operands.get(1)));
      case EXISTS -> new Subqueries(env, bindings.subquery(first)).exists();
      case BETWEEN -> between((SqlBetweenOperator) call.getOperator(), compiler.compared(operands));
      case LIKE -> {
        SqlLikeOperator like = (SqlLikeOperator) call.getOperator();
        yield Logic.negatedIf(like.isNegated(), like(operands, !like.isCaseSensitive()));
      }

      case OTHER -> named(call.getOperator().getName(), operands);
      default ->
          compare(
              env,
              kind,
              row(first),
              first.getKind() == SqlKind.ROW && Nodes.isQuery(operands.get(1))
                  ? new Subqueries(env, bindings.subquery(operands.get(1))).row()
                  : row(operands.get(1)));
    };
  }

  /** Repositories test an array parameter for NULL too. */
  private Expr isNull(SqlNode operand) throws SQLException {
    if (operand instanceof SqlDynamicParam parameter) {
      return Expr.constant(Type.BOOLEAN, bindings.parameter(parameter.getIndex() + 1) == null);
    }
    return ChoiceFunctions.isNull(compiler.compile(operand));
  }

  private Expr is(SqlNode operand, Boolean wanted) throws SQLException {
    Expr condition = compiler.condition(operand);
    return Expr.of(Type.BOOLEAN, List.of(condition), () -> wanted.equals(condition.get()));
  }

  private List<Expr> row(SqlNode node) throws SQLException {
    return compiler.compared(
        node.getKind() == SqlKind.ROW ? SyntaxTree.children(node) : List.of(node));
  }

  /** Compares two rows, as keyset paging does; a single value is a row of one. */
  static Expr compare(Environment env, SqlKind operator, List<Expr> left, List<Expr> right)
      throws SQLException {
    if (left.size() != right.size()) {
      throw env.unsupported("comparing rows of different sizes");
    }
    Comparison head = Comparison.of(env, left.get(0), right.get(0));
    if (left.size() == 1) {
      return head.test(operator);
    }
    Expr tail =
        compare(env, operator, left.subList(1, left.size()), right.subList(1, right.size()));
    Expr tied = Logic.and(List.of(head.test(SqlKind.EQUALS), tail));
    return switch (operator) {
      case EQUALS -> tied;
      case NOT_EQUALS -> Logic.or(List.of(head.test(operator), tail));
      default -> {
        Expr same = head.test(SqlKind.EQUALS);
        Expr decided = head.test(operator);
        yield Expr.variable(Type.BOOLEAN, () -> same.isTrue() ? tail.get() : decided.get());
      }
    };
  }

  private Expr any(SqlKind operator, SqlNode left, SqlNode right) throws SQLException {
    List<Expr> sought = row(left);
    if (Nodes.isQuery(right)) {
      return new Subqueries(env, bindings.subquery(right)).any(operator, sought);
    }
    List<List<Expr>> candidates = new ArrayList<>();
    if (right instanceof SqlNodeList list) {
      for (SqlNode item : list) {
        candidates.add(row(item));
      }
    } else {
      List<Expr> elements = compiler.elements(right);
      if (elements == null) {
        return Expr.constant(Type.BOOLEAN, null);
      }
      elements.forEach(element -> candidates.add(List.of(element)));
    }
    List<Expr> tests = new ArrayList<>();
    Map<TypeKind, List<@Nullable Object[]>> constants = new EnumMap<>(TypeKind.class);
    for (List<Expr> candidate : candidates) {
      Expr only = candidate.get(0);
      if (candidate.size() == 1
          && only.constant()
          && only.type().rules() == null
          && only.kind() != TypeKind.OTHER) {
        constants
            .computeIfAbsent(only.kind(), kind -> new ArrayList<>())
            .add(new @Nullable Object[] {only.get()});
      } else {
        tests.add(compare(env, operator, sought, candidate));
      }
    }
    // A long list is hashed, as the rows of a subquery are.
    for (Map.Entry<TypeKind, List<@Nullable Object[]>> group : constants.entrySet()) {
      tests.add(
          new Subqueries(env, new Listed(List.of(Type.of(group.getKey())), group.getValue()))
              .any(operator, sought));
    }
    return Logic.or(tests);
  }

  record Listed(List<Type> types, List<@Nullable Object[]> all) implements Bindings.Subquery {
    @Override
    public boolean correlated() {
      return false;
    }

    @Override
    public List<@Nullable Object[]> rows(int most) {
      return all;
    }
  }

  private Expr between(SqlBetweenOperator operator, List<Expr> operands) throws SQLException {
    Expr within = within(operands.get(0), operands.get(1), operands.get(2));
    if (operator.flag == SqlBetweenOperator.Flag.SYMMETRIC) {
      within = Logic.or(List.of(within, within(operands.get(0), operands.get(2), operands.get(1))));
    }
    return Logic.negatedIf(operator.isNegated(), within);
  }

  private Expr within(Expr value, Expr low, Expr high) throws SQLException {
    return Logic.and(
        List.of(
            Comparison.of(env, value, low).test(SqlKind.GREATER_THAN_OR_EQUAL),
            Comparison.of(env, value, high).test(SqlKind.LESS_THAN_OR_EQUAL)));
  }

  private Expr like(List<SqlNode> nodes, boolean ignoreCase) throws SQLException {
    return like(new Call(env, "LIKE", compiler.compileAll(nodes), List.of(), nodes), ignoreCase);
  }

  private Expr like(Call call, boolean ignoreCase) throws SQLException {
    return env.evaluation()
        .functions()
        .apply(ignoreCase ? Operator.LIKE_IGNORING_CASE : Operator.LIKE, call);
  }

  private Expr named(String name, List<SqlNode> operands) throws SQLException {
    boolean negated = name.startsWith("!") || name.startsWith("NOT ");
    if (name.equals("XOR")) {
      return Expr.strict(
          Type.BOOLEAN,
          List.of(compiler.condition(operands.get(0)), compiler.condition(operands.get(1))),
          v -> !v[0].equals(v[1]));
    } else if (name.contains("~~")) {
      return Logic.negatedIf(negated, like(operands, name.endsWith("*")));
    } else if (!name.contains("LIKE ")) {
      Call call = new Call(env, "REGEXP", compiler.compileAll(operands), List.of());
      Operator operator =
          name.endsWith("SIMILAR TO")
              ? Operator.SIMILAR_TO
              : name.endsWith("*") ? Operator.REGEXP_IGNORING_CASE : Operator.REGEXP;
      return Logic.negatedIf(negated, env.evaluation().functions().apply(operator, call));
    }
    List<Expr> patterns = compiler.elements(operands.get(1));
    if (patterns == null) {
      return Expr.constant(Type.BOOLEAN, null);
    }
    List<Expr> tests = new ArrayList<>();
    for (Expr pattern : patterns) {
      Call call =
          new Call(env, "LIKE", List.of(compiler.compile(operands.get(0)), pattern), List.of());
      tests.add(Logic.negatedIf(negated, like(call, name.contains("ILIKE"))));
    }
    return name.endsWith("ALL") ? Logic.and(tests) : Logic.or(tests);
  }
}
