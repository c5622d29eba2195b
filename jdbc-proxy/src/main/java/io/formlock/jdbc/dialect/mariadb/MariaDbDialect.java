package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.collation.CollationSource;
import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.dialect.mariadb.collation.MariaDbCollations;
import io.formlock.jdbc.eval.EvaluatingDialect;
import io.formlock.jdbc.sql.lex.Language;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Syntax;

/** MariaDB's answers. */
public final class MariaDbDialect implements EvaluatingDialect {
  private static final Semantics SEMANTICS = new MariaDbSemantics();
  private static final ValueRules VALUES = new MariaDbValues();

  private final ComputeRules computing = new MariaDbComputeRules();

  @Override
  public ComputeRules computing() {
    return computing;
  }

  @Override
  public CollationSource collations() {
    return new MariaDbCollations();
  }

  @Override
  public String name() {
    return "MariaDB";
  }

  @Override
  public boolean speaks(Syntax syntax) {
    return syntax.product() == Product.MYSQL && !syntax.isMySqlServer();
  }

  @Override
  public Language language() {
    return MariaDbLanguage.INSTANCE;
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
