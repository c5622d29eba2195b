package io.formlock.jdbc.dialect.postgres;

import io.formlock.jdbc.dialect.ClientDriver;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.KeyParts;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.dialect.TransactionRules;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.CharacterSet;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Column.Trait;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.ForeignKey;
import io.formlock.jdbc.schema.Hidden;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.Naming;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads PostgreSQL's catalog. No query here can fail, which would abort a transaction. */
final class PostgresInspector extends Inspector {
  static final TransactionRules TRANSACTIONS =
      new TransactionRules(
          /* ddlCommits= */ false,
          /* errorAborts= */ true,
          /* undoesSettings= */ true,
          /* savepointsPileUp= */ true,
          /* sessionQueryBegins= */ true,
          /* catalogFollowsSnapshot= */ true,
          TransactionRules.Snapshot.FIRST_STATEMENT,
          /* afterControl= */ Transaction.NONE,
          /* hidesIsolation= */ sql -> false);

  private static final String SESSION =
      """
      SELECT current_schemas(true)::text[], current_database(),
             current_setting('standard_conforming_strings'),
             concat_ws(' ', inet_server_addr(), inet_server_port(), current_user),
             CASE WHEN pg_my_temp_schema() <> 0 THEN concat_ws(' ', pg_backend_pid(),
               (SELECT sum(objid::int8) FROM pg_catalog.pg_depend
                WHERE refclassid = 'pg_catalog.pg_namespace'::regclass AND refobjid = pg_my_temp_schema()))
             END,
             extract(epoch FROM pg_postmaster_start_time())
      """;

