package io.formlock.jdbc.dialect.mariadb;

import io.formlock.jdbc.dialect.ClientDriver;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Dialects;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.KeyParts;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.Transaction;
import io.formlock.jdbc.dialect.TransactionRules;
import io.formlock.jdbc.schema.CharacterSet;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Column.Trait;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.ForeignKey;
import io.formlock.jdbc.schema.Hidden;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Syntax;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the catalog of MariaDB or MySQL. None of these queries takes a snapshot. */
public final class MariaDbInspector extends Inspector {
  private static final Pattern NEXT_ISOLATION =
      Pattern.compile("(?is)(?<!SESSION\\s)TRANSACTION\\b.*\\bISOLATION|@@\\w+_isolation");

  public static final TransactionRules TRANSACTIONS =
      new TransactionRules(
          /* ddlCommits= */ true,
          /* errorAborts= */ false,
          /* undoesSettings= */ false,
          /* savepointsPileUp= */ false,
          /* sessionQueryBegins= */ false,
          /* catalogFollowsSnapshot= */ false,
          TransactionRules.Snapshot.FIRST_READ,
          /* afterControl= */ Transaction.SNAPSHOT,
          /* hidesIsolation= */ NEXT_ISOLATION.asPredicate());

  /**
   * The server names itself, because JDBC's metadata may not: MariaDB can be set to give MySQL's
   * version, but only it runs a comment that starts with M. It also counts what makes and drops
   * temporary tables, which are not in the information schema.
   */
  private static final String SESSION =
      """
      SELECT DATABASE(), @@sql_mode, @@lower_case_table_names, VERSION(), CONNECTION_ID(),
             CONCAT_WS(' ', @@server_id, CURRENT_USER()
                       /*M! , CURRENT_ROLE() */ /*!80000 , CURRENT_ROLE() */),
             CONCAT('' /*M! , (SELECT IF(SUM(VARIABLE_NAME LIKE '%CREATE%' AND VARIABLE_VALUE > 0),
                                         SUM(VARIABLE_VALUE), '')
               FROM information_schema.SESSION_STATUS WHERE VARIABLE_NAME IN
                 ('COM_CREATE_TEMPORARY_TABLE', 'COM_DROP_TEMPORARY_TABLE', 'COM_DROP_TABLE')) */),
             CONCAT_WS(' ', @@hostname, @@port, @@datadir), COALESCE(/*M! 'MariaDB', */ 'MySQL')
      """;

  private static final String NAMESAKES =
      """
      SELECT TABLE_SCHEMA, TABLE_NAME FROM information_schema.TABLES WHERE TABLE_NAME IN (%1$s)
      UNION ALL SELECT DISTINCT ROUTINE_SCHEMA, ROUTINE_NAME FROM information_schema.ROUTINES
      WHERE ROUTINE_NAME IN (%1$s)
      """;

  private static final String LOOK_UP =
      """
      SELECT 'SCHEMA', SCHEMA_NAME, NULL FROM information_schema.SCHEMATA
      WHERE SCHEMA_NAME IN (%1$s)
      UNION ALL SELECT TABLE_TYPE, TABLE_NAME, NULL FROM information_schema.TABLES
      WHERE TABLE_SCHEMA = ? AND TABLE_NAME IN (%1$s)
      UNION ALL SELECT 'ROUTINE', ROUTINE_NAME, ROUTINE_DEFINITION FROM information_schema.ROUTINES
      WHERE ROUTINE_SCHEMA = ? AND ROUTINE_NAME IN (%1$s)
      """;

  private static final String FOREIGN_KEYS =
      """
      SELECT TABLE_SCHEMA FKTABLE_SCHEM, TABLE_NAME FKTABLE_NAME, COLUMN_NAME FKCOLUMN_NAME,
             REFERENCED_TABLE_SCHEMA PKTABLE_SCHEM, REFERENCED_TABLE_NAME PKTABLE_NAME,
             REFERENCED_COLUMN_NAME PKCOLUMN_NAME, CONSTRAINT_NAME FK_NAME
      FROM information_schema.KEY_COLUMN_USAGE
      WHERE REFERENCED_TABLE_NAME IS NOT NULL
      """;

