package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Syntax;

/** MariaDB's answers. */
public final class MariaDbDialect implements Dialect {
  @Override
  public String name() {
    return "MariaDB";
  }

  @Override
  public boolean speaks(Syntax syntax) {
    return syntax.product() == Product.MYSQL && !syntax.isMySqlServer();
  }
}