  // A name that the server resolves but pg_class lacks was made after the snapshot was taken.
  // A view's text is read only if it calls a function that could run a string as SQL.
  // Compiled code (languages 12 and 13) has no body. It is left out if it is immutable, and so
  // reads
  // no table. An extension's knows only the tables that its arguments name, so it is listed only if
  // it takes a name, text or a regclass, and is volatile or returns rows.
  private static final String LOOK_UP =
      """
      WITH place AS (SELECT oid, nspname FROM pg_catalog.pg_namespace WHERE nspname = ?),
           wanted AS (SELECT unnest(?::name[]) AS name)
      SELECT 's', nspname, ARRAY[]::text[], NULL
      FROM wanted JOIN pg_catalog.pg_namespace ON nspname = name
      UNION ALL
      SELECT CASE WHEN c.oid IS NULL THEN 'n' WHEN c.relkind IN ('v', 'm') THEN 'v' ELSE 't' END,
        name,
        ARRAY(SELECT DISTINCT unnest(address.object_names)
              FROM (SELECT d.refclassid, d.refobjid FROM pg_catalog.pg_rewrite r
                      JOIN pg_catalog.pg_depend d
                        ON d.classid = 'pg_catalog.pg_rewrite'::regclass AND d.objid = r.oid
                      WHERE r.ev_class = c.oid
                    UNION SELECT 'pg_catalog.pg_class'::regclass::oid, inhparent
                      FROM pg_catalog.pg_inherits WHERE inhrelid = c.oid
                    UNION SELECT 'pg_catalog.pg_class'::regclass::oid, inhrelid
                      FROM pg_catalog.pg_inherits WHERE c.relhassubclass AND inhparent = c.oid
                   ) used(class, id),
                pg_identify_object_as_address(used.class, used.id, 0) address),
        CASE WHEN c.relkind IN ('v', 'm') THEN (
          SELECT pg_get_viewdef(c.oid)
          FROM pg_catalog.pg_rewrite r, regexp_matches(r.ev_action::text, ':funcid ([0-9]+)', 'g') id,
            LATERAL (SELECT * FROM pg_catalog.pg_proc WHERE oid = id[1]::oid OFFSET 0) f
          WHERE r.ev_class = c.oid AND provolatile <> 'i'
            AND (f.oid >= 16384 OR proname ~ '_to_xml|^ts_stat$') LIMIT 1) END
      FROM place CROSS JOIN wanted LEFT JOIN LATERAL (
        SELECT oid, relkind, relhassubclass FROM pg_catalog.pg_class
        WHERE relname = name AND relnamespace = place.oid OFFSET 0) c ON true
      WHERE CASE WHEN c.oid IS NOT NULL THEN c.relkind IN ('r', 'p', 'f', 'v', 'm')
                 WHEN current_setting('transaction_isolation') = 'read committed'
                   OR NOT has_schema_privilege(place.oid, 'USAGE') THEN false
                 ELSE to_regclass(format('%I.%I', nspname, name)) IS NOT NULL END
      UNION ALL
      SELECT p.kind, name, p.uses, p.body
      FROM place, wanted, LATERAL (
        SELECT CASE WHEN NOT packaged THEN 'r' WHEN proretset THEN 'rows' ELSE 'one' END AS kind,
               CASE WHEN prolang IN (12, 13) THEN CASE WHEN prokind = 'a' THEN '' END
                    WHEN prosrc = '' THEN pg_get_functiondef(oid) ELSE prosrc END AS body,
          coalesce(proconfig, '{}') || ARRAY(
            SELECT unnest((pg_identify_object_as_address(refclassid, refobjid, 0)).object_names)
            FROM pg_catalog.pg_depend
            WHERE prokind = 'a' AND classid = f.tableoid AND objid = f.oid) AS uses
        FROM pg_catalog.pg_proc f, LATERAL (
          SELECT prolang IN (12, 13) AND prokind <> 'a' AND EXISTS (
            SELECT FROM pg_catalog.pg_depend
            WHERE classid = f.tableoid AND objid = f.oid AND deptype = 'e') AS packaged) e
        WHERE proname = name AND pronamespace = place.oid
          AND (prolang NOT IN (12, 13) OR prokind = 'a' OR provolatile <> 'i' AND (NOT packaged
            OR (proretset OR provolatile = 'v') AND proargtypes::oid[] && '{19,25,1043,2205}'))
        OFFSET 0) p
      UNION ALL
      SELECT 'o', name, (pg_identify_object_as_address('pg_catalog.pg_proc'::regclass, oprcode, 0)).object_names, NULL
      FROM place, wanted JOIN pg_catalog.pg_operator ON oprname = name
      WHERE oprnamespace = place.oid AND oprcode::oid <> 0
      UNION ALL
      SELECT 'w', name,
        ARRAY(SELECT DISTINCT unnest((pg_identify_object_as_address(refclassid, refobjid, 0)).object_names)
              FROM pg_catalog.pg_depend
              WHERE classid = r.tableoid AND objid = r.oid AND refobjid <> r.ev_class),
        CASE ev_type WHEN '2' THEN 'update' WHEN '3' THEN 'insert' ELSE 'delete' END
      FROM place, wanted, LATERAL (
        SELECT oid FROM pg_catalog.pg_class
        WHERE relname = name AND relnamespace = place.oid AND relhasrules OFFSET 0) c
      JOIN pg_catalog.pg_rewrite r ON ev_class = c.oid AND ev_type <> '1'
      """;

  // Numbers below 16384 are the server's own. Compiled code counts unless it is an extension's.
  private static final String SETS_SEARCH_PATH =
      """
      SELECT 1 FROM pg_catalog.pg_proc f
      WHERE oid >= 16384 AND prokind <> 'a' AND CASE WHEN prolang IN (12, 13)
        THEN provolatile <> 'i' AND NOT EXISTS (
          SELECT FROM pg_catalog.pg_depend WHERE classid = f.tableoid AND objid = f.oid AND deptype = 'e')
        ELSE CASE WHEN prosrc = '' THEN pg_get_functiondef(oid) ELSE prosrc END
          ~* 'search_path|set_config|pg_settings|[[:<:]](execute|reset|schema|role|authorization)[[:>:]]' END
      LIMIT 1
      """;

