package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.collation.CollationSource;
import io.formlock.jdbc.dialect.ClientDriver;
import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.DryRun;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.LedgerSql;
import io.formlock.jdbc.dialect.Semantics;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.TransactionRules;
import io.formlock.jdbc.dialect.UrlStyle;
import io.formlock.jdbc.dialect.ValueRules;
import io.formlock.jdbc.dialect.mariadb.collation.MariaDbCollations;
import io.formlock.jdbc.dialect.mariadb.eval.MariaDbEvaluation;
import io.formlock.jdbc.eval.EvaluatingDialect;
import io.formlock.jdbc.eval.Evaluation;
import io.formlock.jdbc.sql.lex.Language;
import java.sql.Connection;

/** MariaDB's answers. */
public final class MariaDbDialect implements EvaluatingDialect, Variant {
  private static final Semantics SEMANTICS = new MariaDbSemantics();
  private static final ValueRules VALUES = new MariaDbValues();

  private final ComputeRules computing = new MariaDbComputeRules();

  @Override
  public ComputeRules computing() {
    return computing;
  }

  @Override
  public Evaluation evaluation() {
    return MariaDbEvaluation.INSTANCE;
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

  @Override
  public String urlScheme() {
    return "mariadb";
  }

  @Override
  public UrlStyle urlStyle() {
    return UrlStyle.QUERY;
  }

  @Override
  public ClientDriver clientDriver(Connection connection) {
    return new MariaDbConnector(connection);
  }

  @Override
  public Inspector inspector(Connection connection, ClientDriver driver) {
    return new MariaDbInspector(connection, this, driver);
  }

  @Override
  public TransactionRules transactions() {
    return MariaDbInspector.TRANSACTIONS;
  }

  @Override
  public LedgerSql ledgerSql() {
    return new InnoDbLedgerSql();
  }

  @Override
  public DryRun dryRun() {
    return new PrepareDryRun();
  }

  @Override
  public String temporaryTables(Sql sql, String counted) {
    return counted;
  }

  @Override
  public String rightToReadRoutines() {
    return "SELECT ON mysql.proc";
  }
}
