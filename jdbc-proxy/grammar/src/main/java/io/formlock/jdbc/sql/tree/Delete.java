package io.formlock.jdbc.sql.tree;

import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** DELETE in any dialect. */
public final class Delete extends VendorNode {

  private static final SqlOperator OPERATOR = new SqlSpecialOperator("DELETE", SqlKind.DELETE);

  /** The items of {@link #from} that MySQL's multi-table forms delete from; otherwise empty. */
  public final SqlNodeList targets;

  public final SqlNode from;

  /** PostgreSQL's USING clause. */
  public final @Nullable SqlNode using;

  public final @Nullable SqlNode where;
  public final SqlNodeList orderBy;
  public final @Nullable SqlNode limit;
  public final Returning returning;

  /** Opaque trailing clauses. */
  public final SqlNodeList extras;

  public Delete(
      SqlParserPos pos,
      SqlNodeList targets,
      SqlNode from,
      @Nullable SqlNode using,
      @Nullable SqlNode where,
      SqlNodeList orderBy,
      @Nullable SqlNode limit,
      Returning returning,
      SqlNodeList extras) {
    super(pos, OPERATOR);
    this.targets = targets;
    this.from = from;
    this.using = using;
    this.where = where;
    this.orderBy = orderBy;
    this.limit = limit;
    this.returning = returning;
    this.extras = extras;
  }

  @Override
  List<@Nullable Object> parts() {
    return Arrays.asList(targets, from, using, where, orderBy, limit, returning, extras);
  }
}
