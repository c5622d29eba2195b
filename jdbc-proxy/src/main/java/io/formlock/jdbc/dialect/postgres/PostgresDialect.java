package io.formlock.jdbc.dialect.postgres;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Syntax;

/** PostgreSQL's answers. */
public final class PostgresDialect implements Dialect {
  @Override
  public String name() {
    return "PostgreSQL";
  }

  @Override
  public boolean speaks(Syntax syntax) {
    return syntax.product() == Product.POSTGRESQL;
  }
}
