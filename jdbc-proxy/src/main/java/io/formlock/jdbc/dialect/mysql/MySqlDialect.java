package io.formlock.jdbc.dialect.mysql;

import io.formlock.jdbc.collation.CollationSource;
import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.dialect.mariadb.MariaDbComputeRules;
import io.formlock.jdbc.dialect.mysql.collation.MySqlCollations;
import io.formlock.jdbc.eval.EvaluatingDialect;
import io.formlock.jdbc.sql.lex.Language;
import io.formlock.jdbc.sql.lex.Syntax;

/** MySQL's answers. */
public final class MySqlDialect implements EvaluatingDialect {
  private static final Semantics SEMANTICS = new MySqlSemantics();
  private static final ValueRules VALUES = new MySqlValues();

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

  @Override
  public Language language() {
    return MySqlLanguage.INSTANCE;
  }

  @Override
  public Semantics semantics() {
    return SEMANTICS;
  }

  @Override
  public ValueRules values() {
    return VALUES;
  }
}
