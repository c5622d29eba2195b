package io.formlock.operations.backend.h2;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.h2.H2Dialect;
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

/** Operations on H2. */
public final class H2Backend implements Backend {
  // A trigger is a Java class that is handed whole rows.
  private static final List<String> CODE =
      List.of(
          DatabaseCode.STANDARD_CHECKS,
          """
          SELECT DISTINCT 'TRIGGER', TRIGGER_NAME, EVENT_OBJECT_SCHEMA, EVENT_OBJECT_TABLE, NULL
          FROM INFORMATION_SCHEMA.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = ?
          """,
          """
          SELECT 'GENERATED', COLUMN_NAME, TABLE_SCHEMA, TABLE_NAME, GENERATION_EXPRESSION
          FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = ? AND IS_GENERATED = 'ALWAYS'
          """,
          """
          SELECT 'CHECK', c.CONSTRAINT_NAME, t.TABLE_SCHEMA, t.TABLE_NAME,
                 REGEXP_REPLACE(c.CHECK_CLAUSE, '\\bVALUE\\b', QUOTE_IDENT(t.COLUMN_NAME))
          FROM INFORMATION_SCHEMA.DOMAIN_CONSTRAINTS d JOIN INFORMATION_SCHEMA.CHECK_CONSTRAINTS c
            ON d.CONSTRAINT_SCHEMA = c.CONSTRAINT_SCHEMA AND d.CONSTRAINT_NAME = c.CONSTRAINT_NAME
          JOIN INFORMATION_SCHEMA.COLUMNS t
            ON t.DOMAIN_SCHEMA = d.DOMAIN_SCHEMA AND t.DOMAIN_NAME = d.DOMAIN_NAME
          WHERE t.TABLE_SCHEMA = ?
          """,
          """
          SELECT 'ROUTINE', ROUTINE_NAME, NULL, NULL, ROUTINE_DEFINITION
          FROM INFORMATION_SCHEMA.ROUTINES WHERE ROUTINE_SCHEMA = ?
          """);

  @Override
  public Dialect dialect() {
    return new H2Dialect();
  }

  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    if (url.matches("(?is)jdbc:h2:(?!mem:|.*;IFEXISTS=).*")) {
      properties.setProperty("IFEXISTS", "TRUE"); // or a mistyped path would become a database
    }
    return DriverManager.getConnection(url, properties);
  }

  @Override
  public int streamingFetchSize(Connection connection, int rows) {
    return rows;
  }

  @Override
  public String limit(int rows) {
    return " FETCH FIRST " + rows + " ROWS ONLY";
  }

  @Override
  public String asSpelled(String column) {
    return column;
  }

  @Override
  public String typed(String literal, Column.Type type, Session session) {
    return "CAST(%s AS %s)".formatted(literal, type.declared());
  }

  @Override
  public List<DatabaseCode> code(Sql sql, Set<String> schemas) throws SQLException {
    return DatabaseCode.read(sql, CODE, schemas);
  }

  @Override
  public RowReplacer rowReplacer(Inspector inspector) throws SQLException {
    return new H2RowReplacer(inspector);
  }
}
