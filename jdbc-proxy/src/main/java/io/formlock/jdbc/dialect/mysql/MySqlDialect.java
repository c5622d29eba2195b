package io.formlock.jdbc.dialect.mysql;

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
import io.formlock.jdbc.dialect.mariadb.InnoDbLedgerSql;
import io.formlock.jdbc.dialect.mariadb.MariaDbComputeRules;
import io.formlock.jdbc.dialect.mariadb.MariaDbInspector;
import io.formlock.jdbc.dialect.mariadb.PrepareDryRun;
import io.formlock.jdbc.dialect.mariadb.Variant;
import io.formlock.jdbc.dialect.mysql.collation.MySqlCollations;
import io.formlock.jdbc.dialect.mysql.eval.MySqlEvaluation;
import io.formlock.jdbc.eval.EvaluatingDialect;
import io.formlock.jdbc.eval.Evaluation;
import io.formlock.jdbc.sql.lex.Language;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** MySQL's answers. */
public final class MySqlDialect implements EvaluatingDialect, Variant {
  private static final Semantics SEMANTICS = new MySqlSemantics();
  private static final ValueRules VALUES = new MySqlValues();

  private final ComputeRules computing = new MariaDbComputeRules();

  @Override
  public ComputeRules computing() {
    return computing;
  }

  @Override
  public Evaluation evaluation() {
    return MySqlEvaluation.INSTANCE;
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

  @Override
  public String urlScheme() {
    return "mysql";
  }

  @Override
  public UrlStyle urlStyle() {
    return UrlStyle.QUERY;
  }

  @Override
  public ClientDriver clientDriver(Connection connection) {
    return new MySqlConnector(connection);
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
  public String temporaryTables(Sql sql, String counted) throws SQLException {
    // MySQL has only the counts for all tables, and only SHOW gives them.
    List<String> counts =
        sql.list(
            "SHOW STATUS WHERE Variable_name IN ('Com_create_table', 'Com_drop_table')",
            count -> count.getString(2));
    return counts.isEmpty() || counts.get(0).equals("0") ? "" : counts.toString();
  }

  @Override
  public String rightToReadRoutines() {
    return "SHOW_ROUTINE ON *.*";
  }
}