  static final Set<String> OWN_SCHEMAS =
      Set.of("information_schema", "performance_schema", "mysql", "sys");
  private static final Pattern VERSION = Pattern.compile("(\\d+)\\.(\\d+)\\.(\\d+)");
  private static final Pattern TYPE = Pattern.compile("(\\w+)(?:\\((\\d+)(?:,(\\d+))?\\))?");
  static final int NO_SUCH_TABLE = 1146;

  public MariaDbInspector(Connection connection, Dialect dialect, ClientDriver driver) {
    super(connection, dialect, driver);
  }

  @Override
  protected Session readSession() throws SQLException {
    return sql.one(SESSION, this::session);
  }

  private Session session(ResultSet row) throws SQLException {
    Variant server = (Variant) Dialects.named(row.getString(9));
    String version = row.getString(4);
    Syntax syntax = MariaDbLanguage.withSqlMode(Syntax.of(server.language()), row.getString(2));
    Matcher numbers = VERSION.matcher(version);
    if (numbers.lookingAt()) {
      int number = 0;
      for (int part = 1; part <= 3; part++) {
        number = number * 100 + Integer.parseInt(numbers.group(part));
      }
      syntax = syntax.withServerVersion(number);
    }

    String database = row.getString(1);
    // NULL under EMPTY_STRING_IS_NULL
    String temporaries = server.temporaryTables(sql, Objects.toString(row.getString(7), ""));
    return new Session(
        server,
        syntax,
        naming(syntax, row.getInt(3) != 0, true),
        database == null ? List.of() : List.of(database),
        "",
        new Session.Origin(
            row.getString(8),
            // Clones of one machine give the same account of themselves, but are reached by other
            // ways.
            row.getString(6) + " " + driver.address(),
            temporaries.isEmpty() ? "" : row.getString(5) + " " + temporaries));
  }

  @Override
  public List<RelationName> namesakes(Collection<String> names) throws SQLException {
    List<String> possible = possible(names);
    if (possible.isEmpty()) {
      return List.of();
    }
    return sql
        .list(
            NAMESAKES.formatted(Sql.markers(possible.size())),
            Inspector::relationName,
            Stream.concat(possible.stream(), possible.stream()).toArray())
        .stream()
        .filter(name -> !OWN_SCHEMAS.contains(name.schema()))
        .toList();
  }

  /** No name holds a character beyond the BMP, and comparing with one is an error. */
  private static List<String> possible(Collection<String> names) {
    return names.stream()
        .filter(name -> name.codePoints().allMatch(Character::isBmpCodePoint))
        .toList();
  }

  /** The level of the open transaction cannot be asked for, so this takes the strictest. */
  @Override
  public Transaction transaction(boolean used) throws SQLException {
    return driver.transaction(used) == Transaction.NONE ? Transaction.NONE : Transaction.SNAPSHOT;
  }

  private record Found(String type, String name, @Nullable String body) {}

  @Override
  public List<Listing> lookUp(String schema, Collection<String> names) throws SQLException {
    List<String> possible = possible(names);
    if (possible.isEmpty()) {
      return List.of();
    }
    List<String> values = new ArrayList<>(possible);
    for (int part = 0; part < 2; part++) {
      values.add(schema);
      values.addAll(possible);
    }
    List<Listing> listings = new ArrayList<>();
    for (Found found :
        sql.list(
            LOOK_UP.formatted(Sql.markers(possible.size())),
            row -> new Found(row.getString(1), row.getString(2), row.getString(3)),
            values.toArray())) {
      RelationName name = new RelationName(schema, found.name());
      listings.add(
          switch (found.type()) {
            case "SCHEMA" -> schemaListing(found.name());
            case "ROUTINE" ->
                listing(name, Listing.Kind.ROUTINE, visibility().routine(name, found.body()));
            case "VIEW" -> listing(name, Listing.Kind.VIEW, visibility().view(name));
            default -> new Listing(name, Listing.Kind.TABLE, Set.of());
          });
    }
    return listings;
  }

