package io.formlock.jdbc.dialect.mysql;

import io.formlock.jdbc.collation.CollationSource;
import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.mariadb.MariaDbComputeRules;
import io.formlock.jdbc.dialect.mysql.collation.MySqlCollations;
import io.formlock.jdbc.eval.EvaluatingDialect;
import io.formlock.jdbc.sql.lex.Syntax;

/** MySQL's answers. */
public final class MySqlDialect implements EvaluatingDialect {
  private final ComputeRules computing = new MariaDbComputeRules();

  @Override
  public ComputeRules computing() {
    return computing;
  }

  @Override
  public CollationSource collations() {
    return new MySqlCollations();
  }

  @Override
  public String name() {
    return "MySQL";
  }

  @Override
  public boolean speaks(Syntax syntax) {
    return syntax.isMySqlServer();
  }
}
