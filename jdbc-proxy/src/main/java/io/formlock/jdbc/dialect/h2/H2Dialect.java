package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Syntax;

/** H2's answers. */
public final class H2Dialect implements Dialect {
  @Override
  public String name() {
    return "H2";
  }

  @Override
  public boolean speaks(Syntax syntax) {
    return syntax.product() == Product.H2;
  }
}
