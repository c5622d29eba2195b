package io.formlock.jdbc.compute;

import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.GroupingKeys;
import io.formlock.jdbc.eval.TypeKind;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.sql.lex.Token;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * Passes on the rows to be grouped, and fails if a column that is used outside the keys and
 * aggregates has two values in one group. H2 finds no fault with such a column before then.
 */
final class UngroupedColumns implements Feed {
  private final Scope scope;
  private final Analysis analysis;
  private final Select select;
  private final Feed input;
  private final List<SqlNode> keys = new ArrayList<>();
  private @Nullable GroupingKeys group;
  private @Nullable GroupingKeys groupAndColumns;
  private final List<Slot> columns = new ArrayList<>();

  UngroupedColumns(Scope scope, Feed input, Select select, List<SqlNode> expressions)
      throws SQLException {
    this.scope = scope;
    this.analysis = scope.analysis;
    this.select = select;
    this.input = input;
    for (SqlNode key : Clauses.orEmpty(select.getGroup())) {
      Attribute item = analysis.selectItem(key);
      keys.add(item == null || item.expression() == null ? key : item.expression());
    }
    for (SqlNode expression : expressions) {
      collect(expression);
    }
    for (Attribute output : analysis.resolution.outputs(select)) {
      if (output.expression() == null) {
        columns.add(scope.column(output));
      }
    }
  }

  private void collect(SqlNode node) throws SQLException {
    Attribute column = analysis.resolution.reference(node);
    if (Clauses.isAggregate(node) || keys.stream().anyMatch(key -> alike(key, node))) {
      return;
    } else if (column == null) {
      for (SqlNode part : SyntaxTree.children(node)) {
        collect(part);
      }
    } else if (analysis.selectItem(node) == null
        && !column.isUnknown()
        && analysis.resolution.sources(select).contains(Analysis.home(column))) {
      columns.add(scope.column(column));
    }
  }

  private boolean alike(SqlNode a, SqlNode b) {
    Attribute column = analysis.resolution.reference(a);
    List<SqlNode> left = SyntaxTree.children(a);
    List<SqlNode> right = SyntaxTree.children(b);
    if (column != null) {
      return column.equals(analysis.resolution.reference(b));
    } else if (left.isEmpty() || left.size() != right.size() || a.getKind() != b.getKind()) {
      return right.isEmpty() && a.getClass() == b.getClass() && spelling(a).equals(spelling(b));
    }
    return (!(a instanceof SqlCall x && b instanceof SqlCall y)
            || x.getOperator().getName().equalsIgnoreCase(y.getOperator().getName()))
        && IntStream.range(0, left.size()).allMatch(i -> alike(left.get(i), right.get(i)));
  }

  private List<String> spelling(SqlNode leaf) {
    return leaf instanceof List<?>
        ? List.of()
        : analysis.tree.tokens(leaf).stream().map(Token::value).toList();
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
  public @Nullable Scan driver() {
    return input.driver();
  }
}
