package io.formlock.operations.check;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Setting;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads all of a database's code at once, so that the cost does not depend on the policy. */
final class CodeCatalog {
  // Each query gives a kind, a name, the schema and table that it is attached to, and its text.
  private static final String POSTGRESQL =
      """
      WITH own AS (SELECT oid, nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)'),
      attached(kind, name, relation, body) AS (
        SELECT 'TRIGGER', tgname, tgrelid,
               pg_get_triggerdef(t.oid) || ' ' || CASE WHEN prolang IN (12, 13) THEN '' ELSE prosrc END
        FROM pg_trigger t JOIN pg_proc p ON p.oid = tgfoid WHERE NOT tgisinternal
        UNION ALL SELECT 'CHECK', conname, conrelid, pg_get_expr(conbin, conrelid)
        FROM pg_constraint WHERE contype = 'c' AND conrelid <> 0 AND conislocal
        UNION ALL SELECT 'CHECK', conname, attrelid,
               regexp_replace(pg_get_expr(conbin, 0), '\\mVALUE\\M', quote_ident(attname), 'g')
        FROM pg_constraint JOIN pg_attribute ON atttypid = contypid
        WHERE contype = 'c' AND contypid <> 0 AND NOT attisdropped
        UNION ALL SELECT 'GENERATED', attname, attrelid, pg_get_expr(adbin, adrelid)
        FROM pg_attrdef JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum
        WHERE attgenerated <> ''
        UNION ALL SELECT 'INDEX', relname, indrelid,
               concat_ws(' ', pg_get_expr(indexprs, indrelid), pg_get_expr(indpred, indrelid))
        FROM pg_index JOIN pg_class c ON c.oid = indexrelid
        WHERE indexprs IS NOT NULL OR indpred IS NOT NULL
        UNION ALL SELECT 'PARTITIONING', relname, oid, pg_get_partkeydef(oid)
        FROM pg_class WHERE relkind = 'p'
        UNION ALL SELECT 'ROW_SECURITY', polname, polrelid,
               concat_ws(' ', pg_get_expr(polqual, polrelid), pg_get_expr(polwithcheck, polrelid))
        FROM pg_policy
        UNION ALL SELECT 'RULE', rulename, ev_class, pg_get_ruledef(oid)
        FROM pg_rewrite WHERE rulename <> '_RETURN')
      SELECT kind, name, nspname, relname, body
      FROM attached JOIN pg_class c ON c.oid = relation JOIN own ON own.oid = relnamespace
      UNION ALL SELECT 'MATERIALIZED_VIEW', matviewname, NULL, NULL, definition FROM pg_matviews
      UNION ALL SELECT 'ROUTINE', proname, NULL, NULL,
             CASE WHEN prosrc = '' THEN pg_get_functiondef(p.oid) ELSE prosrc END
      FROM pg_proc p JOIN own ON own.oid = pronamespace
      WHERE prolang NOT IN (12, 13) AND prorettype <> 'trigger'::regtype
      """;

  private static final List<String> MYSQL =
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

  private static final String MARIADB_CHECKS =
      """
      SELECT 'CHECK', CONSTRAINT_NAME, CONSTRAINT_SCHEMA, TABLE_NAME, CHECK_CLAUSE
      FROM information_schema.CHECK_CONSTRAINTS WHERE CONSTRAINT_SCHEMA = ?
      """;

  /** The standard's way, which H2 and MySQL follow. */
  private static final String CHECKS =
      """
      SELECT 'CHECK', c.CONSTRAINT_NAME, t.TABLE_SCHEMA, t.TABLE_NAME, c.CHECK_CLAUSE
      FROM INFORMATION_SCHEMA.CHECK_CONSTRAINTS c JOIN INFORMATION_SCHEMA.TABLE_CONSTRAINTS t
        ON t.CONSTRAINT_SCHEMA = c.CONSTRAINT_SCHEMA AND t.CONSTRAINT_NAME = c.CONSTRAINT_NAME
      WHERE c.CONSTRAINT_SCHEMA = ?
      """;

  // A trigger is a Java class that is handed whole rows.
  private static final List<String> H2 =
      List.of(
          CHECKS,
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

  private CodeCatalog() {}

  /** The code in some schemas; on PostgreSQL, in all of them. */
  static List<Code> read(Inspector inspector, Set<String> schemas) throws SQLException {
    if (inspector.product() == Product.POSTGRESQL) {
      return inspector.sql().list(POSTGRESQL, CodeCatalog::code);
    }
    List<String> queries = new ArrayList<>(inspector.product() == Product.H2 ? H2 : MYSQL);
    if (inspector.product() == Product.MYSQL) {
      boolean mariaDb = inspector.session().syntax().has(Setting.MARIADB);
      queries.add(mariaDb ? MARIADB_CHECKS : CHECKS);
    }
    List<Code> all = new ArrayList<>();
    for (String schema : schemas) {
      for (String query : queries) {
        all.addAll(inspector.sql().list(query, CodeCatalog::code, schema));
      }
    }
    return all;
  }

  private static Code code(ResultSet row) throws SQLException {
    String table = row.getString(4);
    return new Code(
        Code.Kind.valueOf(row.getString(1)),
        row.getString(2),
        table == null ? null : new RelationName(row.getString(3), table),
        row.getString(5));
  }
}
