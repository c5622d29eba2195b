package io.formlock.jdbc.sql.tree;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A query with the clauses that follow it: order, paging and locking. */
public final class Ordered extends SqlOrderBy {
  public final boolean withTies;
  public final boolean percent;

  /** Opaque trailing clauses. */
  public final SqlNodeList extras;

  /** Where ORDER BY and its items stand. */
  public final @Nullable SqlParserPos orderClause;

  /** Where LIMIT, OFFSET and FETCH stand. */
  public final @Nullable SqlParserPos pagingClause;

  /** Where FOR UPDATE and its kin stand. They hold no expression. */
  public final @Nullable SqlParserPos lockingClause;

  /** Adds the dialects' clauses to the standard ones. */
  public Ordered(
      SqlOrderBy standard,
      boolean withTies,
      boolean percent,
      SqlNodeList extras,
      @Nullable SqlParserPos orderClause,
      @Nullable SqlParserPos pagingClause,
      @Nullable SqlParserPos lockingClause) {
    super(
        standard.getParserPosition(),
        standard.query,
        standard.orderList,
        standard.offset,
        standard.fetch);
    this.withTies = withTies;
    this.percent = percent;
    this.extras = extras;
    this.orderClause = orderClause;
    this.pagingClause = pagingClause;
    this.lockingClause = lockingClause;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return Nodes.join(super.getOperandList(), extras);
  }
}
