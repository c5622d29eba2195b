package io.formlock.jdbc.dialect.postgres;

import io.formlock.jdbc.collation.CollationSource;
import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.dialect.postgres.collation.PostgresCollations;
import io.formlock.jdbc.eval.EvaluatingDialect;
import io.formlock.jdbc.sql.lex.Language;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Syntax;

/** PostgreSQL's answers. */
public final class PostgresDialect implements EvaluatingDialect {
  private static final Semantics SEMANTICS = new PostgresSemantics();
  private static final ValueRules VALUES = new PostgresValues();

  private final ComputeRules computing = new PostgresComputeRules();

  @Override
  public ComputeRules computing() {
    return computing;
  }

  @Override
  public CollationSource collations() {
    return new PostgresCollations();
  }

  @Override
  public String name() {
    return "PostgreSQL";
  }

  @Override
  public boolean speaks(Syntax syntax) {
    return syntax.product() == Product.POSTGRESQL;
  }

  @Override
  public Language language() {
    return PostgresLanguage.INSTANCE;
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
