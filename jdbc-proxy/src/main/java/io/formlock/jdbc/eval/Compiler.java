package io.formlock.jdbc.eval;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.eval.FunctionTable.Operator;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Cast;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.Opaque;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlCase;
import org.jspecify.annotations.Nullable;

/** Turns an expression's tree into an {@link Expr}. */
public final class Compiler {

  private static final Set<SqlKind> ARITHMETIC =
      EnumSet.of(SqlKind.PLUS, SqlKind.MINUS, SqlKind.TIMES, SqlKind.DIVIDE, SqlKind.MOD);
  private static final Set<SqlKind> OTHER_KINDS =
      EnumSet.of(
          SqlKind.MINUS_PREFIX,
          SqlKind.PLUS_PREFIX,
          SqlKind.ROW,
          SqlKind.CASE,
          SqlKind.ARRAY_VALUE_CONSTRUCTOR);
  private static final Set<String> OTHER_NAMES =
      Set.of("||", "DIV", "INTERVAL", "COLLATE", "BINARY");

  private final Environment env;
  private final SyntaxTree tree;
  private final Bindings bindings;
  private final Coercion coercion;

  public Compiler(Environment env, SyntaxTree tree, Bindings bindings) {
    this.env = env;
    this.tree = tree;
    this.bindings = bindings;
    this.coercion = new Coercion(env);
  }

  /** Whether a node's own operator is on the allow-list. Its operands' types may still not be. */
  public static boolean knows(SqlNode node, Dialect dialect) {
    if (node instanceof FunctionCall call) {
      boolean plain =
          call.over == null && call.filter == null && !call.distinct && call.orderBy.isEmpty();
      return plain
          && isBuiltIn(call)
          && Evaluation.of(dialect).functions().find(call.upperName(), call.arguments.size())
              != null;
    } else if (node instanceof Cast cast) {
      return Casts.kind(cast.type) != null;
    } else if (node instanceof SqlCall call) {
      return !(node instanceof Opaque)
          && (Predicates.knows(call, dialect)
              || ARITHMETIC.contains(call.getKind())
              || OTHER_KINDS.contains(call.getKind())
              || OTHER_NAMES.contains(call.getOperator().getName()));
    }
    return !(node instanceof SqlIdentifier);
  }

  /** Whether a node is a condition by its own operator. */
  public static boolean isPredicate(SqlNode node, Dialect dialect) {
    return node instanceof SqlCall call && Predicates.knows(call, dialect);
  }

  /** Whether a call can only mean the database's own function of that name. */
  public static boolean isBuiltIn(FunctionCall call) {
    return call.name.isSimple()
        || (call.name.names.size() == 2 && call.name.names.get(0).equals("pg_catalog"));
  }

  /** What a refusal calls a node. It holds no literal. */
  public static String describe(SqlNode node) {
    if (node instanceof FunctionCall call) {
      return call.upperName() + "()";
    } else if (node instanceof Cast cast) {
      return "a cast to " + cast.type.name();
    } else if (node instanceof SqlIdentifier name) {
      return "the name " + String.join(".", name.names);
    }
    return node instanceof SqlCall call && !(node instanceof Opaque)
        ? "the operator " + call.getOperator().getName()
        : "vendor syntax";
  }

  public Environment environment() {
    return env;
  }

  public Expr condition(SqlNode node) throws SQLException {
    return coercion.truth(compile(node));
  }

  /** The value of an expression. */
  public Expr compile(SqlNode node) throws SQLException {
    Expr bound = bindings.find(node);
    if (bound != null) {
      return bound;
    } else if (node instanceof SqlLiteral literal) {
      return new Constants(env).literal(tree.literal(literal));
    } else if (node instanceof SqlDynamicParam parameter) {
      return new Constants(env).parameter(bindings.parameter(tree.parameter(parameter)));
    } else if (Nodes.isQuery(node)) {
      return new Subqueries(env, bindings.subquery(node)).scalar();
    } else if (!(node instanceof SqlCall call) || !knows(node, env.dialect())) {
      throw env.unsupported(describe(node));
    } else if (node instanceof FunctionCall function) {
      return function(function);
    } else if (node instanceof Cast cast && cast.type.dimensions() == 0) {
      return new Casts(env).apply(compile(cast.operand), cast.type);
    } else if (node instanceof SqlCase choice) {
      return choice(choice);
    } else if (Predicates.knows(call, env.dialect())) {
      return new Predicates(this, bindings).compile(call);
    } else {
      return operator(call);
    }
  }

