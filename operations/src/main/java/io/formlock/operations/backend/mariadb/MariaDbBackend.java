package io.formlock.operations.backend.mariadb;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.mariadb.MariaDbDialect;
import io.formlock.jdbc.schema.Column;
import io.formlock.operations.backend.Backend;
import io.formlock.operations.backend.DatabaseCode;
import io.formlock.operations.backend.RowReplacer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/** Operations on MariaDB, much of which MySQL shares. */
public class MariaDbBackend implements Backend {
  private static final List<String> CODE =
      List.of(
          """
          SELECT 'TRIGGER', TRIGGER_NAME, EVENT_OBJECT_SCHEMA, EVENT_OBJECT_TABLE, ACTION_STATEMENT
          FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = ?
          """,
          """
          SELECT 'GENERATED', COLUMN_NAME, TABLE_SCHEMA, TABLE_NAME, GENERATION_EXPRESSION
          FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = ? AND GENERATION_EXPRESSION <> ''
          """,
          """
          SELECT DISTINCT 'PARTITIONING', TABLE_NAME, TABLE_SCHEMA, TABLE_NAME,
                 CONCAT_WS(' ', PARTITION_EXPRESSION, SUBPARTITION_EXPRESSION)
          FROM information_schema.PARTITIONS WHERE TABLE_SCHEMA = ? AND PARTITION_NAME IS NOT NULL
          """,
          """
          SELECT 'ROUTINE', ROUTINE_NAME, NULL, NULL, ROUTINE_DEFINITION
          FROM information_schema.ROUTINES WHERE ROUTINE_SCHEMA = ?
          """,
          """
          SELECT 'EVENT', EVENT_NAME, NULL, NULL, EVENT_DEFINITION
          FROM information_schema.EVENTS WHERE EVENT_SCHEMA = ?
          """);

  private static final String CHECKS =
      """
      SELECT 'CHECK', CONSTRAINT_NAME, CONSTRAINT_SCHEMA, TABLE_NAME, CHECK_CLAUSE
      FROM information_schema.CHECK_CONSTRAINTS WHERE CONSTRAINT_SCHEMA = ?
      """;

  private static final String LOCK = "CONCAT('formlock ', MD5(COALESCE(DATABASE(), '')))";

  @Override
  public Dialect dialect() {
    return new MariaDbDialect();
  }

  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    return DriverManager.getConnection(url, properties);
  }

  /** MySQL's connector streams only for this one value, which MariaDB's rejects. */
  @Override
  public int streamingFetchSize(Connection connection, int rows) throws SQLException {
    return connection.getMetaData().getDriverName().startsWith("MySQL") ? Integer.MIN_VALUE : rows;
  }

  @Override
  public String limit(int rows) {
    return " LIMIT " + rows;
  }

  /** The connectors would turn a date such as 0000-00-00 into null, or shift it. */
  @Override
  public String asSpelled(String column) {
    return "CAST(" + column + " AS CHAR)";
  }

  @Override
  public String typed(String literal, Column.Type type, Session session) {
    return type.isText()
        ? "CONVERT(%s USING %s) COLLATE %s".formatted(literal, type.charset(), type.collation())
        : literal;
  }

  @Override
  public List<DatabaseCode> code(Sql sql, Set<String> schemas) throws SQLException {
    return DatabaseCode.read(
        sql, Stream.concat(CODE.stream(), ownCodeQueries().stream()).toList(), schemas);
  }

  /** The queries for the code that the two servers list in different ways. */
  protected List<String> ownCodeQueries() {
    return List.of(CHECKS);
  }

  @Override
  public RowReplacer rowReplacer(Inspector inspector) throws SQLException {
    return new InnoDbRowReplacer(inspector, new ReplacingTriggerGuard(inspector), LOCK);
  }
}
