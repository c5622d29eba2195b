package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.sql.tree.Select;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;
import org.jspecify.annotations.Nullable;

/** An operator whose symbols are a query's output columns, in order. */
public sealed interface QueryNode extends Operator {
  List<? extends Symbol> symbols();

  /** A query that the database answers by itself. */
  record NativeNode(Scan scan) implements QueryNode {
    @Override
    public List<ScanColumn> symbols() {
      return scan.columns();
    }

    @Override
    public List<Operator> inputs() {
      return List.of(scan);
    }
  }

  /**
   * A select list, DISTINCT, order and paging.
   *
   * @param select null for order and paging around another kind of query
   * @param passed the outputs that are columns of the input, and no expression
   * @param role what becomes of its rows
   * @param stable whether it names no row of an enclosing query
   */
  record SelectNode(
      Scope scope,
      Operator input,
      @Nullable Select select,
      List<Attribute> outputs,
      Map<Attribute, Symbol> passed,
      Paging paging,
      List<Symbol> symbols,
      Role role,
      boolean stable)
      implements QueryNode {
    @Override
    public List<Operator> inputs() {
      return List.of(input);
    }
  }

  /** What becomes of a select's rows. */
  enum Role {
    /** They go to the application, so a column that is only passed on is decrypted last. */
    SHOWN,
    /** Another query reads them. */
    READ,
    /** The same, but MariaDB would put its expressions into that query. */
    MERGED
  }

  /** UNION, INTERSECT or EXCEPT. */
  record SetOperationNode(
      SqlSetOperator operator, QueryNode left, QueryNode right, List<Symbol> symbols)
      implements QueryNode {
    @Override
    public List<Operator> inputs() {
      return List.of(left, right);
    }
  }

  /** VALUES, or the elements of an array that is written out or bound. */
  record ValuesNode(
      Scope scope,
      List<List<SqlNode>> rows,
      @Nullable SqlNode array,
      List<Symbol> symbols,
      boolean stable)
      implements QueryNode {
    @Override
    public List<Operator> inputs() {
      return List.of();
    }
  }
}
