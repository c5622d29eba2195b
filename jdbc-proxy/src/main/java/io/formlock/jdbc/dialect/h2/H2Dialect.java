package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.collation.CollationSource;
import io.formlock.jdbc.dialect.ClientDriver;
import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.DryRun;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.LedgerSql;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.dialect.TransactionRules;
import io.formlock.jdbc.dialect.UrlStyle;
import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.dialect.h2.collation.H2Collations;
import io.formlock.jdbc.dialect.h2.eval.H2Evaluation;
import io.formlock.jdbc.eval.EvaluatingDialect;
import io.formlock.jdbc.eval.Evaluation;
import io.formlock.jdbc.sql.lex.Language;
import java.sql.Connection;

/** H2's answers. */
public final class H2Dialect implements EvaluatingDialect {
  private static final Semantics SEMANTICS = new H2Semantics();
  private static final ValueRules VALUES = new H2Values();

  private final ComputeRules computing = new H2ComputeRules();

  @Override
  public ComputeRules computing() {
    return computing;
  }

  @Override
  public Evaluation evaluation() {
    return H2Evaluation.INSTANCE;
  }

  @Override
  public CollationSource collations() {
    return new H2Collations();
  }

  @Override
  public String name() {
    return "H2";
  }

  @Override
  public Language language() {
    return H2Language.INSTANCE;
  }

  @Override
  public Semantics semantics() {
    return SEMANTICS;
  }

  @Override
  public ValueRules values() {
    return VALUES;
  }

  @Override
  public String urlScheme() {
    return "h2";
  }

  @Override
  public UrlStyle urlStyle() {
    return UrlStyle.SEMICOLONS;
  }

  @Override
  public ClientDriver clientDriver(Connection connection) {
    return new H2Driver(connection);
  }

  @Override
  public Inspector inspector(Connection connection, ClientDriver driver) {
    return new H2Inspector(connection, this, driver);
  }

  @Override
  public TransactionRules transactions() {
    return H2Inspector.TRANSACTIONS;
  }

  @Override
  public LedgerSql ledgerSql() {
    return new H2LedgerSql();
  }

  @Override
  public DryRun dryRun() {
    return new H2DryRun();
  }
}
