package io.formlock.jdbc.schema;

import java.sql.SQLException;
import java.util.Optional;

/** Decides which table of a family of partitions or children speaks for a protected column. */
public interface ColumnClaims {
  /** Whether the policy lists this very table's column, or the ledger has it as encrypted. */
  boolean claims(RelationName table, String column) throws SQLException;

  /** One of a table's ancestors. */
  Relation describe(RelationName table) throws SQLException;

  /** The farthest ancestor that has the column and claims it, or else the table if that does. */
  default Optional<Relation> owner(Relation table, String column) throws SQLException {
    for (int i = table.ancestors().size() - 1; i >= 0; i--) {
      RelationName name = table.ancestors().get(i);
      if (claims(name, column) && describe(name).column(column).isPresent()) {
        return Optional.of(describe(name));
      }
    }
    return claims(table.name(), column) ? Optional.of(table) : Optional.empty();
  }
}
