package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Clauses;
import io.formlock.jdbc.compute.plan.Operator;
import io.formlock.jdbc.eval.Comparison;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.eval.Environment;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.HeapSize;
import io.formlock.jdbc.eval.Type;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * An inner, left or full join. The right side is held, and hashed by what is equated with the left.
 * If it is too large for that, the two change places.
 */
final class Join implements Feed {
  /** About what a row takes in the hash table, beyond its own values. */
  private static final long INDEXED_ROW = 256;

  private final ScopeValues scope;
  private final Feed left;
  private final Feed right;
  private final Set<Source> rightSources;
  private final List<SqlNode> conditions;
  private final JoinType type;
  private final boolean closed;
  private final List<List<Slot>> equated;

  /** Each has the left side's value first. */
  private final List<Comparison> keys = new ArrayList<>();

  private Expr test = Expr.constant(Type.BOOLEAN, true);
  private @Nullable Held heldRight;

  /** The right side's scan, if it can stream when it proves too large to hold. */
  private final @Nullable ScanFeed rightScan;

  Join(Job job, Operator.JoinNode node) {
    this.scope = job.scope(node.scope());
    this.left = job.feed(node.left());
    this.right = job.feed(node.right());
    this.rightSources = node.rightSources();
    this.conditions = node.conditions();
    this.equated = node.equated().stream().map(job::slots).toList();
    this.type = node.type();
    this.closed = node.closed();
    this.rightScan =
        right.isStable()
                && (right instanceof Filter filter ? filter.input() : right)
                    instanceof ScanFeed scan
            ? scan
            : null;
    if (rightScan != null) {
      rightScan.after = left.driver();
      rightScan.join = this;
    }
  }

  /** The bytes that hashing some rows of the right side's scan is sure to need. */
  long indexSize(int rows) {
    return right instanceof Filter ? 0 : INDEXED_ROW * rows;
  }

  @Override
  public void bind() throws SQLException {
    left.bind();
    right.bind();
    Compiler compiler = scope.compiler();
    Environment env = scope.job.env();
    for (List<Slot> pair : equated) {
      keys.add(Comparison.of(env, pair.get(0).read(), pair.get(1).read()));
    }
    List<SqlNode> others = new ArrayList<>();
    for (SqlNode condition : conditions) {
      List<SqlNode> sides = SyntaxTree.children(condition);
      boolean equality =
          condition.getKind() == SqlKind.EQUALS
              && scope.unchanged(condition) == null
              && sides.stream().noneMatch(side -> side.getKind() == SqlKind.ROW);
      int ofRight =
          !equality
              ? -1
              : parts(sides.get(0), sides.get(1)) ? 1 : parts(sides.get(1), sides.get(0)) ? 0 : -1;
      if (ofRight < 0) {
        others.add(condition);
      } else {
        keys.add(
            Comparison.of(
                env,
                compiler.compile(sides.get(1 - ofRight)),
                compiler.compile(sides.get(ofRight))));
      }
    }
    test = Filter.compile(scope, others);
  }

  /**
   * Whether the second expression is about the right side alone, and the first not about it at all.
   */
  private boolean parts(SqlNode first, SqlNode second) {
    Set<Source> ofSecond = scope.analysis.dependencies(second);
    return !ofSecond.isEmpty()
        && rightSources.containsAll(ofSecond)
        && Collections.disjoint(rightSources, scope.analysis.dependencies(first));
  }

  @Override
  public boolean run(Sink sink) throws SQLException {
    boolean turned = rightScan != null && rightScan.streams();
    Feed streamed = turned ? right : left;
    boolean keepsStreamed = turned ? type == JoinType.FULL : type != JoinType.INNER;
    boolean keepsHeld = turned ? type != JoinType.INNER : type == JoinType.FULL;
    Held held = turned ? new Held(left, true) : heldRight();
    if (turned) {
      held.read();
    }
    Set<@Nullable Object[]> matched = Clauses.identitySet();
    boolean more =
        streamed.run(
            () -> {
              boolean any = false;
              for (@Nullable Object[] row : held.candidates()) {
                scope.job.budget().step();
                Slot.restore(held.slots, row, 0);
                if (test.isTrue()) {
                  any = true;
                  if (keepsHeld) {
                    matched.add(row);
                  }
                  if (!sink.accept()) {
                    return false;
                  }
                }
              }
              Slot.clear(held.slots);
              return any || !keepsStreamed || sink.accept();
            });
    if (keepsHeld && more) {
      Slot.clear(streamed.slots());
      held.candidates();
      for (int i = 0; more && i < held.rows.size(); i++) {
        scope.job.budget().step();
        Slot.restore(held.slots, held.rows.get(i), 0);
        more = matched.contains(held.rows.get(i)) || sink.accept();
      }
    }
    if (turned) {
      held.release();
    }
    return more;
  }

  private Held heldRight() {
    heldRight = heldRight == null ? new Held(right, false) : heldRight;
    return heldRight;
  }

  /** One side's rows, hashed by what is equated with the other side. */
  private final class Held {
    final List<Slot> slots;
    final List<@Nullable Object[]> rows = new ArrayList<>();
    private final Feed side;
    private final boolean isLeft;
    private final Map<List<Object>, List<@Nullable Object[]>> index = new HashMap<>();
    private boolean isRead;
    private long bytes;

    Held(Feed side, boolean isLeft) {
      this.side = side;
      this.isLeft = isLeft;
      this.slots = side.slots();
    }

    /** The rows that may go with the other side's current one. */
    List<@Nullable Object[]> candidates() throws SQLException {
      if (!isRead || !(isLeft || side.isStable())) {
        read();
      }
      return index.getOrDefault(key(!isLeft), List.of());
    }

    void read() throws SQLException {
      release();
      boolean counted = side instanceof ScanFeed scan && !scan.streams();
      side.run(
          () -> {
            @Nullable Object[] row = Slot.save(slots);
            List<Object> key = key(isLeft);
            long size = counted ? HeapSize.ENTRY + 4L * row.length : Budget.size(row);
            if (key != null) {
              List<@Nullable Object[]> bucket =
                  index.computeIfAbsent(key, unseen -> new ArrayList<>(1));
              size += bucket.isEmpty() ? HeapSize.ENTRY + Budget.size(key) : 0;
              bucket.add(row);
            }
            bytes += scope.job.budget().hold(size);
            return rows.add(row);
          });
      isRead = true;
    }

    void release() {
      scope.job.budget().release(bytes);
      bytes = 0;
      rows.clear();
      index.clear();
    }
  }

  /** Null if any part is NULL, which equals nothing. */
  private @Nullable List<Object> key(boolean ofLeft) throws SQLException {
    List<Object> key = new ArrayList<>(keys.size());
    for (Comparison comparison : keys) {
      Object part = ofLeft ? comparison.leftKey() : comparison.rightKey();
      if (part == null) {
        return null;
      }
      key.add(part);
    }
    return key;
  }

  @Override
  public List<Slot> slots() {
    return Stream.concat(left.slots().stream(), right.slots().stream()).toList();
  }

  @Override
  public @Nullable ScanFeed driver() {
    return left.driver();
  }

  @Override
  public boolean isStable() {
    return closed && left.isStable() && right.isStable();
  }
}
