package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Window;
import io.formlock.jdbc.eval.Aggregate;
import io.formlock.jdbc.eval.Coercion;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.eval.Digest;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.GroupingKeys;
import io.formlock.jdbc.eval.HeapSize;
import io.formlock.jdbc.eval.SortKeys;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.sql.tree.FunctionCall;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Window functions in the JVM: ranks, neighbours, and aggregates. */
final class Windows implements Feed {
  private static final Object[] GIVEN = {};

  /** One call, compiled. It has an aggregate unless it is one of the other functions. */
  private record Function(
      String name,
      Window window,
      GroupingKeys partition,
      SortKeys order,
      List<Expr> arguments,
      @Nullable Aggregate aggregate) {}

  private final ScopeValues scope;
  private final Feed input;
  private final List<Function> functions = new ArrayList<>();
  private List<Slot> slots = List.of();

  /** The bytes that the functions' results take. */
  private long results;

  Windows(ScopeValues scope, Feed input) {
    this.scope = scope;
    this.input = input;
  }

  @Override
  public void bind() throws SQLException {
    input.bind();
    Compiler compiler = scope.compiler();
    Environment env = scope.job.env();
    for (ScopeValues.Tallied each : scope.windows) {
      FunctionCall call = each.call();
      Window frame = Objects.requireNonNull(each.window());
      SortKeys order = new SortKeys(env);
      for (SqlNode item : frame.order()) {
        order.add(compiler.compile(SortKeys.undirected(item)), item);
      }
      Aggregate aggregate = Aggregate.knows(call) ? Aggregate.compile(compiler, call, true) : null;
      List<Expr> arguments = compiler.gathered(call);
      each.slot()
          .setType(
              aggregate == null ? prepare(call.upperName(), arguments, env) : aggregate.type());
      scope.define(
          call,
          aggregate == null ? each.slot().read() : aggregate.reading(env, () -> each.slot().value));
      functions.add(
          new Function(
              call.upperName(),
              frame,
              new GroupingKeys(env, compiler.compileAll(frame.partition())),
              order,
              arguments,
              aggregate));
    }
    slots = slots();
  }

  /** Converts a function's arguments, and gives its type. */
  private static Type prepare(String name, List<Expr> arguments, Environment env)
      throws SQLException {
    Coercion coercion = new Coercion(env);
    int counted = name.equals("NTILE") ? 0 : 1;
    if (arguments.size() > counted) {
      arguments.set(counted, coercion.integer(arguments.get(counted)));
    }
    if (name.equals("NTILE") || arguments.isEmpty()) {
      return env.evaluation().numbers().rankType(name);
    } else if (arguments.size() > 2) {
      arguments.set(2, coercion.to(arguments.get(0).type(), arguments.get(2)));
    }
    return arguments.get(0).type();
  }

  @Override
  public boolean run(Sink sink) throws SQLException {
    Budget budget = scope.job.budget();
    List<@Nullable Object[]> rows = new ArrayList<>();
    input.run(
        () -> {
          @Nullable Object[] row = withoutResults(Slot.save(slots));
          budget.hold(Budget.size(row));
          return rows.add(row);
        });
    for (int i = 0; i < functions.size(); i++) {
      Function function = functions.get(i);
      Map<Object, List<@Nullable Object[]>> partitions = new HashMap<>();
      long keys = 0;
      for (@Nullable Object[] row : rows) {
        budget.step();
        Slot.restore(slots, row, 0);
        @Nullable Object[] sortRow = function.order().current(1);
        Object key = Digest.ifLarger(function.partition().current(), Digest.LARGE);
        keys +=
            budget.hold(
                Budget.size(sortRow)
                    + (partitions.containsKey(key) ? 0 : 2 * HeapSize.ENTRY + Budget.size(key)));
        sortRow[function.order().size()] = row;
        partitions.computeIfAbsent(key, unseen -> new ArrayList<>(1)).add(sortRow);
      }
      for (List<@Nullable Object[]> partition : partitions.values()) {
        function.order().sort(partition);
        fill(function, partition, slots.size() - functions.size() + i);
      }
      budget.release(keys);
    }
    boolean more = true;
    for (int i = 0; i < rows.size(); i++) {
      // Whoever keeps a row counts it again.
      @Nullable Object[] row = rows.set(i, GIVEN);
      budget.step();
      Slot.restore(slots, row, 0);
      budget.release(Budget.size(withoutResults(row)));
      more = more && sink.accept();
    }
    budget.release(results);
    results = 0;
    return more;
  }

  private @Nullable Object[] withoutResults(@Nullable Object[] row) {
    Arrays.fill(row, row.length - functions.size(), row.length, null);
    return row;
  }

