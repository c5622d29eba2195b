package io.formlock.jdbc.dialect.h2;

import io.formlock.jdbc.dialect.ClientDriver;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.KeyParts;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.dialect.TransactionRules;
import io.formlock.jdbc.schema.CharacterSet;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Column.Trait;
import io.formlock.jdbc.schema.Definition;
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
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads H2's catalog. */
final class H2Inspector extends Inspector {
  static final TransactionRules TRANSACTIONS =
      new TransactionRules(
          /* ddlCommits= */ true,
          /* errorAborts= */ false,
          /* undoesSettings= */ false,
          /* savepointsPileUp= */ false,
          /* sessionQueryBegins= */ true,
          /* catalogFollowsSnapshot= */ false,
          TransactionRules.Snapshot.EACH_TABLE,
          /* afterControl= */ Transaction.OPEN,
          /* hidesIsolation= */ sql -> false);

  private static final String NAMED = " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?";
  private static final String SEARCH_PATH = "SET SCHEMA_SEARCH_PATH ";

  /** Reading INFORMATION_SCHEMA.SESSIONS instead can fail while another session commits. */
  private static final String HAS_WRITTEN = "SELECT 1 WHERE TRANSACTION_ID() IS NOT NULL";

  private static final String LOOK_UP =
      """
      SELECT 'SCHEMA', SCHEMA_NAME, '' FROM INFORMATION_SCHEMA.SCHEMATA WHERE %1$s(SCHEMA_NAME) = ANY(?2)
      UNION ALL SELECT TABLE_TYPE, TABLE_NAME, '' FROM INFORMATION_SCHEMA.TABLES
      WHERE TABLE_SCHEMA = ?1 AND %1$s(TABLE_NAME) = ANY(?2)
      UNION ALL SELECT 'SYNONYM', SYNONYM_NAME,
        QUOTE_IDENT(SYNONYM_FOR_SCHEMA) || '.' || QUOTE_IDENT(SYNONYM_FOR)
      FROM INFORMATION_SCHEMA.SYNONYMS WHERE SYNONYM_SCHEMA = ?1 AND %1$s(SYNONYM_NAME) = ANY(?2)
      UNION ALL SELECT DISTINCT CASE WHEN EXTERNAL_NAME IS NULL THEN 'SOURCE' ELSE 'METHOD' END,
        ROUTINE_NAME, COALESCE(EXTERNAL_NAME, ROUTINE_DEFINITION)
      FROM INFORMATION_SCHEMA.ROUTINES WHERE ROUTINE_SCHEMA = ?1 AND %1$s(ROUTINE_NAME) = ANY(?2)
      """;

  private static final String KEYS =
      """
      SELECT c.INDEX_NAME, c.COLUMN_NAME, EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.INDEXES i
        WHERE i.TABLE_SCHEMA = ?1 AND i.TABLE_NAME = ?2 AND i.INDEX_NAME = c.INDEX_NAME
          AND i.INDEX_TYPE_NAME = 'PRIMARY KEY')
      FROM INFORMATION_SCHEMA.INDEX_COLUMNS c
      WHERE c.TABLE_SCHEMA = ?1 AND c.TABLE_NAME = ?2 AND c.IS_UNIQUE
      ORDER BY c.INDEX_NAME, c.ORDINAL_POSITION
      """;

  /** The width that H2 reports for a type that was declared without one. */
  private static final int LONGEST = 1_000_000_000;

  private final UUID self = UUID.randomUUID();

  H2Inspector(Connection connection, Dialect dialect, ClientDriver driver) {
    super(connection, dialect, driver);
  }

  @Override
  public List<RelationName> namesakes(Collection<String> names) throws SQLException {
    return sql.list(
        """
        SELECT * FROM (SELECT TABLE_SCHEMA S, TABLE_NAME N FROM INFORMATION_SCHEMA.TABLES
          UNION SELECT SYNONYM_SCHEMA, SYNONYM_NAME FROM INFORMATION_SCHEMA.SYNONYMS
          UNION SELECT ROUTINE_SCHEMA, ROUTINE_NAME FROM INFORMATION_SCHEMA.ROUTINES) T
        WHERE UPPER(N) = ANY(?) AND UPPER(S) NOT IN ('INFORMATION_SCHEMA', 'PG_CATALOG')
        """,
        Inspector::relationName,
        (Object) names.stream().map(name -> name.toUpperCase(Locale.ROOT)).toArray(String[]::new));
  }