  private static final Pattern SYMBOLS = Pattern.compile("[-+*/<>=~!@#%^&|`?]{2,}");

  private static final String NAMESAKES =
      """
      SELECT nspname, name
      FROM (SELECT relnamespace, relname FROM pg_catalog.pg_class
            WHERE relname = ANY (?::name[]) AND relkind IN ('r', 'p', 'f', 'v', 'm')
            UNION SELECT pronamespace, proname FROM pg_catalog.pg_proc WHERE proname = ANY (?::name[])
           ) found(schema, name)
      JOIN pg_catalog.pg_namespace n ON n.oid = schema
      WHERE nspname NOT IN ('pg_catalog', 'information_schema') AND NOT pg_is_other_temp_schema(n.oid)
      """;

  private static final String RELATION =
      """
      SELECT c.oid::int8, c.relkind, c.relpersistence, c.relispartition OR c.relhassubclass
               OR EXISTS (SELECT FROM pg_catalog.pg_inherits WHERE inhrelid = c.oid),
             CASE WHEN c.relkind IN ('v', 'm') THEN pg_get_viewdef(c.oid) END
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE n.nspname = ? AND c.relname = ? AND c.relkind IN ('r', 'p', 'f', 'v', 'm')
      """;

  private static final String RELATIVES =
      """
      WITH RECURSIVE family(id, distance) AS (
        SELECT ?::oid, 0
        UNION SELECT %s, distance + 1 FROM pg_catalog.pg_inherits, family WHERE %s = id)
      SELECT n.nspname, c.relname FROM family
      JOIN pg_catalog.pg_class c ON c.oid = id
      JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE distance > 0 GROUP BY 1, 2 ORDER BY max(distance), 1, 2
      """;

  private static final String COLUMNS =
      """
      SELECT a.attname, base.typname, base.typmod, format_type(a.atttypid, a.atttypmod) AS declared,
        coalesce(k.collname, '') AS collname, NOT coalesce(k.collisdeterministic, true) AS loose,
        lower(current_setting('server_encoding')) AS charset, a.attnotnull,
        a.attidentity <> '' AS identity, a.attgenerated <> '' AS generated, base.depth > 0 AS domain,
        coalesce(pg_get_expr(d.adbin, d.adrelid), base.fallback) AS fallback,
        EXISTS (SELECT FROM pg_catalog.pg_index i WHERE i.indrelid = a.attrelid
                AND (i.indisunique OR i.indisexclusion)
                AND (a.attnum = ANY (i.indkey) OR i.indexprs::text LIKE '%:varattno ' || a.attnum || ' %'))
          AS keyed
      FROM pg_catalog.pg_attribute a
      LEFT JOIN pg_catalog.pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
      LEFT JOIN pg_catalog.pg_collation k ON k.oid = a.attcollation
      CROSS JOIN LATERAL (
        WITH RECURSIVE layer AS (
          SELECT typname, typbasetype, greatest(a.atttypmod, typtypmod) AS typmod,
                 typdefault AS fallback, 0 AS depth
          FROM pg_catalog.pg_type WHERE oid = a.atttypid
          UNION ALL
          SELECT t.typname, t.typbasetype, greatest(layer.typmod, t.typtypmod), fallback, depth + 1
          FROM layer, LATERAL (
            SELECT * FROM pg_catalog.pg_type WHERE oid = layer.typbasetype OFFSET 0) t)
        SELECT * FROM layer WHERE typbasetype = 0) base
      WHERE a.attrelid = ?::oid AND a.attnum > 0 AND NOT a.attisdropped
      ORDER BY a.attnum
      """;

  private static final String KEYS =
      """
      SELECT i.indexrelid::text, a.attname, i.indisprimary
      FROM pg_catalog.pg_index i, unnest(i.indkey::int2[]) WITH ORDINALITY part(number, place),
           pg_catalog.pg_attribute a
      WHERE i.indrelid = ?::oid AND i.indisunique AND i.indisvalid AND i.indpred IS NULL
        AND i.indexprs IS NULL AND place <= i.indnkeyatts
        AND a.attrelid = i.indrelid AND a.attnum = number
      ORDER BY i.indexrelid, place
      """;

