package io.formlock.jdbc.sql.tree;

import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** ON CONFLICT or ON DUPLICATE KEY UPDATE. */
public final class Upsert extends VendorNode {

  private static final SqlOperator OPERATOR = new SqlSpecialOperator("UPSERT", SqlKind.OTHER);

  public final boolean duplicateKey;
  public final SqlNodeList conflictTarget;
  public final @Nullable SqlNode conflictWhere;
  public final @Nullable SqlIdentifier constraint;

  /** Empty for DO NOTHING. */
  public final SqlNodeList assignments;

  public final @Nullable SqlNode where;

  public Upsert(
      SqlParserPos pos,
      boolean duplicateKey,
      SqlNodeList conflictTarget,
      @Nullable SqlNode conflictWhere,
      @Nullable SqlIdentifier constraint,
      SqlNodeList assignments,
      @Nullable SqlNode where) {
    super(pos, OPERATOR);
    this.duplicateKey = duplicateKey;
    this.conflictTarget = conflictTarget;
    this.conflictWhere = conflictWhere;
    this.constraint = constraint;
    this.assignments = assignments;
    this.where = where;
  }

  @Override
  List<@Nullable Object> parts() {
    return Arrays.asList(
        duplicateKey, conflictTarget, conflictWhere, constraint, assignments, where);
  }
}
