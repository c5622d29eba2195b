package io.formlock.operations.backend.postgres;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.ledger.Fence;
import io.formlock.jdbc.ledger.Undo;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.value.Supplied;
import io.formlock.operations.backend.RowReplacer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replaces rows on PostgreSQL, whose DDL commits or rolls back with them. */
final class PostgresRowReplacer implements RowReplacer {
  /** The eight bytes of "formlock". */
  private static final long LOCK = 0x666F726D6C6F636BL;

  /**
   * Pairs of statements, to switch something off and on again, for the tables in an array. Before
   * release 15, a partition's copy of its parent's trigger is marked as internal.
   */
  private static final String SWITCHES =
      """
      WITH family AS (SELECT unnest(?::text[])::regclass AS id),
           modes(letter, word) AS (VALUES ('O', ''), ('R', 'REPLICA'), ('A', 'ALWAYS'))
      SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
             format('ALTER TABLE %1$s ADD CONSTRAINT %2$I %3$s; COMMENT ON CONSTRAINT %2$I ON %1$s IS %4$L',
                    conrelid::regclass, conname, pg_get_constraintdef(oid),
                    obj_description(oid, 'pg_constraint'))
      FROM pg_constraint WHERE contype = 'f' AND conparentid = 0
        AND (conrelid IN (TABLE family) OR confrelid IN (TABLE family))
      UNION ALL
      SELECT format('ALTER TABLE ONLY %s DISABLE TRIGGER %I', tgrelid::regclass, tgname),
             format('ALTER TABLE ONLY %s ENABLE %s TRIGGER %I', tgrelid::regclass, word, tgname)
      FROM pg_trigger JOIN modes ON letter = tgenabled::text
      WHERE tgrelid IN (TABLE family) AND (NOT tgisinternal OR tgparentid <> 0
        AND tgconstraint NOT IN (SELECT oid FROM pg_constraint WHERE contype <> 't'))
      UNION ALL
      SELECT format('ALTER TABLE ONLY %s DISABLE RULE %I', ev_class::regclass, rulename),
             format('ALTER TABLE ONLY %s ENABLE %s RULE %I', ev_class::regclass, word, rulename)
      FROM pg_rewrite JOIN modes ON letter = ev_enabled::text WHERE ev_class IN (TABLE family)
      """;

  /** The filled materialized views over the tables in an array, each after those that it reads. */
  private static final String COPIES =
      """
      WITH RECURSIVE reader(id, depth) AS (
        SELECT unnest(?::text[])::regclass::oid, 0
        UNION
        SELECT r.ev_class, depth + 1 FROM reader
        JOIN pg_depend d ON d.refclassid = 'pg_class'::regclass AND d.refobjid = id
                        AND d.classid = 'pg_rewrite'::regclass
        JOIN pg_rewrite r ON r.oid = d.objid AND r.ev_type = '1' AND r.ev_class <> id
        WHERE depth < 100)
      SELECT id::regclass::text FROM reader JOIN pg_class c ON c.oid = id
      WHERE relkind = 'm' AND relispopulated GROUP BY id ORDER BY max(depth)
      """;

  /** A table's unique and exclusion indexes that could depend on the columns in an array. */
  private static final String COLLISIONS =
      """
      SELECT 1 FROM pg_index JOIN pg_attribute ON attrelid = indrelid
      WHERE indrelid = ?::regclass AND (indisunique OR indisexclusion)
        AND (indexprs IS NOT NULL OR indpred IS NOT NULL
             OR attnum = ANY (indkey) AND (attname = ANY (?::text[]) OR attgenerated <> ''))
      """;

  private static final String OTHERS =
      "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
          + " AND usesysid IS NOT NULL AND pid <> pg_backend_pid()";

  private final Sql sql;
  private final Session session;

  PostgresRowReplacer(Inspector inspector) throws SQLException {
    this.sql = inspector.sql();
    this.session = inspector.session();
  }

  @Override
  public void findObstacles(Relation table, List<Column> columns, Obstacles obstacles)
      throws SQLException {
    for (String foreign :
        sql.strings(
            "SELECT oid::regclass::text FROM pg_class"
                + " WHERE relkind = 'f' AND oid = ANY (?::text[]::regclass[])",
            (Object) family(List.of(table)))) {
      obstacles.add(
          foreign,
          "is a foreign table, whose rows cannot change in this transaction",
          "Migrate the database that holds them, then run this with --encrypted.");
    }
  }

  @Override
  public Undo excludeOthers(Fence fence) throws SQLException {
    fence.await(
        "another migration is still running",
        () -> sql.one("SELECT pg_try_advisory_lock(" + LOCK + ")", row -> row.getBoolean(1)));
    return () -> sql.any("SELECT pg_advisory_unlock(" + LOCK + ")");
  }

  @Override
  public Undo prepare(Collection<Relation> tables, Duration patience) {
    return () -> {};
  }