  private static final String FOREIGN_KEYS =
      """
      SELECT conname fk_name, cn.nspname fktable_schem, c.relname fktable_name, ca.attname fkcolumn_name,
             pn.nspname pktable_schem, p.relname pktable_name, pa.attname pkcolumn_name
      FROM pg_catalog.pg_constraint k CROSS JOIN unnest(conkey, confkey) pair(child, parent)
      JOIN pg_catalog.pg_class c ON c.oid = conrelid
      JOIN pg_catalog.pg_namespace cn ON cn.oid = c.relnamespace
      JOIN pg_catalog.pg_attribute ca ON ca.attrelid = conrelid AND ca.attnum = child
      JOIN pg_catalog.pg_class p ON p.oid = confrelid
      JOIN pg_catalog.pg_namespace pn ON pn.oid = p.relnamespace
      JOIN pg_catalog.pg_attribute pa ON pa.attrelid = confrelid AND pa.attnum = parent
      WHERE contype = 'f' AND conparentid = 0 ORDER BY 2, 3, 1
      """;

  /** A type modifier counts the four bytes of a value's header. */
  private static final int HEADER = 4;

  PostgresInspector(Connection connection, Dialect dialect, ClientDriver driver) {
    super(connection, dialect, driver);
  }

  @Override
  protected Session readSession() throws SQLException {
    int version = sql.connection().getMetaData().getDatabaseMajorVersion() * 10_000;
    return sql.one(
        SESSION,
        row -> {
          Syntax syntax = Syntax.of(dialect.language()).withServerVersion(version);
          if (row.getString(3).equals("off")) {
            syntax = syntax.with(Setting.NONSTANDARD_STRINGS);
          }
          Naming naming = naming(syntax, false, false);
          Session.Origin origin =
              new Session.Origin(
                  row.getString(6) + " " + row.getString(2),
                  row.getString(4),
                  Objects.toString(row.getString(5), ""));
          return new Session(dialect, syntax, naming, texts(row, 1), row.getString(2), origin);
        });
  }

  @Override
  public List<RelationName> namesakes(Collection<String> names) throws SQLException {
    String[] wanted = names.toArray(String[]::new);
    return sql.list(NAMESAKES, Inspector::relationName, wanted, wanted);
  }

  @Override
  public Transaction transaction(boolean used) throws SQLException {
    Transaction stage = driver.transaction(used);
    return stage == Transaction.OPEN ? open() : stage;
  }

  @Override
  public List<Listing> lookUp(String schema, Collection<String> names) throws SQLException {
    return sql.list(LOOK_UP, row -> listing(schema, row), schema, names.toArray(String[]::new));
  }

  private Listing listing(String schema, ResultSet row) throws SQLException {
    RelationName name = new RelationName(schema, row.getString(2));
    Set<String> mentions = new HashSet<>(texts(row, 3));
    return switch (row.getString(1)) {
      case "s" -> schemaListing(name.name());
      case "t" -> new Listing(name, Listing.Kind.TABLE, mentions);
      case "v" -> view(name, row.getString(4), mentions);
      case "rows", "one" ->
          new Listing(
              name,
              Listing.Kind.ROUTINE,
              Set.of(),
              new Definition.Compiled(row.getString(1).equals("rows")));
      case "o" -> new Listing(name, Listing.Kind.OPERATOR, mentions);
      case "w" ->
          new Listing(name, Listing.Kind.RULE, mentions, new Definition.Text(row.getString(4)));
      case "r" -> routine(name, row.getString(4), mentions);
      default ->
          throw Errors.retry(
              name + " was created after this transaction's snapshot; run the transaction again");
    };
  }

