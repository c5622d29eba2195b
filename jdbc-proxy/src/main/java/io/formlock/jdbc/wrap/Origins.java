package io.formlock.jdbc.wrap;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Identifier;
import io.formlock.jdbc.sql.lex.Product;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** Where a result's column comes from. PostgreSQL's driver tells only through calls of its own. */
final class Origins {
  private Origins() {}

  /** The table's own name for a column, whatever the query calls it; empty for an expression. */
  static String column(ResultSetMetaData columns, int index, Product dialect) throws SQLException {
    return dialect == Product.POSTGRESQL
        ? ask(columns, "getBaseColumnName", index)
        : columns.getColumnName(index);
  }

  /** The qualified name of a column's table; empty for an expression. */
  static List<Identifier> table(ResultSetMetaData columns, int index, Product dialect)
      throws SQLException {
    String schema =
        switch (dialect) {
          case POSTGRESQL -> ask(columns, "getBaseSchemaName", index);
          case MYSQL -> columns.getCatalogName(index);
          case H2 -> columns.getSchemaName(index);
        };
    return Stream.of(schema, columns.getTableName(index))
        .filter(part -> part != null && !part.isEmpty())
        .map(Identifier::exact)
        .toList();
  }

  private static String ask(ResultSetMetaData columns, String method, int index)
      throws SQLException {
    try {
      Object own = columns.unwrap(ResultSetMetaData.class);
      return (String) own.getClass().getMethod(method, int.class).invoke(own, index);
    } catch (ReflectiveOperationException e) {
      throw Errors.refused(
          "this driver does not say which table's column a value belongs to",
          "Use an UPDATE or INSERT statement, and read its RETURNING clause through executeQuery.");
    }
  }
}
