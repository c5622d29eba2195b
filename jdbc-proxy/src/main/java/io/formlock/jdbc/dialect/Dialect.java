package io.formlock.jdbc.dialect;

import io.formlock.jdbc.sql.lex.Language;
import java.sql.Connection;

/**
 * All that the driver knows of one database. Each implements this in its own package, and is listed
 * in META-INF/services. No method has a default, so a new database must answer every question.
 */
public interface Dialect {
  /** The database's name, as JDBC's metadata gives it. */
  String name();

  /** How it spells SQL. */
  Language language();

  /** What it makes of a statement's names, types and functions. */
  Semantics semantics();

  /** How it takes, keeps and gives back values. The same object on every call. */
  ValueRules values();

  /** What follows {@code jdbc:} in its URLs. */
  String urlScheme();

  UrlStyle urlStyle();

  /** The database's own JDBC driver, whether or not the connection is of that driver. */
  ClientDriver clientDriver(Connection connection);

  /** Reads the catalog and the session's settings. */
  Inspector inspector(Connection connection, ClientDriver driver);

  TransactionRules transactions();

  LedgerSql ledgerSql();

  DryRun dryRun();
}
