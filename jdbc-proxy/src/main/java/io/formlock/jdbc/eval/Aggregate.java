package io.formlock.jdbc.eval;

import io.formlock.jdbc.sql.tree.FunctionCall;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** An aggregate function: its result's type, and a way to start one for each group. */
public record Aggregate(Type type, Supplier<Accumulator> start) {
  private static final Set<String> KNOWN =
      Set.of(
          "COUNT",
          "MIN",
          "MAX",
          "SUM",
          "AVG",
          "BOOL_AND",
          "BOOL_OR",
          "EVERY",
          "ANY_VALUE",
          "STRING_AGG",
          "GROUP_CONCAT",
          "LISTAGG");

  /** The other aggregates of the databases, which must not be taken for scalar functions. */
  private static final Pattern OTHERS =
      Pattern.compile(
          "\\w*AGG(_\\w+)?|STD\\w*|VAR(IANCE|_?POP|_?SAMP|P)?|BIT_(N?AND|N?OR|XN?OR)|CORR|COVAR_\\w+|REGR_\\w+"
              + "|PERCENTILE_\\w+|MODE|STATS_MODE|MEDIAN|HISTOGRAM|ENVELOPE|GROUPING|ANY|SOME|ST_COLLECT");

  /** Gathers one group's rows. */
  public interface Accumulator {
    /**
     * Takes in the current row.
     *
     * @return how many more bytes it now holds, for the memory limit to count
     */
    long add() throws SQLException;

    @Nullable Object result() throws SQLException;
  }

  /** Takes one value that is not NULL into a running result, which is null at first. */
  private interface Step {
    Object apply(@Nullable Object sofar, Object value) throws SQLException;
  }

  /** Makes the result of a running one and the number of values. */
  private interface End {
    @Nullable Object apply(@Nullable Object sofar, long count) throws SQLException;
  }

  /** Whether a call gathers rows, unless it has OVER. */
  public static boolean isAggregate(FunctionCall call) {
    return KNOWN.contains(call.upperName())
        || OTHERS.matcher(call.upperName()).matches()
        || call.distinct
        || call.filter != null
        || !call.orderBy.isEmpty();
  }

  /** Whether it is on the allow-list. */
  public static boolean knows(FunctionCall call) {
    return KNOWN.contains(call.upperName()) && Compiler.isBuiltIn(call);
  }

  /** The arguments that are expressions: {@code count(*)} has none. */
  public static List<SqlNode> arguments(FunctionCall call) {
    return call.arguments.stream()
        .filter(
            node ->
                !(node instanceof SqlIdentifier name && name.isStar() && name.names.size() == 1))
        .toList();
  }

  /**
   * Compiles a call that {@link #knows}.
   *
   * @param grouped whether it has GROUP BY or OVER
   */
  public static Aggregate compile(Compiler compiler, FunctionCall node, boolean grouped)
      throws SQLException {
    Environment env = compiler.environment();
    Call call = new Call(env, node.upperName(), compiler.gathered(node), node.keywords);
    Aggregate plain;
    if (call.name().matches("STRING_AGG|GROUP_CONCAT|LISTAGG")) {
      plain = Concatenation.compile(compiler, node, call);
    } else {
      if (call.count() != 1 && !call.name().equals("COUNT")) {
        throw call.unsupported();
      }
      plain = of(call);
      if (grouped && call.name().matches("SUM|AVG") && call.argument(0).hidesDigits()) {
        Expr rounded = Expr.variable(call.argument(0).type(), call.argument(0).value());
        plain = plain.agreeing(env, of(call.with(rounded)));
      }
      plain = node.distinct ? plain.distinct(env, call.arguments()) : plain;
    }
    if (node.filter == null) {
      return plain;
    }
    Expr filter = compiler.condition(node.filter);
    return plain.only(() -> () -> filter.isTrue() ? Boolean.TRUE : null);
  }

  private static Aggregate of(Call call) throws SQLException {
    Environment env = call.env();
    return switch (call.name()) {
      case "COUNT" ->
          fold(
              env.numbers().countType(),
              Expr.strict(Type.BOOLEAN, call.arguments(), v -> true),
              (sofar, value) -> value,
              (sofar, count) -> count);
      case "MIN", "BOOL_AND", "EVERY" -> extreme(call, -1);
      case "MAX", "BOOL_OR" -> extreme(call, 1);
      case "SUM" -> env.numbers().sum(call);
      case "AVG" -> env.numbers().average(call);
      default ->
          fold(
              call.argument(0).type(),
              call.argument(0),
              (sofar, value) -> sofar == null ? value : sofar,
              (sofar, count) -> sofar);
    };
  }

