package io.formlock.jdbc.sql.tree;

import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Text that the grammar does not know, with everything in it that could be or carry a value. It is
 * safe to pass on just when none of that is protected.
 */
public final class Opaque extends VendorNode {

  private static final SqlOperator OPERATOR = new SqlSpecialOperator("OPAQUE", SqlKind.OTHER);

  /** Every name and unreserved word, and every star. Many of them are not columns. */
  public final SqlNodeList names;

  /** The names that an opening parenthesis follows. */
  public final SqlNodeList functions;

  public final SqlNodeList parameters;
  public final SqlNodeList literals;
  public final SqlNodeList queries;

  /** Whether, as a select item, it may give any number of columns, as {@code (f(x)).*} does. */
  public final boolean expands;

  public Opaque(
      SqlParserPos pos,
      SqlNodeList names,
      SqlNodeList functions,
      SqlNodeList parameters,
      SqlNodeList literals,
      SqlNodeList queries,
      boolean expands) {
    super(pos, OPERATOR);
    this.names = names;
    this.functions = functions;
    this.parameters = parameters;
    this.literals = literals;
    this.queries = queries;
    this.expands = expands;
  }

  /** Its parts do not tell its meaning, so it equals only itself. */
  @Override
  public boolean equalsDeep(@Nullable SqlNode node, Litmus litmus) {
    return node == this;
  }

  @Override
  List<@Nullable Object> parts() {
    return Arrays.asList(names, functions, parameters, literals, queries, expands);
  }
}