  private CatalogVisibility visibility() throws SQLException {
    return new CatalogVisibility(sql, session());
  }

  @Override
  public Optional<Hidden> hides(RelationName table) throws SQLException {
    return visibility().table(table);
  }

  @Override
  public Optional<Relation> describe(RelationName wanted) throws SQLException {
    RelationName name = wanted;
    Relation.Kind kind = Relation.Kind.TEMPORARY;
    boolean transactions = true;
    if (!isTemporary(wanted)) {
      record Stored(RelationName name, boolean view, boolean transactions) {}
      Optional<Stored> stored =
          sql.first(
              "SELECT TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE, ENGINE IN"
                  + " (SELECT e.ENGINE FROM information_schema.ENGINES e WHERE TRANSACTIONS = 'NO')"
                  + " FROM information_schema.TABLES WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?",
              row ->
                  new Stored(
                      relationName(row), row.getString(3).equals("VIEW"), !row.getBoolean(4)),
              wanted.schema(),
              wanted.name());
      if (stored.isEmpty()) {
        return Optional.empty();
      }
      name = stored.get().name();
      transactions = stored.get().transactions() || OWN_SCHEMAS.contains(name.schema());
      boolean view = stored.get().view() && !OWN_SCHEMAS.contains(name.schema());
      kind = view ? Relation.Kind.VIEW : Relation.Kind.TABLE;
    }
    String quoted = session().quote(name);
    KeyParts keys = new KeyParts(kind == Relation.Kind.VIEW ? List.of() : uniqueParts(quoted));
    Definition query = kind == Relation.Kind.VIEW ? visibility().view(name) : Definition.NONE;
    return Optional.of(
        new Relation(
            name,
            kind,
            query instanceof Hidden
                ? List.of()
                : sql.list("SHOW FULL COLUMNS FROM " + quoted, row -> column(row, keys)),
            keys.keys(),
            query,
            List.of(),
            List.of(),
            "",
            transactions ? Set.of() : Set.of(Relation.Trait.NO_TRANSACTIONS)));
  }

  private boolean isTemporary(RelationName name) throws SQLException {
    String statement = "SHOW CREATE TABLE " + session().quote(name);
    try {
      return !session().origin().temporaryTables().isEmpty()
          && sql.one(statement, row -> row.getString(2).startsWith("CREATE TEMPORARY"));
    } catch (SQLException e) {
      if (e.getErrorCode() == NO_SUCH_TABLE || "42000".equals(e.getSQLState())) {
        return false;
      }
      throw e;
    }
  }

  private List<KeyParts.Part> uniqueParts(String table) throws SQLException {
    return sql.list(
        "SHOW INDEX FROM " + table + " WHERE Non_unique = 0",
        row ->
            new KeyParts.Part(
                row.getString("Key_name"),
                Objects.requireNonNullElse(row.getString("Column_name"), ""),
                row.getString("Key_name").equals("PRIMARY"),
                row.getString("Sub_part") == null && row.getString("Column_name") != null));
  }

  private static Column column(ResultSet row, KeyParts keys) throws SQLException {
    String name = row.getString("Field");
    String extra = Objects.requireNonNullElse(row.getString("Extra"), "").toLowerCase(Locale.ROOT);
    String fallback = row.getString("Default");
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    Trait.NOT_NULL.addTo(traits, row.getString("Null").equals("NO"));
    Trait.INVISIBLE.addTo(traits, extra.contains("invisible"));
    Trait.IDENTITY.addTo(traits, extra.contains("auto_increment"));
    Trait.GENERATED.addTo(traits, extra.contains(" generated"));
    Trait.ON_UPDATE.addTo(traits, extra.contains("on update"));
    Trait.DEFAULT.addTo(traits, !"".equals(fallback) && storesValue(fallback));
    Trait.UNIQUE.addTo(traits, keys.cover(name));
    Trait.INDEXED.addTo(traits, "MUL".equals(row.getString("Key")));
    return new Column(name, type(row.getString("Type"), row.getString("Collation")), traits);
  }