  /**
   * The operands of a comparison. There a float may be as good as a double; elsewhere it would
   * decide a result's type.
   */
  List<Expr> compared(List<SqlNode> nodes) throws SQLException {
    List<Expr> operands = new ArrayList<>();
    for (SqlNode node : nodes) {
      if (node instanceof SqlDynamicParam parameter
          && bindings.parameter(tree.parameter(parameter)) instanceof Float real
          && env.types().comparesAsDouble(real)) {
        operands.add(new Constants(env).parameter(real.doubleValue()));
      } else {
        operands.add(compile(node));
      }
    }
    return operands;
  }

  /** The arguments of an aggregate or a window function. */
  public List<Expr> gathered(FunctionCall call) throws SQLException {
    List<SqlNode> nodes = Aggregate.arguments(call);
    List<Expr> arguments = compileAll(nodes);
    if (!nodes.isEmpty()) {
      arguments.set(
          0, env.types().gathered(call, arguments.get(0), bindings.keepsType(nodes.get(0))));
    }
    return arguments;
  }

  /** The value of a select item. */
  public Expr selected(SqlNode node) throws SQLException {
    if (node instanceof SqlDynamicParam parameter
        && bindings.parameter(tree.parameter(parameter)) instanceof UntypedTime) {
      throw env.unsupported("a timestamp parameter that is selected without a cast");
    }
    return alternatives(List.of(node)).get(0);
  }

  public List<Expr> compileAll(List<SqlNode> nodes) throws SQLException {
    List<Expr> compiled = new ArrayList<>();
    for (SqlNode node : nodes) {
      compiled.add(compile(node));
    }
    return compiled;
  }

  /** The elements of an array that is written out or bound; null if the array is NULL. */
  public @Nullable List<Expr> elements(SqlNode array) throws SQLException {
    List<Expr> elements = new ArrayList<>();
    if (array.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR) {
      List<Expr> written = compileAll(SyntaxTree.children(array));
      return written.isEmpty() ? written : ChoiceFunctions.unified(env, written);
    } else if (array instanceof Cast cast
        && cast.type.dimensions() == 1
        && Casts.kind(cast.type) != null) {
      List<Expr> uncast = elements(cast.operand);
      for (Expr element : Objects.requireNonNullElse(uncast, List.<Expr>of())) {
        elements.add(new Casts(env).apply(element, cast.type));
      }
      return uncast == null ? null : elements;
    } else if (array instanceof SqlDynamicParam parameter) {
      Object bound = bindings.parameter(tree.parameter(parameter));
      if (bound == null) {
        return null;
      } else if (bound instanceof List<?> values) {
        for (Object value : values) {
          elements.add(new Constants(env).parameter(value));
        }
        return elements;
      }
    }
    throw env.unsupported("an array other than a parameter or ARRAY[...]");
  }

  private Expr function(FunctionCall node) throws SQLException {
    int first =
        switch (node.upperName()) {
          case "COALESCE", "IFNULL", "NVL" -> 0;
          case "IF", "CASEWHEN", "NVL2" -> 1;
          case "GREATEST", "LEAST" ->
              env.has(ExpressionQuirk.PARAMETER_TAKES_OTHERS_TYPE) ? 0 : node.arguments.size();
          default -> node.arguments.size();
        }; // Of the arguments that it chooses from.
    List<Expr> arguments = compileAll(node.arguments.subList(0, first));
    arguments.addAll(alternatives(node.arguments.subList(first, node.arguments.size())));
    Call call = new Call(env, node.upperName(), arguments, node.keywords, node.arguments);
    if (call.textType().isBytes()) {
      throw call.unsupported();
    }
    return Objects.requireNonNull(env.evaluation().functions().find(call.name(), call.count()))
        .compile(call);
  }

