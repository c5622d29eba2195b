package io.formlock.jdbc.sql.tree;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A call of any function, aggregate or window function. */
public final class FunctionCall extends VendorNode {

  private static final SqlOperator OPERATOR =
      new SqlSpecialOperator("FUNCTION_CALL", SqlKind.OTHER_FUNCTION);

  public final SqlIdentifier name;

  /** Whether it is written as {@code {fn …}}, which a driver may turn into another function. */
  public final boolean escaped;

  public final boolean distinct;
  public final SqlNodeList arguments;

  /** For each argument, the words before it (FROM, LEADING, SEPARATOR), or the empty string. */
  public final List<String> keywords;

  /** The order given among the arguments or by WITHIN GROUP. */
  public final SqlNodeList orderBy;

  public final @Nullable SqlNode filter;

  /** IGNORE NULLS, RESPECT NULLS or the empty string. */
  public final String nullTreatment;

  /** A window, or the name of one. */
  public final @Nullable SqlNode over;

  public FunctionCall(
      SqlParserPos pos,
      SqlIdentifier name,
      boolean escaped,
      boolean distinct,
      SqlNodeList arguments,
      List<String> keywords,
      SqlNodeList orderBy,
      @Nullable SqlNode filter,
      String nullTreatment,
      @Nullable SqlNode over) {
    super(pos, OPERATOR);
    this.name = name;
    this.escaped = escaped;
    this.distinct = distinct;
    this.arguments = arguments;
    this.keywords = keywords;
    this.orderBy = orderBy;
    this.filter = filter;
    this.nullTreatment = nullTreatment;
    this.over = over;
  }

  /** The last part of the name, in upper case. */
  public String upperName() {
    return name.names.get(name.names.size() - 1).toUpperCase(Locale.ROOT);
  }

  @Override
  List<@Nullable Object> parts() {
    return Arrays.asList(
        name, escaped, distinct, arguments, keywords, orderBy, filter, nullTreatment, over);
  }
}
