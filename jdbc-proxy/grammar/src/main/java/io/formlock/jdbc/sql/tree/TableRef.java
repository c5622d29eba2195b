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

/** An item of a FROM clause that is not a join, or the table that a statement writes. */
public final class TableRef extends VendorNode {

  private static final SqlOperator OPERATOR =
      new SqlSpecialOperator("TABLE_REF", SqlKind.TABLE_REF);

  /** A name, a query, a join, a {@link DeltaTable}, a {@link FunctionCall} or an {@link Opaque}. */
  public final SqlNode source;

  public final @Nullable SqlIdentifier alias;

  /** The names that the alias gives to the columns. */
  public final SqlNodeList columns;

  public final boolean lateral;
  public final boolean only;

  /** Opaque clauses that choose rows, such as TABLESAMPLE. */
  public final SqlNodeList extras;

  public TableRef(
      SqlParserPos pos,
      SqlNode source,
      @Nullable SqlIdentifier alias,
      SqlNodeList columns,
      boolean lateral,
      boolean only,
      SqlNodeList extras) {
    super(pos, OPERATOR);
    this.source = source;
    this.alias = alias;
    this.columns = columns;
    this.lateral = lateral;
    this.only = only;
    this.extras = extras;
  }

  @Override
  List<@Nullable Object> parts() {
    return Arrays.asList(source, alias, columns, lateral, only, extras);
  }
}
