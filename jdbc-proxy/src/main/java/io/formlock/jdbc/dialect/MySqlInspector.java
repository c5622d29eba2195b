package io.formlock.jdbc.dialect;

import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Column.Trait;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.ForeignKey;
import io.formlock.jdbc.schema.Hidden;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.Naming;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.jdbc.sql.lex.Syntax;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the catalog of MariaDB or MySQL. None of these queries takes a snapshot. */
final class MySqlInspector extends Inspector {
  // Temporary tables are not in the information schema, but MariaDB counts what makes and drops
  // them.
  /** MariaDB can be set to give MySQL's version, but only it runs a comment that starts with M. */
  private static final String SESSION =
      """
      SELECT DATABASE(), @@sql_mode, @@lower_case_table_names, CONCAT(VERSION() /*M! , ' MariaDB' */),
             CONNECTION_ID(),
             CONCAT_WS(' ', @@hostname, @@port, @@datadir, @@server_id, CURRENT_USER()
                       /*M! , CURRENT_ROLE() */ /*!80000 , CURRENT_ROLE() */),
             CONCAT('' /*M! , (SELECT IF(SUM(VARIABLE_NAME LIKE '%CREATE%' AND VARIABLE_VALUE > 0),
                                         SUM(VARIABLE_VALUE), '')
               FROM information_schema.SESSION_STATUS WHERE VARIABLE_NAME IN
                 ('COM_CREATE_TEMPORARY_TABLE', 'COM_DROP_TEMPORARY_TABLE', 'COM_DROP_TABLE')) */)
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
  private static final String MARIADB_CONNECTION = "org.mariadb.jdbc.Connection";
  private static final String MYSQL_CONNECTION = "com.mysql.cj.MysqlConnection";
  static final int NO_SUCH_TABLE = 1146;
  private static final int IN_TRANSACTION_FLAG = 1;

  private static final String MYSQL_STATEMENT = "com.mysql.cj.Query";

  /** NO_BACKSLASH_ESCAPES and, on MariaDB, ANSI_QUOTES, as each reply's status shows them. */
  private static final int SQL_MODE_FLAGS = 0x200 | 0x8000;

  private int modeFlags;

  MySqlInspector(Connection connection) {
    super(connection);
  }

  @Override
  public Product product() {
    return Product.MYSQL;
  }

  @Override
  List<String> connectionTypes() {
    return List.of(MARIADB_CONNECTION, MYSQL_CONNECTION);
  }

  @Override
  Session readSession() throws SQLException {
    return sql.one(SESSION, this::session);
  }

  /** Differs as temporary tables come and go; empty if there has been none. */
  private String temporaryTables(ResultSet row, Syntax syntax) throws SQLException {
    if (syntax.has(Setting.MARIADB)) {
      return Objects.toString(row.getString(7), ""); // NULL under EMPTY_STRING_IS_NULL
    }
    // MySQL has only the counts for all tables, and only SHOW gives them.
    List<String> counts =
        sql.list(
            "SHOW STATUS WHERE Variable_name IN ('Com_create_table', 'Com_drop_table')",
            count -> count.getString(2));
    return counts.isEmpty() || counts.get(0).equals("0") ? "" : counts.toString();
  }

  private Session session(ResultSet row) throws SQLException {
    String version = row.getString(4);
    Syntax syntax = Syntax.of(Product.MYSQL).withSqlMode(row.getString(2));
    Matcher numbers = VERSION.matcher(version);
    if (numbers.lookingAt()) {
      int number = 0;
      for (int part = 1; part <= 3; part++) {
        number = number * 100 + Integer.parseInt(numbers.group(part));
      }
      syntax = syntax.withServerVersion(number);
    }
    if (version.contains("MariaDB")) {
      syntax = syntax.with(Setting.MARIADB);
    }
    String database = row.getString(1);
    String temporaries = temporaryTables(row, syntax);
    return new Session(
        syntax,
        new Naming(syntax, row.getInt(3) != 0, true),
        database == null ? List.of() : List.of(database),
        "",
        row.getString(6)
            + " "
            + address()
            + (temporaries.isEmpty()
                ? ""
                : Session.TEMPORARY_TABLES_OF + row.getString(5) + " " + temporaries));
  }

  /** Clones of one machine give the same account of themselves, but are reached by other ways. */
  private Object address() throws SQLException {
    Connection connection = sql.connection();
    Optional<Object> host =
        DriverState.read(connection, MARIADB_CONNECTION, "getClient", "getHostAddress");
    return host.isPresent()
        ? host.get()
        : DriverState.read(
                connection, MYSQL_CONNECTION, "getSession", "getHostInfo", "getHostPortPair")
            .orElse("");
  }

  @Override
  DriverReport reportOf(Connection connection) throws SQLException {
    Object link = DriverState.read(connection, MARIADB_CONNECTION, "getContext").orElse(null);
    Optional<Object> database;
    if (link != null) {
      database = DriverState.get(link, "getDatabase");
      modeFlags = (Integer) DriverState.get(link, "getServerStatus").orElse(0) & SQL_MODE_FLAGS;
    } else {
      link = DriverState.read(connection, MYSQL_CONNECTION, "getSession").orElse(null);
      if (link == null) {
        return outOfReach(connection);
      }
      database = DriverState.read(connection, MYSQL_CONNECTION, "getDatabase");
      int flags = (Integer) DriverState.get(link, "getServerSession", "getStatusFlags").orElse(0);
      // This driver forgets the flags after a ping or a streamed result.
      modeFlags = flags == 0 ? modeFlags : flags & SQL_MODE_FLAGS;
    }
    long thread = (Long) DriverState.get(link, "getThreadId").orElse(0L);
    return new DriverReport(link, thread, List.of(database, modeFlags));
  }

  /**
   * Stored code cannot run USE. MariaDB's driver is told of one, and MySQL's sees only setCatalog.
   */
  @Override
  public boolean reportsSearchPath(boolean shared) throws SQLException {
    return !shared || DriverState.read(sql.connection(), MARIADB_CONNECTION).isPresent();
  }

  @Override
  public boolean balancesStatements() throws SQLException {
    return DriverState.read(sql.connection(), MYSQL_CONNECTION, "getProperties")
        .map(given -> ((Properties) given).getProperty("loadBalanceAutoCommitStatementThreshold"))
        .filter(threshold -> !threshold.equals("0"))
        .isPresent();
  }

  /** MySQL's driver runs a statement in the database that it was created in. */
  @Override
  public boolean isLeftBehind(Statement statement) throws SQLException {
    Connection connection = sql.connection();
    Optional<Object> database =
        DriverState.read(connection, statement, MYSQL_STATEMENT, "getCurrentDatabase");
    return super.isLeftBehind(statement)
        || (database.isPresent()
            && !database.equals(DriverState.read(connection, MYSQL_CONNECTION, "getDatabase")));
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

  @Override
  public Transaction transaction(boolean used) throws SQLException {
    boolean autoCommit = sql.connection().getAutoCommit();
    int flags = statusFlags().orElse(used && !autoCommit ? IN_TRANSACTION_FLAG : 0);
    // MySQL's driver forgets the flags after a ping or a streamed result, and MariaDB's assumes a
    // transaction after any error. The server's next reply puts them right.
    if (flags == 0 || (autoCommit && (flags & IN_TRANSACTION_FLAG) != 0)) {
      sql.run("DO 0");
      flags = statusFlags().orElse(flags);
    }
    // The level of the open transaction cannot be asked for, so take the strictest.
    return (flags & IN_TRANSACTION_FLAG) != 0 ? Transaction.SNAPSHOT : Transaction.NONE;
  }

  private Optional<Integer> statusFlags() throws SQLException {
    Connection connection = sql.connection();
    Optional<Object> flags =
        DriverState.read(connection, MARIADB_CONNECTION, "getContext", "getServerStatus");
    if (flags.isEmpty()) {
      flags =
          DriverState.read(
              connection, MYSQL_CONNECTION, "getSession", "getServerSession", "getStatusFlags");
    }
    return flags.map(Integer.class::cast);
  }

  @Override
  Optional<TimeZone> readZone() throws SQLException {
    Connection connection = sql.connection();
    Optional<Object> calendar =
        DriverState.read(connection, MARIADB_CONNECTION, "getContext", "getDefaultCalendar");
    if (calendar.isPresent()) {
      return Optional.of(((Calendar) calendar.get()).getTimeZone());
    }
    boolean preservesInstants =
        DriverState.read(connection, MYSQL_CONNECTION, "getProperties")
            .map(given -> ((Properties) given).getProperty("preserveInstants", "true"))
            .filter(setting -> setting.matches("(?i)true|yes"))
            .isPresent();
    return preservesInstants
        ? DriverState.read(
                connection,
                MYSQL_CONNECTION,
                "getSession",
                "getServerSession",
                "getSessionTimeZone")
            .map(TimeZone.class::cast)
        : Optional.empty();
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

  private MySqlVisibility visibility() throws SQLException {
    return new MySqlVisibility(sql, session());
  }

  @Override
  public Optional<Hidden> hides(RelationName table) throws SQLException {
    return visibility().table(table);
  }

  @Override
  public Optional<Relation> describe(RelationName wanted) throws SQLException {
    RelationName name = wanted;
    Relation.Kind kind = Relation.Kind.TEMPORARY;
    if (!isTemporary(wanted)) {
      record Stored(RelationName name, boolean view) {}
      Optional<Stored> stored =
          sql.first(
              "SELECT TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE FROM information_schema.TABLES"
                  + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?",
              row -> new Stored(relationName(row), row.getString(3).equals("VIEW")),
              wanted.schema(),
              wanted.name());
      if (stored.isEmpty()) {
        return Optional.empty();
      }
      name = stored.get().name();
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
            ""));
  }

  private boolean isTemporary(RelationName name) throws SQLException {
    String statement = "SHOW CREATE TABLE " + session().quote(name);
    try {
      return session().origin().contains(Session.TEMPORARY_TABLES_OF)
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
    return new Column.Type(
        size.jdbcType(),
        name,
        declared,
        size.width(),
        size.jdbcType() == Types.TIMESTAMP ? first : second,
        text ? collation.substring(0, collation.indexOf('_')) : "",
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
}
