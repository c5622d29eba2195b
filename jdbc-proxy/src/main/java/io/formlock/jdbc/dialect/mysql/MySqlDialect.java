package io.formlock.jdbc.dialect.mysql;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.sql.lex.Syntax;

/** MySQL's answers. */
public final class MySqlDialect implements Dialect {
  @Override
  public String name() {
    return "MySQL";
  }

  @Override
  public boolean speaks(Syntax syntax) {
    return syntax.isMySqlServer();
  }
}
