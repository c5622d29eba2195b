package io.formlock.jdbc.ledger;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.LedgerSql;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import java.sql.SQLException;

/** Whether a column holds anything that encryption would change. */
public enum Contents {
  NO_ROWS,
  /** Every row has NULL or the empty string. */
  NO_VALUES,
  VALUES,
  /** Row security may be hiding values. */
  HIDDEN;

  /** Looks at a column of a table and of its partitions and children. */
  public static Contents of(Inspector inspector, Relation table, Column column)
      throws SQLException {
    Session session = inspector.session();
    String rows = "SELECT 1 FROM " + session.quote(table.name());
    String name = session.quote(column.name());
    String filled =
        column.type().isText() ? "CHAR_LENGTH(" + name + ") > 0" : name + " IS NOT NULL";
    LedgerSql dialect = session.dialect().ledgerSql();
    if (inspector.hidesRows(table)) {
      return HIDDEN;
    } else if (!inspector.sql().any(dialect.firstRows(rows, 1))) {
      return NO_ROWS;
    }
    return inspector.sql().any(dialect.firstRows(rows + " WHERE " + filled, 1))
        ? VALUES
        : NO_VALUES;
  }

  public boolean isEmpty() {
    return this == NO_ROWS || this == NO_VALUES;
  }
}