  @Override
  protected Session readSession() throws SQLException {
    Map<String, String> settings = new HashMap<>();
    sql.list(
            "SELECT SETTING_NAME, SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS"
                + " UNION ALL SELECT STATE_KEY, STATE_COMMAND FROM INFORMATION_SCHEMA.SESSION_STATE",
            row -> Map.entry(row.getString(1), String.valueOf(row.getString(2))))
        .forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
    Syntax syntax = syntax(settings);
    boolean ignoreCase = isOn(settings, "CASE_INSENSITIVE_IDENTIFIERS");
    Naming naming = naming(syntax, ignoreCase, ignoreCase);
    List<String> temporaries =
        settings.keySet().stream()
            .filter(key -> key.startsWith("TABLE "))
            .sorted()
            .map(settings::get)
            .toList();
    String url = driver.address();
    return sql.one(
        "SELECT CURRENT_SCHEMA, CURRENT_CATALOG, CURRENT_USER, DATABASE_PATH()",
        row -> {
          Set<String> path = new LinkedHashSet<>(List.of(row.getString(1)));
          String command = settings.getOrDefault("SCHEMA_SEARCH_PATH", SEARCH_PATH);
          Lexer.lex(command.substring(SEARCH_PATH.length()), syntax).stream()
              .filter(Token::isName)
              .forEach(token -> path.add(token.value()));
          // Each connection to the unnamed in-memory database has one of its own.
          boolean unnamed = url.equals("jdbc:h2:mem:");
          Session.Origin origin =
              new Session.Origin(
                  unnamed ? self.toString() : row.getString(4) + " " + row.getString(2),
                  url + " " + row.getString(3),
                  temporaries.isEmpty() ? "" : self + " " + temporaries.hashCode());
          return new Session(dialect, syntax, naming, List.copyOf(path), row.getString(2), origin);
        });
  }

  private static Syntax syntax(Map<String, String> settings) {
    Syntax syntax = Syntax.of(H2Language.INSTANCE);
    if (isOn(settings, "DATABASE_TO_LOWER")) {
      syntax = syntax.with(Setting.LOWER_CASE_NAMES);
    } else if (!isOn(settings, "DATABASE_TO_UPPER")) {
      syntax = syntax.with(Setting.KEEP_CASE_NAMES);
    }
    if ("MSSQLServer".equalsIgnoreCase(settings.get("MODE"))) {
      syntax = syntax.with(Setting.BRACKET_NAMES);
    }
    String freed = settings.getOrDefault("NON_KEYWORDS", "");
    return freed.isEmpty() ? syntax : syntax.withNonKeywords(Set.of(freed.split(",")));
  }

  private static boolean isOn(Map<String, String> settings, String name) {
    return Boolean.parseBoolean(settings.get(name));
  }

  @Override
  public Transaction transaction(boolean used) throws SQLException {
    if (driver.transaction(used) == Transaction.NONE) {
      return Transaction.NONE;
    }
    // A transaction that has only read leaves no trace, and only a snapshot makes it matter.
    Transaction open = open();
    return (used && open == Transaction.SNAPSHOT) || sql.any(HAS_WRITTEN) ? open : Transaction.NONE;
  }

  private record Found(String type, String name, String target) {}

