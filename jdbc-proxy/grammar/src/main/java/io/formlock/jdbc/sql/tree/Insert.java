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

/** INSERT, REPLACE, or H2's {@code MERGE … KEY}. */
public final class Insert extends VendorNode {
  /** How the statement begins. */
  public enum Verb {
    INSERT,
    REPLACE,
    MERGE_KEY
  }

  private static final SqlOperator OPERATOR = new SqlSpecialOperator("INSERT", SqlKind.INSERT);

  public final Verb verb;
  public final boolean ignore;
  public final TableRef target;
  public final boolean hasColumnList;
  public final SqlNodeList columns;

  /** The columns of MERGE's KEY clause. */
  public final SqlNodeList keys;

  /** The query or VALUES; null for DEFAULT VALUES and for the SET form. */
  public final @Nullable SqlNode source;

  /** The assignments of {@code INSERT … SET}. */
  public final SqlNodeList assignments;

  /** MySQL's name for the new row. */
  public final @Nullable SqlIdentifier rowAlias;

  public final SqlNodeList rowAliasColumns;
  public final @Nullable Upsert upsert;
  public final Returning returning;

  public Insert(
      SqlParserPos pos,
      Verb verb,
      boolean ignore,
      TableRef target,
      boolean hasColumnList,
      SqlNodeList columns,
      SqlNodeList keys,
      @Nullable SqlNode source,
      SqlNodeList assignments,
      @Nullable SqlIdentifier rowAlias,
      SqlNodeList rowAliasColumns,
      @Nullable Upsert upsert,
      Returning returning) {
    super(pos, OPERATOR);
    this.verb = verb;
    this.ignore = ignore;
    this.target = target;
    this.hasColumnList = hasColumnList;
    this.columns = columns;
    this.keys = keys;
    this.source = source;
    this.assignments = assignments;
    this.rowAlias = rowAlias;
    this.rowAliasColumns = rowAliasColumns;
    this.upsert = upsert;
    this.returning = returning;
  }

  @Override
  List<@Nullable Object> parts() {
    return Arrays.asList(
        verb,
        ignore,
        target,
        hasColumnList,
        columns,
        keys,
        source,
        assignments,
        rowAlias,
        rowAliasColumns,
        upsert,
        returning);
  }
}
