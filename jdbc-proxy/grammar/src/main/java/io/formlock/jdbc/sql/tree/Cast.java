package io.formlock.jdbc.sql.tree;

import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** CAST, {@code ::}, MySQL's CONVERT to a type, or a type's name before a string. */
public final class Cast extends VendorNode {

  private static final SqlOperator OPERATOR = new SqlSpecialOperator("CAST", SqlKind.CAST);

  public final SqlNode operand;
  public final TypeName type;

  public Cast(SqlParserPos pos, SqlNode operand, TypeName type) {
    super(pos, OPERATOR);
    this.operand = operand;
    this.type = type;
  }

  @Override
  List<@Nullable Object> parts() {
    return Arrays.asList(operand, type);
  }
}
