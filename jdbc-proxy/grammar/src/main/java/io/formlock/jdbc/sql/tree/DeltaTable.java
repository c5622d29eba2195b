package io.formlock.jdbc.sql.tree;

import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** H2's {@code FINAL TABLE (INSERT …)}: the rows that a write touches. */
public final class DeltaTable extends VendorNode {
  /** Whether the rows are read before the write, after it, or after its triggers. */
  public enum Stage {
    OLD,
    NEW,
    FINAL
  }

  private static final SqlOperator OPERATOR = new SqlSpecialOperator("DELTA_TABLE", SqlKind.OTHER);

  public final Stage stage;
  public final SqlNode statement;

  public DeltaTable(SqlParserPos pos, Stage stage, SqlNode statement) {
    super(pos, OPERATOR);
    this.stage = stage;
    this.statement = statement;
  }

  @Override
  List<@Nullable Object> parts() {
    return Arrays.asList(stage, statement);
  }
}
