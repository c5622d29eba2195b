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

/** UPDATE in any dialect. */
public final class Update extends VendorNode {

  private static final SqlOperator OPERATOR = new SqlSpecialOperator("UPDATE", SqlKind.UPDATE);

  public final boolean ignore;

  /** A {@link TableRef}, or a join where MySQL updates several tables. */
  public final SqlNode target;

  public final SqlNodeList assignments;
  public final @Nullable SqlNode from;
  public final @Nullable SqlNode where;
  public final SqlNodeList orderBy;
  public final @Nullable SqlNode limit;
  public final Returning returning;

  /** Opaque trailing clauses. */
  public final SqlNodeList extras;

  public Update(
      SqlParserPos pos,
      boolean ignore,
      SqlNode target,
      SqlNodeList assignments,
      @Nullable SqlNode from,
      @Nullable SqlNode where,
      SqlNodeList orderBy,
      @Nullable SqlNode limit,
      Returning returning,
      SqlNodeList extras) {
    super(pos, OPERATOR);
    this.ignore = ignore;
    this.target = target;
    this.assignments = assignments;
    this.from = from;
    this.where = where;
    this.orderBy = orderBy;
    this.limit = limit;
    this.returning = returning;
    this.extras = extras;
  }

  @Override
  List<@Nullable Object> parts() {
    return Arrays.asList(
        ignore, target, assignments, from, where, orderBy, limit, returning, extras);
  }
}
