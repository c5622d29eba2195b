package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.sql.tree.Select;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A node of the tree that the JVM runs. Its leaves are the scans that the database does. */
public sealed interface Operator
    permits Scan,
        QueryNode,
        Operator.OneRow,
        Operator.FilterNode,
        Operator.JoinNode,
        Operator.GroupCheckNode,
        Operator.AggregateNode,
        Operator.WindowNode {

  List<Operator> inputs();

  /** The scan that it reads once for each run, which can therefore stream. */
  default @Nullable Scan driver() {
    return inputs().isEmpty() ? null : inputs().get(0).driver();
  }

  /** One row with no columns. */
  record OneRow() implements Operator {
    @Override
    public List<Operator> inputs() {
      return List.of();
    }
  }

  /** The rows for which some conditions hold. */
  record FilterNode(Scope scope, Operator input, List<SqlNode> conditions) implements Operator {
    @Override
    public List<Operator> inputs() {
      return List.of(input);
    }
  }

  /**
   * An inner, left or full join.
   *
   * @param equated the pairs of columns that USING names, each with the left one first
   * @param closed whether its conditions name no row of an enclosing query
   */
  record JoinNode(
      Scope scope,
      Operator left,
      Operator right,
      Set<Source> rightSources,
      List<SqlNode> conditions,
      List<List<Symbol>> equated,
      JoinType type,
      boolean closed)
      implements Operator {
    @Override
    public List<Operator> inputs() {
      return List.of(left, right);
    }
  }

  /** Fails if one of some columns has two values in a group of a select. */
  record GroupCheckNode(Scope scope, Operator input, Select select, List<Symbol> columns)
      implements Operator {
    @Override
    public List<Operator> inputs() {
      return List.of(input);
    }
  }

  /** GROUP BY, and the aggregates of its scope. */
  record AggregateNode(Scope scope, Operator input, List<SqlNode> keys) implements Operator {
    @Override
    public List<Operator> inputs() {
      return List.of(input);
    }
  }

  /** The window functions of its scope. */
  record WindowNode(Scope scope, Operator input) implements Operator {
    @Override
    public List<Operator> inputs() {
      return List.of(input);
    }
  }
}