  @Override
  public List<Listing> lookUp(String schema, Collection<String> names) throws SQLException {
    List<Listing> listings = new ArrayList<>();
    for (Found found : find(schema, names)) {
      RelationName name = new RelationName(schema, found.name());
      listings.add(
          switch (found.type()) {
            case "SCHEMA" -> schemaListing(found.name());
            case "SYNONYM" -> new Listing(name, Listing.Kind.VIEW, wordsOf(found.target()));
            case "VIEW" -> listing(name, Listing.Kind.VIEW, viewQuery(name));
            case "SOURCE" ->
                listing(name, Listing.Kind.ROUTINE, H2Aliases.ofSource(name, found.target()));
            case "METHOD" ->
                listing(name, Listing.Kind.ROUTINE, H2Aliases.ofMethod(name, found.target()));
            default -> new Listing(name, Listing.Kind.TABLE, Set.of());
          });
    }
    return listings;
  }

  private List<Found> find(String schema, Collection<String> names) throws SQLException {
    boolean ignoreCase = session().naming().tablesIgnoreCase();
    return sql.list(
        LOOK_UP.formatted(ignoreCase ? "UPPER" : ""),
        row ->
            new Found(row.getString(1), row.getString(2), Objects.toString(row.getString(3), "")),
        schema,
        names.stream()
            .map(name -> ignoreCase ? name.toUpperCase(Locale.ROOT) : name)
            .toArray(String[]::new));
  }

  private Definition viewQuery(RelationName view) throws SQLException {
    return sql.<Definition>first(
            "SELECT VIEW_DEFINITION FROM INFORMATION_SCHEMA.VIEWS" + NAMED,
            row -> new Definition.Text(Objects.requireNonNullElse(row.getString(1), "")),
            view.schema(),
            view.name())
        .orElse(Definition.NONE);
  }

  @Override
  public Optional<Relation> describe(RelationName wanted) throws SQLException {
    for (Found found : find(wanted.schema(), List.of(wanted.name()))) {
      RelationName name = new RelationName(wanted.schema(), found.name());
      if (found.type().equals("SYNONYM")) {
        return describe(
            sql.one(
                "SELECT SYNONYM_FOR_SCHEMA, SYNONYM_FOR FROM INFORMATION_SCHEMA.SYNONYMS"
                    + " WHERE SYNONYM_SCHEMA = ? AND SYNONYM_NAME = ?",
                Inspector::relationName,
                name.schema(),
                name.name()));
      } else if (!Set.of("SCHEMA", "SOURCE", "METHOD").contains(found.type())) {
        return Optional.of(relation(name, found.type()));
      }
    }
    return Optional.empty();
  }

  private Relation relation(RelationName name, String type) throws SQLException {
    boolean view = type.equals("VIEW") && !name.schema().equalsIgnoreCase("INFORMATION_SCHEMA");
    Relation.Kind table =
        type.equals("LOCAL TEMPORARY") ? Relation.Kind.TEMPORARY : Relation.Kind.TABLE;
    KeyParts keys =
        new KeyParts(
            sql.list(
                KEYS,
                row ->
                    new KeyParts.Part(row.getString(1), row.getString(2), row.getBoolean(3), true),
                name.schema(),
                name.name()));
    List<Column> columns =
        sql.list(
            "SELECT *, DATA_TYPE_SQL(TABLE_SCHEMA, TABLE_NAME, 'TABLE', DTD_IDENTIFIER) DECLARED"
                + " FROM INFORMATION_SCHEMA.COLUMNS"
                + NAMED
                + " ORDER BY ORDINAL_POSITION",
            row -> column(row, keys),
            name.schema(),
            name.name());
    return new Relation(
        name,
        view ? Relation.Kind.VIEW : table,
        columns,
        keys.keys(),
        view ? viewQuery(name) : Definition.NONE,
        List.of(),
        List.of(),
        "");
  }

