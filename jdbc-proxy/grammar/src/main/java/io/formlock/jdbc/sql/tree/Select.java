package io.formlock.jdbc.sql.tree;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** A SELECT up to its ORDER BY, which belongs to the {@link Ordered} around it. */
public final class Select extends SqlSelect {
  public final SqlNodeList distinctOn;

  /** H2's {@code TOP n}. */
  public final @Nullable Opaque top;

  /** The INTO clause, wherever in the query it stands. */
  public final @Nullable Opaque into;

  /** MySQL's WITH ROLLUP. */
  public final boolean rollup;

  /** Adds the dialects' clauses to the standard ones. */
  public Select(
      SqlSelect standard,
      SqlNodeList distinctOn,
      @Nullable Opaque top,
      @Nullable Opaque into,
      boolean rollup) {
    super(
        standard.getParserPosition(),
        (SqlNodeList) standard.getOperandList().get(0),
        standard.getSelectList(),
        standard.getFrom(),
        standard.getWhere(),
        standard.getGroup(),
        standard.getHaving(),
        standard.getWindowList(),
        standard.getQualify(),
        null,
        null,
        null,
        null);
    this.distinctOn = distinctOn;
    this.top = top;
    this.into = into;
    this.rollup = rollup;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return Nodes.join(super.getOperandList(), distinctOn, top, into);
  }
}
