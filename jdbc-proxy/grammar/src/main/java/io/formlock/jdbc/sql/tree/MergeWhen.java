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

/** One WHEN clause of a MERGE. */
public final class MergeWhen extends VendorNode {
  /** The rows that the clause applies to. */
  public enum Match {
    MATCHED,
    NOT_MATCHED,
    NOT_MATCHED_BY_SOURCE
  }

  /** What it does with them. */
  public enum Action {
    UPDATE,
    DELETE,
    INSERT,
    NOTHING
  }

  private static final SqlOperator OPERATOR = new SqlSpecialOperator("MERGE_WHEN", SqlKind.OTHER);

  public final Match match;
  public final @Nullable SqlNode condition;
  public final Action action;
  public final SqlNodeList assignments;
  public final SqlNodeList columns;

  /** The row to insert; null for DEFAULT VALUES and for other actions. */
  public final @Nullable SqlNode values;

  /** The filter that H2 allows after UPDATE and DELETE in its Oracle mode. */
  public final @Nullable SqlNode where;

  public MergeWhen(
      SqlParserPos pos,
      Match match,
      @Nullable SqlNode condition,
      Action action,
      SqlNodeList assignments,
      SqlNodeList columns,
      @Nullable SqlNode values,
      @Nullable SqlNode where) {
    super(pos, OPERATOR);
    this.match = match;
    this.condition = condition;
    this.action = action;
    this.assignments = assignments;
    this.columns = columns;
    this.values = values;
    this.where = where;
  }

  @Override
  List<@Nullable Object> parts() {
    return Arrays.asList(match, condition, action, assignments, columns, values, where);
  }
}