  /** The server records no dependency on the tables that a view's strings name. */
  private Listing view(RelationName name, @Nullable String text, Set<String> mentions)
      throws SQLException {
    for (Token token : text == null ? List.<Token>of() : Lexer.lex(text, session().syntax())) {
      if (token.kind() == Token.Kind.STRING) {
        mentions.addAll(wordsOf(token.value()));
      }
    }
    return new Listing(name, Listing.Kind.VIEW, mentions);
  }

  /** Besides its body, a routine uses its own search path, or an aggregate's functions. */
  private Listing routine(RelationName name, @Nullable String body, Set<String> uses)
      throws SQLException {
    if (body == null) {
      return listing(
          name,
          Listing.Kind.ROUTINE,
          new Hidden(
              name + " is compiled code, which cannot be read",
              "If it uses no table, declare it IMMUTABLE or add it to its extension with ALTER"
                  + " EXTENSION. Otherwise call it through the database's own driver."));
    }
    Set<String> words = wordsOf(body + " " + String.join(" ", uses));
    SYMBOLS.matcher(body).results().forEach(operator -> words.add(operator.group()));
    return new Listing(name, Listing.Kind.ROUTINE, words, new Definition.Text(body));
  }

  private record Header(
      long oid, Relation.Kind kind, boolean partitioned, boolean related, Optional<String> query) {}

  @Override
  public Optional<Relation> describe(RelationName name) throws SQLException {
    Optional<Header> found =
        sql.first(RELATION, PostgresInspector::header, name.schema(), name.name());
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Header header = found.get();
    KeyParts keys =
        new KeyParts(
            sql.list(
                KEYS,
                row ->
                    new KeyParts.Part(row.getString(1), row.getString(2), row.getBoolean(3), true),
                header.oid()));
    return Optional.of(
        new Relation(
            name,
            header.kind(),
            sql.list(COLUMNS, PostgresInspector::column, header.oid()),
            keys.keys(),
            new Definition.Text(header.query().orElse("")),
            relatives(header, "inhparent", "inhrelid"),
            relatives(header, "inhrelid", "inhparent"),
            Long.toString(header.oid()),
            header.partitioned() ? Set.of(Relation.Trait.PARTITIONED) : Set.of()));
  }

  private static Header header(ResultSet row) throws SQLException {
    Relation.Kind kind =
        switch (row.getString(2)) {
          case "v" -> Relation.Kind.VIEW;
          case "m" -> Relation.Kind.MATERIALIZED_VIEW;
          default -> row.getString(3).equals("t") ? Relation.Kind.TEMPORARY : Relation.Kind.TABLE;
        };
    Optional<String> query =
        Optional.ofNullable(row.getString(5)).map(text -> text.replaceFirst(";$", "").strip());
    return new Header(row.getLong(1), kind, row.getString(2).equals("p"), row.getBoolean(4), query);
  }

  private List<RelationName> relatives(Header table, String to, String from) throws SQLException {
    return table.related()
        ? sql.list(RELATIVES.formatted(to, from), Inspector::relationName, table.oid())
        : List.of();
  }

  private static Column column(ResultSet row) throws SQLException {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    Trait.NOT_NULL.addTo(traits, row.getBoolean("attnotnull"));
    Trait.IDENTITY.addTo(traits, row.getBoolean("identity"));
    Trait.GENERATED.addTo(traits, row.getBoolean("generated"));
    Trait.DOMAIN.addTo(traits, row.getBoolean("domain"));
    Trait.UNIQUE.addTo(traits, row.getBoolean("keyed"));
    Trait.DEFAULT.addTo(traits, storesValue(row.getString("fallback")));
    return new Column(row.getString("attname"), type(row), traits);
  }