  private record Size(int jdbcType, int width) {}

  private static Column.Type type(String declared, String collation) {
    Matcher parts = TYPE.matcher(declared);
    String name = parts.lookingAt() ? parts.group(1) : declared;
    int first = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
    int second = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
    int lob = name.endsWith("text") ? Types.VARCHAR : Types.VARBINARY;
    Size size =
        switch (name) {
          case "char" -> new Size(Types.CHAR, first);
          case "varchar" -> new Size(Types.VARCHAR, first);
          case "binary" -> new Size(Types.BINARY, first);
          case "varbinary" -> new Size(Types.VARBINARY, first);
          case "tinytext", "tinyblob" -> new Size(lob, 0xFF);
          case "text", "blob" -> new Size(lob, 0xFFFF);
          case "mediumtext", "mediumblob" -> new Size(lob, 0xFFFFFF);
          case "longtext", "longblob" -> new Size(lob, Column.UNLIMITED);
          case "tinyint" -> new Size(Types.TINYINT, 8);
          case "smallint" -> new Size(Types.SMALLINT, 16);
          case "mediumint" -> new Size(Types.INTEGER, 24);
          case "int" -> new Size(Types.INTEGER, 32);
          case "bigint" -> new Size(Types.BIGINT, 64);
          case "decimal" -> new Size(Types.NUMERIC, first);
          case "date" -> new Size(Types.DATE, Column.UNLIMITED);
          case "datetime" -> new Size(Types.TIMESTAMP, Column.UNLIMITED);
          // TIMESTAMP is among the rest: it is converted by the session's time zone.
          default -> new Size(Types.OTHER, Column.UNLIMITED);
        };
    boolean text = collation != null && collation.contains("_");
    String charset = text ? collation.substring(0, collation.indexOf('_')) : "";
    return new Column.Type(
        size.jdbcType(),
        name,
        declared,
        size.width(),
        size.jdbcType() == Types.TIMESTAMP ? first : second,
        charset,
        text ? characterSet(charset) : CharacterSet.UNICODE,
        text ? collation : "",
        text && !collation.endsWith("_bin"));
  }

  @Override
  public List<RelationName> tables() throws SQLException {
    return sql.list(
        "SELECT TABLE_SCHEMA, TABLE_NAME FROM information_schema.TABLES"
            + " WHERE TABLE_SCHEMA = DATABASE() AND TABLE_TYPE IN ('BASE TABLE', 'SYSTEM VERSIONED')"
            + " ORDER BY 2",
        Inspector::relationName);
  }

  @Override
  public List<ForeignKey> foreignKeys() throws SQLException {
    return sql.list(FOREIGN_KEYS, Inspector::foreignKey);
  }

  @Override
  public List<ForeignKey> foreignKeysFrom(RelationName table) throws SQLException {
    return sql.list(
        FOREIGN_KEYS + " AND TABLE_SCHEMA = ? AND TABLE_NAME = ?",
        Inspector::foreignKey,
        table.schema(),
        table.name());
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
  public boolean isSystemSchema(String schema) {
    return schema.equalsIgnoreCase("information_schema");
  }

  private static CharacterSet characterSet(String name) {
    return switch (name) {
      case "utf8mb4", "utf16", "utf16le", "utf32" -> CharacterSet.UNICODE;
      case "utf8", "utf8mb3", "ucs2" -> CharacterSet.BASIC_PLANE;
      case "latin1" -> CharacterSet.WINDOWS_LATIN_1;
      case "ascii" -> CharacterSet.ASCII;
      default -> CharacterSet.encodedAs(name);
    };
  }

  @Override
  public boolean hasRulesAndOperators() {
    return false;
  }

  @Override
  public boolean anyCodeSetsSearchPath() {
    return false; // Stored code cannot run USE.
  }
}
