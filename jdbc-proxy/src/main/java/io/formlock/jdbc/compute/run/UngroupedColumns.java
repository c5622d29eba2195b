package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Analysis;
import io.formlock.jdbc.compute.plan.Clauses;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.GroupingKeys;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlLiteral;
import org.jspecify.annotations.Nullable;

/**
 * Passes on the rows to be grouped, and fails if a column that is used outside the keys and
 * aggregates has two values in one group. H2 finds no fault with such a column before then.
 */
final class UngroupedColumns implements Feed {
  private final ScopeValues scope;
  private final Analysis analysis;
  private final Select select;
  private final Feed input;
  private @Nullable GroupingKeys group;
  private @Nullable GroupingKeys groupAndColumns;
  private final List<Slot> columns;

  UngroupedColumns(ScopeValues scope, Feed input, Select select, List<Slot> columns) {
    this.scope = scope;
    this.analysis = scope.analysis;
    this.select = select;
    this.input = input;
    this.columns = columns;
  }

  @Override
  public void bind() throws SQLException {
    if (Clauses.orEmpty(select.getGroup()).stream()
            .anyMatch(key -> key instanceof SqlLiteral && analysis.selectItem(key) != null)
        && !scope.job.env().groupsByOrdinals()) {
      throw analysis.unsupported("an ordinal in GROUP BY, which H2 takes for a constant");
    }
    input.bind();
    List<Expr> values =
        new ArrayList<>(scope.compiler().compileAll(Clauses.orEmpty(select.getGroup())));
    group = new GroupingKeys(scope.job.env(), List.copyOf(values));
    columns.stream()
        .filter(column -> column.type().kind() != TypeKind.OTHER)
        .forEach(column -> values.add(column.read()));
    groupAndColumns = new GroupingKeys(scope.job.env(), values);
  }

  @Override
  public boolean run(Sink sink) throws SQLException {
    if (columns.isEmpty()) {
      return input.run(sink);
    }
    Tally groups = new Tally(scope.job.budget());
    Tally variants = new Tally(scope.job.budget());
    try {
      return input.run(
          () -> {
            if (groups.add(Objects.requireNonNull(group).current())
                != variants.add(Objects.requireNonNull(groupAndColumns).current())) {
              throw scope.job.env().failure("a column must be in the GROUP BY list", "90016");
            }
            return sink.accept();
          });
    } finally {
      groups.release();
      variants.release();
    }
  }

  @Override
  public List<Slot> slots() {
    return input.slots();
  }

  @Override
  public @Nullable ScanFeed driver() {
    return input.driver();
  }
}