  private Expr choice(SqlCase node) throws SQLException {
    SqlNode operand = node.getValueOperand();
    Expr tested = operand == null ? null : compile(operand);
    List<Expr> conditions = new ArrayList<>();
    for (SqlNode when : node.getWhenOperands()) {
      conditions.add(
          tested == null
              ? condition(when)
              : Comparison.of(env, tested, compile(when)).test(SqlKind.EQUALS));
    }
    SqlNode otherwise = node.getElseOperand();
    List<Expr> results =
        alternatives(
            Stream.concat(node.getThenOperands().stream(), Stream.ofNullable(otherwise)).toList());
    return ChoiceFunctions.firstOf(
        env,
        conditions,
        results.subList(0, conditions.size()),
        otherwise == null ? Expr.constant(Type.NULL, null) : results.get(conditions.size()));
  }

  /** The values that a choice is made from. */
  private List<Expr> alternatives(List<SqlNode> nodes) throws SQLException {
    List<Expr> values = compileAll(nodes);
    for (int i = 0; i < values.size(); i++) {
      Expr value = values.get(i);
      if (nodes.get(i) instanceof SqlDynamicParam
          && env.has(ExpressionQuirk.PARAMETER_TAKES_OTHERS_TYPE)) {
        Type others =
            coercion.common(
                IntStream.range(0, nodes.size())
                    .filter(other -> !(nodes.get(other) instanceof SqlDynamicParam))
                    .mapToObj(other -> values.get(other).type())
                    .toList());
        boolean converted =
            others.kind() == TypeKind.CHAR
                || (others.kind() != TypeKind.NULL
                    && !(others.kind().isText() && value.kind().isText()));
        values.set(i, converted ? coercion.to(others, value) : value);
      } else if (nodes.get(i) instanceof SqlDynamicParam
          && env.has(ExpressionQuirk.DATE_PARAMETER_IS_TEXT)
          && value.kind().isTemporal()) {
        values.set(i, coercion.text(value));
      }
    }
    return values;
  }

  private Expr operator(SqlCall node) throws SQLException {
    String name = node.getOperator().getName();
    List<Expr> operands = compileAll(SyntaxTree.children(node));
    Call call = new Call(env, name, operands, List.of());
    if (node.getKind() == SqlKind.MINUS_PREFIX) {
      return new Arithmetic(env).negate(operands.get(0));
    } else if (node.getKind() == SqlKind.PLUS_PREFIX) {
      return call.number(0);
    } else if (ARITHMETIC.contains(node.getKind()) || name.equals("DIV")) {
      return arithmetic(
          node, node.getKind() == SqlKind.MOD ? "%" : name, operands.get(0), operands.get(1));
    }
    return switch (name) {
      case "||" -> env.evaluation().functions().apply(Operator.CONCATENATION, call);
      case "COLLATE", "BINARY" -> collated(call);
      case "INTERVAL" ->
          DateArithmetic.interval(env, operands.get(0), operands.size() > 1 ? call.word(1) : null);
      default -> throw env.unsupported(describe(node));
    };
  }

  private Expr collated(Call call) throws SQLException {
    Expr text = call.argument(0).kind().isText() ? call.argument(0) : call.text(0);
    Type.Rules own = text.type().rules();
    if (own != null
        && (!own.type().isEmpty() || (!own.collation().startsWith("utf8") && call.count() == 1))) {
      throw call.unsupported();
    }
    Type.Rules rules =
        call.count() == 1 ? Type.Rules.BYTES : new Type.Rules("", call.word(1), true);
    return text.as(Type.text(text.kind(), rules));
  }

  private Expr arithmetic(SqlCall node, String operator, Expr left, Expr right)
      throws SQLException {
    if (Stream.of(left, right)
        .anyMatch(side -> side.kind().isTemporal() || side.kind() == TypeKind.INTERVAL)) {
      return DateArithmetic.operator(env, operator, left, right);
    }
    return env.numbers()
        .apply(
            env,
            operator,
            typed(node.operand(0), left, right),
            typed(node.operand(1), right, left));
  }

  /** Converts a parameter to the operation's type, where that is settled without it. */
  private Expr typed(SqlNode node, Expr operand, Expr other) throws SQLException {
    if (!env.has(ExpressionQuirk.PARAMETER_TAKES_OTHERS_TYPE)
        || !(node instanceof SqlDynamicParam)) {
      return operand;
    } else if (!other.kind().isNumber()) {
      throw env.unsupported("arithmetic between a parameter and a value that is not a number");
    }
    return coercion.to(
        other.kind() == TypeKind.DECIMAL ? Type.of(TypeKind.DECIMAL) : other.type(), operand);
  }
}
