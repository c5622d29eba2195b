package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** MariaDB merges a simple view or subquery into its user, and makes a table of any other. */
public final class Merging {
  private Merging() {}

  /** Whether a node is still a column once that is done. */
  public static boolean isColumn(SqlNode node, Resolution resolution) {
    Attribute named = resolution.reference(node);
    return named != null && isColumn(named, resolution);
  }

  private static boolean isColumn(Attribute column, Resolution resolution) {
    Source source = column.source();
    if (column.expression() != null) {
      return isColumn(column.expression(), resolution);
    } else if (source == null) {
      return column.origin() == null || isColumn(column.origin(), resolution);
    }
    Resolution view = source.view();
    Resolution inner = view == null ? resolution : view;
    SqlNode query = view == null ? source.query() : view.root();
    int index = source.attributes().indexOf(column);
    return query == null
        || index < 0
        || !isMerged(query)
        || isColumn(inner.outputs(query).get(index), inner);
  }

  static boolean isMerged(@Nullable SqlNode query) {
    if (query instanceof Ordered ordered) {
      return ordered.pagingClause == null && isMerged(ordered.query);
    }
    return query instanceof Select select
        && select.getFrom() != null
        && select.getGroup() == null
        && !select.isDistinct()
        && TreeIndex.own(
                select.getSelectList(),
                node -> Clauses.isAggregate(node) || Clauses.isWindowed(node))
            .isEmpty();
  }
}
