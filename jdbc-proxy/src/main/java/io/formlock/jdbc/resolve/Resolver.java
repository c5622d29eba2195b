package io.formlock.jdbc.resolve;

import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/**
 * Resolves a statement. One pass gives every expression a {@link Value}. An input takes the field
 * of whatever it meets; if it turns out to be needed in the clear as well, it is pinned as plain
 * and the pass is repeated, so that the place where it meets ciphertext becomes a {@link Need}.
 */
public final class Resolver {
  private static final int MAX_PASSES = 32;

  private Resolver() {}

  /**
   * Resolves a query or a write.
   *
   * @param plain inputs, and calls of {@code lower} or {@code upper}, that must not be encrypted
   * @throws SQLException if computing could not give the right answer either
   */
  public static Resolution resolve(
      SyntaxTree tree, Session session, Catalog catalog, Collection<SqlNode> plain)
      throws SQLException {
    RelationResolver relations = new RelationResolver(session, catalog);
    try {
      return resolve(tree, session, relations, plain);
    } catch (SQLException e) {
      if (!relations.mayBeStale()) {
        throw e;
      }
      catalog.lookAgain();
      return resolve(tree, session, new RelationResolver(session, catalog), plain);
    }
  }

  static Resolution resolve(
      SyntaxTree tree, Session session, RelationResolver relations, Collection<SqlNode> plain)
      throws SQLException {
    Set<SqlNode> pinned = identitySet();
    pinned.addAll(plain);
    for (int i = 0; i < MAX_PASSES; i++) {
      Pass pass = new Pass(tree, session, relations, pinned);
      pass.selectList.returned(
          tree.root(), pass.queries.outputs(tree.root(), NameScope.empty(session.naming())));
      if (!pinned.addAll(ValueFlow.concat(pass.found.toPin(), pass.inputs.conflicts()))) {
        return pass.found.finish(tree, pass.inputs);
      }
    }
    throw StepBudget.exceeded();
  }

  static Set<SqlNode> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