  @Override
  public boolean canStartEarly() throws SQLException {
    return !sql.any(OTHERS);
  }

  /** Another user's session may not show when it began, and then counts. */
  @Override
  public boolean blocksStaleClient(Duration within) throws SQLException {
    return sql.any(
        OTHERS
            + " AND pg_backend_pid() = ANY (pg_blocking_pids(pid))"
            + " AND COALESCE(xact_start, now()) <= now() + ? * INTERVAL '1 millisecond'",
        within.toMillis());
  }

  private String[] family(Collection<Relation> tables) {
    return tables.stream()
        .flatMap(table -> Stream.of(table.ancestors(), List.of(table.name()), table.descendants()))
        .flatMap(List::stream)
        .map(session::quote)
        .toArray(String[]::new);
  }

  @Override
  public void withoutSideEffects(Collection<Relation> tables, Body body) throws SQLException {
    // With row security off, a policy that would hide a row is an error instead.
    sql.run(
        "SET LOCAL row_security = off; SET LOCAL statement_timeout = 0; SET LOCAL jit = off;"
            + " SET CONSTRAINTS ALL IMMEDIATE");
    Object family = family(tables);
    List<List<String>> switches =
        sql.list(SWITCHES, row -> List.of(row.getString(1), row.getString(2)), family);
    for (List<String> pair : switches) {
      sql.run(pair.get(0));
    }
    // Each batch must fetch its own rows by address, and not scan them all.
    sql.run("SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off");
    body.run();
    sql.run("SET LOCAL enable_hashjoin TO DEFAULT; SET LOCAL enable_mergejoin TO DEFAULT");
    for (Relation table : tables) {
      sql.run("ANALYZE " + session.quote(table.name())); // The statistics quote common values.
    }
    for (List<String> pair : switches) {
      sql.run(pair.get(1));
    }
    for (String view : sql.strings(COPIES, family)) {
      sql.run("REFRESH MATERIALIZED VIEW " + view + "; ANALYZE " + view);
    }
  }

  /**
   * A partitioned table routes each row, whose key may have changed; children are each their own.
   */
  @Override
  public List<RelationName> parts(Relation table) throws SQLException {
    List<RelationName> parts = new ArrayList<>(List.of(table.name()));
    if (!isPartitioned(table.name())) {
      parts.addAll(table.descendants());
    }
    return parts;
  }

  @Override
  public String rowsOf(RelationName part) throws SQLException {
    return (isPartitioned(part) ? "" : "ONLY ") + session.quote(part);
  }

  private boolean isPartitioned(RelationName table) throws SQLException {
    return sql.any(
        "SELECT 1 FROM pg_class WHERE oid = ?::regclass AND relkind = 'p'", session.quote(table));
  }

  /** An address is unique only within one partition. */
  @Override
  public boolean canUpdate(Relation part, List<Column> columns) throws SQLException {
    String[] names = columns.stream().map(Column::name).toArray(String[]::new);
    return !isPartitioned(part.name()) && !sql.any(COLLISIONS, session.quote(part.name()), names);
  }

  @Override
  public long copy(String copy, String columns, String source) throws SQLException {
    return sql.run("CREATE TEMPORARY TABLE " + copy + " AS SELECT " + columns + " FROM " + source);
  }

  @Override
  public String rowNumber() {
    return "ctid";
  }

  /** A batch travels as arrays, and needs no table. */
  @Override
  public void createStage(String stage, List<Column> columns) {}

  @Override
  public Supplied supply(
      String stage,
      List<Column> columns,
      List<@Nullable String> rows,
      List<List<@Nullable String>> values) {
    List<Object> arrays = new ArrayList<>();
    arrays.add(rows.toArray(String[]::new));
    StringBuilder query = new StringBuilder("(SELECT unnest(?::text[])::tid AS formlock_row");
    for (int i = 0; i < values.size(); i++) {
      arrays.add(values.get(i).toArray(String[]::new));
      query.append(", unnest(?::text[]) AS v").append(i);
    }
    return new Supplied(query + ")", arrays);
  }

  /** Text is left to be assigned: an explicit cast would cut it to the column's width. */
  @Override
  public String staged(String value, Column column) {
    if (column.type().isText()) {
      return value;
    }
    return RowReplacer.isBinary(column)
        ? "decode(" + value + ", 'hex')"
        : value + "::pg_catalog." + session.quote(column.type().name());
  }

  @Override
  public void discard(String temporary) throws SQLException {
    sql.run("DROP TABLE IF EXISTS pg_temp." + temporary);
  }

  @Override
  public int isolation() {
    return Connection.TRANSACTION_READ_COMMITTED;
  }

  @Override
  public String temporary(RelationName table, String name) {
    return name;
  }

  @Override
  public boolean interleaves() {
    return true;
  }

  @Override
  public boolean isAboutRow(SQLException failure) {
    return false;
  }

  @Override
  public String keepIdentity() {
    return " OVERRIDING SYSTEM VALUE";
  }
}
