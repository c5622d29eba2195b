package io.formlock.jdbc.dialect.postgres;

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
import io.formlock.jdbc.dialect.postgres.collation.PostgresCollations;
import io.formlock.jdbc.dialect.postgres.eval.PostgresEvaluation;
import io.formlock.jdbc.eval.EvaluatingDialect;
import io.formlock.jdbc.eval.Evaluation;
import io.formlock.jdbc.sql.lex.Language;
import java.sql.Connection;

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
  public Evaluation evaluation() {
    return PostgresEvaluation.INSTANCE;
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

  @Override
  public String urlScheme() {
    return "postgresql";
  }

  @Override
  public UrlStyle urlStyle() {
    return UrlStyle.QUERY;
  }

  @Override
  public ClientDriver clientDriver(Connection connection) {
    return new PgJdbc(connection);
  }

  @Override
  public Inspector inspector(Connection connection, ClientDriver driver) {
    return new PostgresInspector(connection, this, driver);
  }

  @Override
  public TransactionRules transactions() {
    return PostgresInspector.TRANSACTIONS;
  }

  @Override
  public LedgerSql ledgerSql() {
    return new PostgresLedgerSql();
  }

  @Override
  public DryRun dryRun() {
    return new PostgresDryRun();
  }
}
