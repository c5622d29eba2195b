package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.resolve.PlaintextConstants;
import org.apache.calcite.sql.SqlNode;

/** Tells the resolver what a database's evaluator knows. */
record EvaluableNodes(Dialect dialect) implements PlaintextConstants.Evaluable {
  @Override
  public boolean knows(SqlNode node) {
    return Compiler.knows(node, dialect);
  }

  @Override
  public boolean isPredicate(SqlNode node) {
    return Compiler.isPredicate(node, dialect);
  }
}
