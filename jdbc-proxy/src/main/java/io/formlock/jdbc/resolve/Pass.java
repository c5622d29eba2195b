package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Behavior;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/**
 * One pass over one statement: the resolvers of its clauses, which call each other as SQL nests.
 */
final class Pass {

  final SyntaxTree tree;
  final Session session;
  final Semantics semantics;
  final RelationResolver relations;
  final Findings found;
  final StepBudget budget = new StepBudget();
  final Inputs inputs;
  final ValueFlow flow;
  final NameResolver names = new NameResolver(this);
  final ExpressionResolver expressions = new ExpressionResolver(this);
  final FunctionResolver functions = new FunctionResolver(this);
  final ArrayOperations arrays;
  final EqualityResolver equality = new EqualityResolver(this);
  final TableFunctions tableFunctions = new TableFunctions(this);
  final CommonTables commonTables = new CommonTables(this);
  final WindowResolver windows = new WindowResolver(this);
  final SelectList selectList = new SelectList(this);
  final OrderResolver ordering = new OrderResolver(this);
  final QueryResolver queries = new QueryResolver(this);
  final FromClause from = new FromClause(this);
  final WriteResolver writes = new WriteResolver(this);

  /** The pinned inputs and calls are those that must be treated as plaintext. */
  Pass(SyntaxTree tree, Session session, RelationResolver relations, Set<SqlNode> pinned) {
    this.tree = tree;
    this.session = session;
    this.semantics = session.dialect().semantics();
    this.relations = relations;

    this.found = new Findings(pinned);
    this.inputs = new Inputs(tree, session.dialect(), pinned);
    this.flow = new ValueFlow(tree, semantics, inputs, found);
    this.arrays = new ArrayOperations(tree, semantics, flow);
  }

  boolean has(Behavior behavior) {
    return semantics.has(behavior);
  }
}
