package io.formlock.operations.backend.postgres;

import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.postgres.PostgresDialect;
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

/** Operations on PostgreSQL. */
public final class PostgresBackend implements Backend {
  private static final String CODE =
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

  @Override
  public Dialect dialect() {
    return new PostgresDialect();
  }

  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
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

  /** The base type, since a cast to a domain would run its checks. */
  @Override
  public String typed(String literal, Column.Type type, Session session) {
    return "CAST(%s AS %s)".formatted(literal, session.quote(type.name()));
  }

  @Override
  public List<DatabaseCode> code(Sql sql, Set<String> schemas) throws SQLException {
    return sql.list(CODE, DatabaseCode::read);
  }

  @Override
  public RowReplacer rowReplacer(Inspector inspector) throws SQLException {
    return new PostgresRowReplacer(inspector);
  }
}
