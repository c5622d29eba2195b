package io.formlock.operations.backend.mysql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.mysql.MySqlDialect;
import io.formlock.operations.backend.DatabaseCode;
import io.formlock.operations.backend.RowReplacer;
import io.formlock.operations.backend.mariadb.InnoDbRowReplacer;
import io.formlock.operations.backend.mariadb.MariaDbBackend;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.Set;

/** Operations on MySQL. */
public final class MySqlBackend extends MariaDbBackend {
  private static final String INDEXES =
      """
      SELECT 'INDEX', INDEX_NAME, TABLE_SCHEMA, TABLE_NAME, EXPRESSION
      FROM information_schema.STATISTICS WHERE TABLE_SCHEMA = ? AND EXPRESSION IS NOT NULL
      """;

  private static final Set<DatabaseCode.Kind> EXPRESSIONS =
      Set.of(DatabaseCode.Kind.CHECK, DatabaseCode.Kind.GENERATED, DatabaseCode.Kind.INDEX);

  private static final String LOCK =
      "CONCAT('formlock ', LEFT(SHA2(COALESCE(DATABASE(), ''), 256), 32))";

  @Override
  public Dialect dialect() {
    return new MySqlDialect();
  }

  /** Connector/J's licence keeps it out of the archive, so MariaDB's connector can stand in. */
  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    try {
      DriverManager.getDriver(url);
    } catch (SQLException noDriver) {
      return new ConnectorJUrl(url, properties).connect();
    }
    return DriverManager.getConnection(url, properties);
  }

  @Override
  public List<DatabaseCode> code(Sql sql, Set<String> schemas) throws SQLException {
    return super.code(sql, schemas).stream().map(MySqlBackend::runnable).toList();
  }

  /** The catalog shows an expression escaped as in a string, and each UTF-8 byte as a character. */
  private static DatabaseCode runnable(DatabaseCode code) {
    String shown = code.text();
    if (shown == null || !EXPRESSIONS.contains(code.kind())) {
      return code;
    }
    String text = new String(shown.replaceAll("\\\\(.)", "$1").getBytes(ISO_8859_1), UTF_8);
    return new DatabaseCode(code.kind(), code.name(), code.table(), text);
  }

  @Override
  protected List<String> ownCodeQueries() {
    return List.of(DatabaseCode.STANDARD_CHECKS, INDEXES);
  }

  @Override
  public RowReplacer rowReplacer(Inspector inspector) throws SQLException {
    return new InnoDbRowReplacer(inspector, new StandInTriggerGuard(inspector), LOCK);
  }
}