  private static Column.Type type(ResultSet row) throws SQLException {
    String name = row.getString("typname");
    int modifier = row.getInt("typmod");
    int jdbcType =
        switch (name) {
          case "bpchar" -> Types.CHAR;
          case "varchar", "text", "citext" -> Types.VARCHAR;
          case "int2" -> Types.SMALLINT;
          case "int4" -> Types.INTEGER;
          case "int8" -> Types.BIGINT;
          case "numeric" -> Types.NUMERIC;
          case "date" -> Types.DATE;
          case "timestamp" -> Types.TIMESTAMP;
          case "bytea" -> Types.VARBINARY;
          default -> Types.OTHER;
        };
    int width = Column.UNLIMITED;
    int scale = 0;
    if (jdbcType == Types.TIMESTAMP) {
      scale = modifier < 0 ? 6 : modifier;
    } else if (jdbcType == Types.NUMERIC) {
      // The precision is the high half, and the scale is the low eleven bits, signed.
      width = modifier < 0 ? Column.UNLIMITED : (modifier - HEADER) >> 16;
      scale = modifier < 0 ? Column.UNLIMITED : (modifier - HEADER) << 21 >> 21;
    } else if (name.matches("int[248]")) {
      width = 8 * (name.charAt(3) - '0');
    } else if (modifier >= HEADER) {
      width = modifier - HEADER;
    }
    boolean text = jdbcType == Types.CHAR || jdbcType == Types.VARCHAR;
    return new Column.Type(
        jdbcType,
        name,
        row.getString("declared"),
        width,
        scale,
        text ? row.getString("charset") : "",
        text ? characterSet(row.getString("charset")) : CharacterSet.UNICODE,
        row.getString("collname"),
        row.getBoolean("loose") || name.equals("citext"));
  }

  @Override
  public List<RelationName> tables() throws SQLException {
    return sql.list(
        """
        SELECT n.nspname, c.relname
        FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
        WHERE c.relkind IN ('r', 'p', 'f') AND n.nspname !~ '^(pg_|information_schema$)'
        ORDER BY 1, 2
        """,
        Inspector::relationName);
  }

  /** Leaves out the copies of a key that partitions get. */
  @Override
  public List<ForeignKey> foreignKeys() throws SQLException {
    return sql.list(FOREIGN_KEYS, Inspector::foreignKey);
  }

  @Override
  public boolean hidesRows(Relation table) throws SQLException {
    return sql.any("SELECT 1 WHERE row_security_active(?::oid)", Long.parseLong(table.identity()));
  }

  private static List<String> texts(ResultSet row, int column) throws SQLException {
    List<String> texts = new ArrayList<>();
    for (Object text : (Object[]) row.getArray(column).getArray()) {
      texts.add(String.valueOf(text));
    }
    return List.copyOf(texts);
  }

  @Override
  public Optional<Hidden> hides(RelationName table) {
    return Optional.empty();
  }

  @Override
  public boolean isSystemSchema(String schema) {
    return schema.equalsIgnoreCase("information_schema") || schema.equalsIgnoreCase("pg_catalog");
  }

  @Override
  public List<String> schemasOf(@Nullable String qualifier, String table) throws SQLException {
    List<String> path = session().searchPath();
    Stream<String> schemas = qualifier == null ? path.stream() : Stream.of(qualifier);
    if ("pg_temp".equals(qualifier)) {
      schemas = path.stream().filter(schema -> schema.startsWith("pg_temp_"));
    }
    return schemas
        .filter(schema -> !schema.equals("pg_catalog") || table.startsWith("pg_"))
        .toList();
  }

  private static CharacterSet characterSet(String encoding) {
    return switch (encoding) {
      case "utf8", "sql_ascii" -> CharacterSet.UNICODE;
      case "latin1" -> CharacterSet.LATIN_1;
      default -> CharacterSet.encodedAs(encoding.replaceFirst("^win", "windows-"));
    };
  }

  @Override
  public boolean hasRulesAndOperators() {
    return true;
  }

  @Override
  public boolean anyCodeSetsSearchPath() throws SQLException {
    return sql.any(SETS_SEARCH_PATH);
  }
}