  private Column column(ResultSet row, KeyParts keys) throws SQLException {
    String name = row.getString("COLUMN_NAME");
    String domain = row.getString("DOMAIN_NAME");
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    Trait.NOT_NULL.addTo(traits, row.getString("IS_NULLABLE").equals("NO"));
    Trait.INVISIBLE.addTo(traits, !row.getBoolean("IS_VISIBLE"));
    Trait.IDENTITY.addTo(traits, row.getString("IS_IDENTITY").equals("YES"));
    Trait.GENERATED.addTo(traits, row.getString("IS_GENERATED").equals("ALWAYS"));
    Trait.ON_UPDATE.addTo(traits, row.getString("COLUMN_ON_UPDATE") != null);
    Trait.UNIQUE.addTo(traits, keys.cover(name));
    Trait.DOMAIN.addTo(traits, domain != null);
    Trait.DEFAULT.addTo(
        traits,
        storesValue(row.getString("COLUMN_DEFAULT"))
            || (domain != null && hasDefault(row.getString("DOMAIN_SCHEMA"), domain)));
    return new Column(name, type(row), traits);
  }

  private boolean hasDefault(String schema, String domain) throws SQLException {
    return sql.one(
        "SELECT DOMAIN_DEFAULT, PARENT_DOMAIN_SCHEMA, PARENT_DOMAIN_NAME"
            + " FROM INFORMATION_SCHEMA.DOMAINS WHERE DOMAIN_SCHEMA = ? AND DOMAIN_NAME = ?",
        row ->
            storesValue(row.getString(1))
                || (row.getString(3) != null && hasDefault(row.getString(2), row.getString(3))),
        schema,
        domain);
  }

  private static Column.Type type(ResultSet row) throws SQLException {
    String name = row.getString("DATA_TYPE").toLowerCase(Locale.ROOT);
    int jdbcType =
        switch (name) {
          case "character" -> Types.CHAR;
          case "character varying", "varchar_ignorecase", "character large object" -> Types.VARCHAR;
          case "tinyint" -> Types.TINYINT;
          case "smallint" -> Types.SMALLINT;
          case "integer" -> Types.INTEGER;
          case "bigint" -> Types.BIGINT;
          case "numeric" -> Types.NUMERIC;
          case "date" -> Types.DATE;
          case "timestamp" -> Types.TIMESTAMP;
          case "binary" -> Types.BINARY;
          case "binary varying", "binary large object" -> Types.VARBINARY;
          default -> Types.OTHER;
        };
    long width =
        Math.max(row.getLong("CHARACTER_MAXIMUM_LENGTH"), row.getLong("NUMERIC_PRECISION"));
    boolean text = jdbcType == Types.CHAR || jdbcType == Types.VARCHAR;
    String collation = Objects.requireNonNullElse(row.getString("COLLATION_NAME"), "OFF");
    return new Column.Type(
        jdbcType,
        name,
        Objects.requireNonNullElse(row.getString("DECLARED"), name),
        width == 0 || width >= LONGEST ? Column.UNLIMITED : (int) width,
        Math.max(row.getInt("NUMERIC_SCALE"), row.getInt("DATETIME_PRECISION")),
        text ? "utf16" : "",
        CharacterSet.UNICODE,
        text ? collation : "",
        text && (name.equals("varchar_ignorecase") || !collation.equalsIgnoreCase("OFF")));
  }

  @Override
  public List<RelationName> tables() throws SQLException {
    return sql.list(
        "SELECT TABLE_SCHEMA, TABLE_NAME FROM INFORMATION_SCHEMA.TABLES WHERE TABLE_TYPE = 'BASE TABLE'"
            + " AND UPPER(TABLE_SCHEMA) NOT IN ('INFORMATION_SCHEMA', 'PG_CATALOG') ORDER BY 1, 2",
        Inspector::relationName);
  }

  @Override
  public List<String> schemasOf(@Nullable String qualifier, String table) throws SQLException {
    return qualifier == null ? session().searchPath() : List.of(qualifier);
  }

  @Override
  public boolean hidesRows(Relation table) {
    return false;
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
  public boolean hasRulesAndOperators() {
    return false;
  }

  @Override
  public boolean anyCodeSetsSearchPath() throws SQLException {
    return sql.any(
        "SELECT 1 FROM INFORMATION_SCHEMA.TRIGGERS"
            + " UNION SELECT 1 FROM INFORMATION_SCHEMA.ROUTINES WHERE UPPER(ROUTINE_SCHEMA) <> 'PG_CATALOG'");
  }
}
