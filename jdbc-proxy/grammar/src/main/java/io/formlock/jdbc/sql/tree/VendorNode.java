package io.formlock.jdbc.sql.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** A node for which Calcite has no class that holds what the three dialects can say. */
public abstract class VendorNode extends SqlCall {
  private final SqlOperator operator;

  VendorNode(SqlParserPos pos, SqlOperator operator) {
    super(pos);
    this.operator = operator;
  }

  /** The values of all fields: child nodes, nulls, and details such as flags. */
  abstract List<@Nullable Object> parts();

  @Override
  public final SqlOperator getOperator() {
    return operator;
  }

  @Override
  public final List<SqlNode> getOperandList() {
    List<SqlNode> operands = new ArrayList<>();
    for (Object part : parts()) {
      if (part instanceof SqlNode node) {
        operands.add(node);
      }
    }
    return operands;
  }

  @Override
  public boolean equalsDeep(@Nullable SqlNode node, Litmus litmus) {
    if (!(node instanceof VendorNode other) || !other.operator.equals(operator)) {
      return false;
    }
    List<@Nullable Object> mine = parts();
    List<@Nullable Object> theirs = other.parts();
    for (int i = 0; i < mine.size(); i++) {
      boolean same =
          (mine.get(i) instanceof SqlNode a && theirs.get(i) instanceof SqlNode b)
              ? a.equalsDeep(b, litmus)
              : Objects.equals(mine.get(i), theirs.get(i));
      if (!same) {
        return false;
      }
    }
    return true;
  }

  /** Writes only the node's name: SQL for the database is always cut from the original text. */
  @Override
  public final void unparse(SqlWriter writer, int leftPrec, int rightPrec) {
    writer.keyword(operator.getName());
  }
}