  private static Aggregate extreme(Call call, int sign) throws SQLException {
    Expr argument = call.argument(0);
    Environment env = call.env();
    Type type =
        env.types().textKind() == TypeKind.TEXT && argument.kind() == TypeKind.VARCHAR
            ? Type.text(TypeKind.TEXT, argument.type().rules())
            : argument.type();
    Ordering ordering = new Ordering(call.env(), type);

    int least =
        env.has(ExpressionQuirk.EXTREME_IS_LAST_OF_EQUALS) && argument.kind() != TypeKind.CHAR
            ? 0
            : 1;
    return fold(
        type,
        argument,
        (sofar, value) ->
            sofar == null || sign * ordering.compare(value, sofar) >= least ? value : sofar,
        (sofar, count) ->
            env.has(ExpressionQuirk.CHAR_LOSES_PADDING_IN_CHOICE)
                    && type.kind() == TypeKind.CHAR
                    && sofar != null
                ? Coercion.unpadded((String) sofar)
                : sofar);
  }

  /** Makes a result of an exact sum and the number of values in it. */
  public interface Total {
    Object apply(BigDecimal sum, long count) throws SQLException;
  }

  /** Adds numbers exactly. */
  public static Aggregate ofDecimals(Type type, Expr number, Total total) {
    return fold(
        type,
        number,
        Aggregate::add,
        (sum, count) -> sum == null ? null : total.apply((BigDecimal) sum, count));
  }

  /** Adds exactly, into a BIGINT. */
  public static Aggregate ofIntegers(Call call, Expr number) {
    return ofDecimals(
        Type.BIGINT, number, (sum, count) -> call.coercion().whole(sum, TypeKind.BIGINT));
  }

  /** A decimal type with more digits before and after the point. */
  public static Type widened(Type from, int whole, int places) {
    return Type.of(
        TypeKind.DECIMAL,
        from.precision() == 0 ? 0 : from.precision() + whole + places,
        from.scale() + places);
  }

  /** Adds in the order of the rows, as the databases do. */
  public static Aggregate ofDoubles(Expr number, boolean mean) {
    return fold(
        Type.DOUBLE,
        number,
        (sum, value) -> (sum == null ? 0 : (Double) sum) + (Double) value,
        (sum, count) -> sum == null ? null : (Object) ((Double) sum / (mean ? count : 1)));
  }

  private static Object add(@Nullable Object sum, Object value) {
    return sum == null ? Coercion.decimal(value) : ((BigDecimal) sum).add(Coercion.decimal(value));
  }

  /** The expression that reads a result from where it has been put. */
  public Expr reading(Environment env, Expr.Value held) {
    return env.shown(Expr.variable(type, held));
  }

  private static Aggregate fold(Type type, Expr argument, Step step, End end) {
    return new Aggregate(
        type,
        () ->
            new Accumulator() {
              private @Nullable Object sofar;
              private long count;
              private long size;

              @Override
              public long add() throws SQLException {
                Object value = argument.get();
                if (value == null) {
                  return 0;
                }
                long before = size;
                sofar = step.apply(sofar, value);
                count++;
                size = sofar instanceof Number ? 0 : HeapSize.of(sofar);
                return size - before;
              }

              @Override
              public @Nullable Object result() throws SQLException {
                return end.apply(sofar, count);
              }
            });
  }

  /**
   * Whether MariaDB rounds quotients before it adds them depends on its plan, so both must agree.
   */
  private Aggregate agreeing(Environment env, Aggregate ofRounded) {
    return new Aggregate(
        type,
        () ->
            new Accumulator() {
              private final Accumulator exact = start.get();
              private final Accumulator rounded = ofRounded.start.get();

              @Override
              public long add() throws SQLException {
                return rounded.add() + exact.add();
              }

              @Override
              public @Nullable Object result() throws SQLException {
                if (!Objects.equals(
                    reading(env, exact::result).get(), reading(env, rounded::result).get())) {
                  throw env.unsupported(
                      "a group's sum or mean of quotients; ROUND them, or divide afterwards");
                }
                return exact.result();
              }
            });
  }

  /** This aggregate over one row for each distinct value of the arguments. */
  Aggregate distinct(Environment env, List<Expr> arguments) throws SQLException {
    GroupingKeys keys = new GroupingKeys(env, arguments);
    return only(
        () -> {
          Set<Object> seen = new HashSet<>(2);
          return () -> {
            Object key = Digest.ifLarger(keys.current(), Digest.LARGE);
            return seen.add(key) ? key : null;
          };
        });
  }

  /**
   * This aggregate over the rows for which a group's own gate gives TRUE, or a key that it keeps.
   */
  private Aggregate only(Supplier<Expr.Value> gates) {
    return new Aggregate(
        type,
        () ->
            new Accumulator() {
              private final Accumulator inner = start.get();
              private final Expr.Value gate = gates.get();

              @Override
              public long add() throws SQLException {
                Object pass = gate.get();
                return pass == null
                    ? 0
                    : inner.add()
                        + (pass instanceof Boolean ? 0 : HeapSize.ENTRY + HeapSize.of(pass));
              }

              @Override
              public @Nullable Object result() throws SQLException {
                return inner.result();
              }
            });
  }
}
