package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.QueryNode;
import io.formlock.jdbc.eval.Coercion;
import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.Type;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** VALUES, or the elements of an array that is written out or bound. */
final class ValuesFeed implements Query {
  private final ScopeValues scope;
  private final List<List<SqlNode>> written;
  private final @Nullable SqlNode array;
  private final boolean stable;
  private final List<Slot> slots;
  private final List<List<Expr>> rows = new ArrayList<>();

  ValuesFeed(Job job, QueryNode.ValuesNode node) {
    this.scope = job.scope(node.scope());
    this.written = node.rows();
    this.array = node.array();
    this.stable = node.stable();
    this.slots = job.slots(node.symbols());
  }

  @Override
  public void bind() throws SQLException {
    rows.clear();
    Compiler compiler = scope.compiler();
    for (List<SqlNode> row : written) {
      rows.add(compiler.compileAll(row));
    }
    List<Expr> elements = array == null ? null : compiler.elements(array);
    if (elements != null) {
      elements.forEach(element -> rows.add(new ArrayList<>(List.of(element))));
    }
    Coercion coercion = new Coercion(scope.job.env());
    for (int i = 0; i < slots.size(); i++) {
      int index = i;
      Type type =
          coercion.settled(
              coercion.common(rows.stream().map(row -> row.get(index).type()).toList()));
      slots.get(i).setType(type);
      for (List<Expr> row : rows) {
        row.set(i, coercion.to(type, row.get(i)));
      }
    }
  }

  @Override
  public boolean run(Sink sink) throws SQLException {
    for (List<Expr> row : rows) {
      for (int i = 0; i < slots.size(); i++) {
        slots.get(i).value = row.get(i).get();
      }
      if (!sink.accept()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public List<Slot> slots() {
    return slots;
  }

  @Override
  public boolean isStable() {
    return stable;
  }
}