  /** Works out one function over one sorted partition, a run of equal rows at a time. */
  @SuppressWarnings("ReferenceEquality") // Only the very same object takes no more memory.
  private void fill(Function function, List<@Nullable Object[]> partition, int column)
      throws SQLException {
    Running running = new Running(function.aggregate(), partition);
    long runs = 0;
    Object previous = null;
    for (int start = 0, end = 0; start < partition.size(); start = end) {
      while (end < partition.size()
          && function.order().compare(partition.get(start), partition.get(end)) == 0) {
        end++;
      }
      runs++;
      for (int at = start; at < end; at++) {
        scope.job.budget().step();
        int from = function.window().start(at, start, partition.size());
        int to = function.window().end(at, end, partition.size());
        Object value =
            switch (function.name()) {
              case "ROW_NUMBER" -> at + 1L;
              case "RANK" -> start + 1L;
              case "DENSE_RANK" -> runs;
              case "NTILE" -> tile(function, partition, at);
              case "FIRST_VALUE" ->
                  from < to ? valueAt(function.arguments().get(0), partition, from) : null;
              case "LAST_VALUE" ->
                  from < to ? valueAt(function.arguments().get(0), partition, to - 1) : null;
              case "LAG", "LEAD" -> neighbour(function, partition, at);
              default -> running.over(from, to);
            };
        // Rows with one frame share its result.
        results += value == previous ? 0 : scope.job.budget().hold(Budget.size(value));
        previous = value;
        visit(partition, at)[column] = value;
      }
    }
    running.release();
  }

  /**
   * An aggregate over a frame that moves forward. It starts afresh only if the frame's start moves.
   */
  private final class Running {
    private final @Nullable Aggregate aggregate;
    private final List<@Nullable Object[]> partition;
    private Aggregate.@Nullable Accumulator accumulator;
    private int start;
    private int end;
    private long held;
    private @Nullable Object result;

    Running(@Nullable Aggregate aggregate, List<@Nullable Object[]> partition) {
      this.aggregate = aggregate;
      this.partition = partition;
    }

    @Nullable Object over(int from, int to) throws SQLException {
      if (accumulator == null || from != start) {
        release();
        accumulator = Objects.requireNonNull(aggregate).start().get();
        start = from;
        end = from;
      } else if (to <= end) {
        return result;
      }
      for (; end < to; end++) {
        scope.job.budget().step();
        visit(partition, end);
        held += scope.job.budget().hold(accumulator.add());
      }
      result = accumulator.result();
      return result;
    }

    void release() {
      scope.job.budget().release(held);
      held = 0;
    }
  }

  /** Makes a row of the partition the current one. */
  private @Nullable Object[] visit(List<@Nullable Object[]> partition, int at) {
    @Nullable Object[] sortRow = partition.get(at);
    @Nullable Object[] row = (Object[]) Objects.requireNonNull(sortRow[sortRow.length - 1]);
    Slot.restore(slots, row, 0);
    return row;
  }

  private @Nullable Object valueAt(Expr expression, List<@Nullable Object[]> partition, int at)
      throws SQLException {
    visit(partition, at);
    return expression.get();
  }

  private long positive(Expr count, int least, List<@Nullable Object[]> partition, int at)
      throws SQLException {
    if (valueAt(count, partition, at) instanceof Long number
        && number >= least
        && number <= Integer.MAX_VALUE) {
      return number;
    }
    throw scope.analysis.unsupported("a window function with such a count");
  }

  private @Nullable Object neighbour(Function function, List<@Nullable Object[]> partition, int at)
      throws SQLException {
    List<Expr> arguments = function.arguments();
    long distance = arguments.size() > 1 ? positive(arguments.get(1), 0, partition, at) : 1;
    long other = function.name().equals("LAG") ? at - distance : at + distance;
    if (other >= 0 && other < partition.size()) {
      return valueAt(arguments.get(0), partition, (int) other);
    }
    return arguments.size() > 2 ? valueAt(arguments.get(2), partition, at) : null;
  }

  /** The first tiles are a row larger when the rows do not divide evenly. */
  private long tile(Function function, List<@Nullable Object[]> partition, int at)
      throws SQLException {
    long tiles = positive(function.arguments().get(0), 1, partition, 0);
    long size = partition.size() / tiles;
    long inLarger = partition.size() % tiles * (size + 1);
    return 1
        + (at < inLarger ? at / (size + 1) : partition.size() % tiles + (at - inLarger) / size);
  }

  @Override
  public List<Slot> slots() {
    return Stream.concat(
            input.slots().stream(), scope.windows.stream().map(ScopeValues.Tallied::slot))
        .toList();
  }

  @Override
  public @Nullable ScanFeed driver() {
    return input.driver();
  }
}
