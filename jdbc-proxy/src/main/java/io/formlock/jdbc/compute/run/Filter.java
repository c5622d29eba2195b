package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.Logic;
import io.formlock.jdbc.eval.Type;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The rows of a feed for which some conditions hold. */
final class Filter implements Feed {
  private final ScopeValues scope;
  private final Feed input;
  private final List<SqlNode> conditions;
  private Expr test = Expr.constant(Type.BOOLEAN, true);

  Filter(ScopeValues scope, Feed input, List<SqlNode> conditions) {
    this.scope = scope;
    this.input = input;
    this.conditions = conditions;
  }

  Feed input() {
    return input;
  }

  static Expr compile(ScopeValues scope, List<SqlNode> conditions) throws SQLException {
    List<Expr> tests = new ArrayList<>();
    for (SqlNode condition : conditions) {
      tests.add(scope.compiler().condition(condition));
    }
    return Logic.and(tests);
  }

  @Override
  public void bind() throws SQLException {
    input.bind();
    test = compile(scope, conditions);
  }

  @Override
  public boolean run(Sink sink) throws SQLException {
    return (test.constant() && !test.isTrue()) || input.run(() -> !test.isTrue() || sink.accept());
  }

  @Override
  public List<Slot> slots() {
    return input.slots();
  }

  @Override
  public @Nullable ScanFeed driver() {
    return input.driver();
  }

  @Override
  public boolean isStable() {
    return input.isStable();
  }
}
