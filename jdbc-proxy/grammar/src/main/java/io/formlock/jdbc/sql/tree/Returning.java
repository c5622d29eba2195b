package io.formlock.jdbc.sql.tree;

import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** The items of a write's RETURNING clause; none if it has no such clause. */
public final class Returning extends SqlNodeList {
  /** The names that {@code RETURNING WITH (OLD AS o, NEW AS n)} gives the row's two versions. */
  public final @Nullable SqlIdentifier oldAlias;

  public final @Nullable SqlIdentifier newAlias;

  public Returning(
      SqlNodeList items, @Nullable SqlIdentifier oldAlias, @Nullable SqlIdentifier newAlias) {
    super(items, items.getParserPosition());
    this.oldAlias = oldAlias;
    this.newAlias = newAlias;
  }
}
