package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.QueryNode;
import io.formlock.jdbc.eval.Coercion;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.GroupingKeys;
import io.formlock.jdbc.eval.Type;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSetOperator;
import org.jspecify.annotations.Nullable;

/** UNION, INTERSECT and EXCEPT, with or without ALL. */
final class SetFeed implements Query {
  private final Job job;
  private final SqlSetOperator operator;
  private final Query left;
  private final Query right;
  private final List<Slot> slots;
  private final List<Expr> fromLeft = new ArrayList<>();
  private final List<Expr> fromRight = new ArrayList<>();
  private @Nullable GroupingKeys keys;

  SetFeed(Job job, QueryNode.SetOperationNode node) {
    this.job = job;
    this.operator = node.operator();
    this.left = job.query(node.left());
    this.right = job.query(node.right());
    this.slots = job.slots(node.symbols());
    ScanFeed second = right.driver();
    if (operator.getKind() == SqlKind.UNION && second != null) {
      second.after = left.driver();
    }
  }

  /**
   * Has a UNION give its duplicates too, for a reader that removes them as it keeps a page.
   *
   * @return whether it is a UNION that would have removed them
   */
  boolean leaveDuplicates() {
    if (operator.getKind() != SqlKind.UNION || operator.isAll()) {
      return false;
    }
    keys = null;
    for (Query branch : List.of(left, right)) {
      if (branch instanceof SetFeed inner && equatesAs(inner)) {
        inner.leaveDuplicates();
      }
    }
    return true;
  }

  private boolean equatesAs(SetFeed other) {
    for (int i = 0; i < slots.size(); i++) {
      Type own = slots.get(i).type();
      Type others = other.slots.get(i).type();
      if (own.kind() != others.kind() || !Objects.equals(own.rules(), others.rules())) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void wantsAtMost(long rows) {
    if (operator.getKind() == SqlKind.UNION && operator.isAll()) {
      left.wantsAtMost(rows);
      right.wantsAtMost(rows);
    }
  }

  @Override
  public void bind() throws SQLException {
    left.bind();
    right.bind();
    fromLeft.clear();
    fromRight.clear();
    Coercion coercion = new Coercion(job.env());
    for (int i = 0; i < slots.size(); i++) {
      Expr a = left.slots().get(i).read();
      Expr b = right.slots().get(i).read();
      Type type = coercion.settled(coercion.common(List.of(a.type(), b.type())));
      slots.get(i).setType(type);
      fromLeft.add(coercion.to(type, a));
      fromRight.add(coercion.to(type, b));
    }
    boolean keepsAll = operator.getKind() == SqlKind.UNION && operator.isAll();
    keys = keepsAll ? null : new GroupingKeys(job.env(), slots.stream().map(Slot::read).toList());
  }

  @Override
  public boolean run(Sink sink) throws SQLException {
    GroupingKeys rowKeys = keys;
    if (rowKeys == null) {
      return run(left, fromLeft, sink) && run(right, fromRight, sink);
    }
    Tally given = new Tally(job.budget());
    Tally others = new Tally(job.budget());
    try {
      if (operator.getKind() == SqlKind.UNION) {
        Sink once = () -> given.add(rowKeys.current()) > 1 || sink.accept();
        return run(left, fromLeft, once) && run(right, fromRight, once);
      }
      run(right, fromRight, () -> others.add(rowKeys.current()) > 0);
      return run(
          left,
          fromLeft,
          () -> {
            Object key = rowKeys.current();
            long copy = given.add(key);
            boolean matched = others.count(key) >= copy;
            boolean wanted =
                matched == (operator.getKind() == SqlKind.INTERSECT)
                    && (operator.isAll() || copy == 1);
            return !wanted || sink.accept();
          });
    } finally {
      given.release();
      others.release();
    }
  }

  private boolean run(Query branch, List<Expr> values, Sink sink) throws SQLException {
    return branch.run(
        () -> {
          for (int i = 0; i < slots.size(); i++) {
            slots.get(i).value = values.get(i).get();
          }
          return sink.accept();
        });
  }

  @Override
  public List<Slot> slots() {
    return slots;
  }

  @Override
  public @Nullable String label(int index) {
    return left.label(index);
  }

  @Override
  public @Nullable ScanFeed driver() {
    return left.driver();
  }

  @Override
  public boolean isStable() {
    return left.isStable() && right.isStable();
  }
}
