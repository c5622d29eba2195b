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

/** {@code MERGE … USING}. */
public final class Merge extends VendorNode {

  private static final SqlOperator OPERATOR = new SqlSpecialOperator("MERGE", SqlKind.MERGE);

  public final TableRef target;
  public final SqlNode source;
  public final SqlNode on;

  /** Its {@link MergeWhen} clauses. */
  public final SqlNodeList whens;

  public final Returning returning;

  public Merge(
      SqlParserPos pos,
      TableRef target,
      SqlNode source,
      SqlNode on,
      SqlNodeList whens,
      Returning returning) {
    super(pos, OPERATOR);
    this.target = target;
    this.source = source;
    this.on = on;
    this.whens = whens;
    this.returning = returning;
  }

  @Override
  List<@Nullable Object> parts() {
    return Arrays.asList(target, source, on, whens, returning);
  }
}
