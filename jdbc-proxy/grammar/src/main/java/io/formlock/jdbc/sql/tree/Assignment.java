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

/** One item of a SET clause. */
public final class Assignment extends VendorNode {

  private static final SqlOperator OPERATOR = new SqlSpecialOperator("ASSIGNMENT", SqlKind.OTHER);

  public final SqlNodeList columns;

  /** Whether the columns stand in parentheses, so that the value is a row or a query. */
  public final boolean multiple;

  /** The expressions in {@code SET a[i] = …}. */
  public final SqlNodeList subscripts;

  public final SqlNode value;

  public Assignment(
      SqlParserPos pos,
      SqlNodeList columns,
      boolean multiple,
      SqlNodeList subscripts,
      SqlNode value) {
    super(pos, OPERATOR);
    this.columns = columns;
    this.multiple = multiple;
    this.subscripts = subscripts;
    this.value = value;
  }

  @Override
  List<@Nullable Object> parts() {
    return Arrays.asList(columns, multiple, subscripts, value);
  }
}
