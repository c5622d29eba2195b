package io.formlock.jdbc.dialect;

import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.ForeignKey;
import io.formlock.jdbc.schema.Hidden;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.Naming;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Syntax;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.GregorianCalendar;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one database's catalog, afresh on each call. Its queries go by name, so that their cost
 * does not depend on how many other tables there are.
 */
public abstract class Inspector {
  private static final Pattern BARE_NAME = Pattern.compile("[\\p{L}\\p{N}_$\\x{80}-\\x{FFFF}]++");
  private static final Pattern QUOTED_NAME = Pattern.compile("([\"`])((?:(?!\\1).|\\1\\1)++)\\1");
  private static final Pattern HARMLESS_DEFAULT = Pattern.compile("(?i)(NULL|'')(::.*)?");

  /** Stands for the default zone, whatever that comes to be. */
  private static final TimeZone JVM_ZONE = new SimpleTimeZone(0, "the JVM's");

  protected final Sql sql;
  protected final Dialect dialect;
  protected final ClientDriver driver;
  private @Nullable Session session;
  private @Nullable TimeZone zone;

  protected Inspector(Connection connection, Dialect dialect, ClientDriver driver) {
    this.sql = new Sql(connection);
    this.dialect = dialect;
    this.driver = driver;
  }

  /** The inspector for a connection of the database's own driver. */
  public static Inspector of(Connection connection) throws SQLException {
    Dialect dialect = Dialects.named(connection.getMetaData().getDatabaseProductName());
    return dialect.inspector(connection, Dialects.clientDriver(connection, dialect));
  }

  public ClientDriver driver() {
    return driver;
  }

  /** Known before the session has been read, since reading it must follow them. */
  public TransactionRules transactions() {
    return dialect.transactions();
  }

  public Sql sql() {
    return sql;
  }

  /** The tables, views and routines of these names in every schema but the database's own. */
  public abstract List<RelationName> namesakes(Collection<String> names) throws SQLException;

  /** The connection's settings, as they were when last read. */
  public Session session() throws SQLException {
    Session known = session;
    return known != null ? known : rereadSession();
  }

  /** Asks the database for the connection's settings. */
  public Session rereadSession() throws SQLException {
    Session read = readSession();
    session = read;
    zone = null;
    return read;
  }

  protected abstract Session readSession() throws SQLException;

  /**
   * The zone in which the real driver turns a {@link java.sql.Timestamp} into a wall-clock time and
   * back, if a setting has made that another than the JVM's.
   */
  public @Nullable Calendar timestampZone() throws SQLException {
    if (zone == null) {
      zone =
          driver
              .timestampZone()
              .filter(own -> !own.hasSameRules(TimeZone.getDefault()))
              .orElse(JVM_ZONE);
    }
    return zone.equals(JVM_ZONE) ? null : new GregorianCalendar(zone);
  }

  /**
   * Where the connection stands, found without beginning a transaction or taking a snapshot.
   *
   * @param used whether a statement has run since the last commit or rollback, which decides where
   *     the database's driver cannot tell
   */
  public abstract Transaction transaction(boolean used) throws SQLException;

  /** What some names stand for in a schema, and which of them are schemas. */
  public abstract List<Listing> lookUp(String schema, Collection<String> names) throws SQLException;

  /** The table or view of that name, or the one for which it is a synonym. */
  public abstract Optional<Relation> describe(RelationName name) throws SQLException;

  /** The tables in every schema but the database's own. On MariaDB, in the current database. */
  public abstract List<RelationName> tables() throws SQLException;

  /** Whether {@link #lookUp} can find a rule or an operator. */
  public abstract boolean hasRulesAndOperators();

  /** Whether any trigger or routine in the database could change its caller's search path. */
  public abstract boolean anyCodeSetsSearchPath() throws SQLException;

  /** Whether a schema holds only the database's own catalog, where nothing is protected. */
  public abstract boolean isSystemSchema(String schema);

  /**
   * The schemas in which a table is sought, in order.
   *
   * @param qualifier the schema that the statement gives, if any
   */
  public abstract List<String> schemasOf(@Nullable String qualifier, String table)
      throws SQLException;

  /** Whether the database may be keeping some of a table's rows from this user. */
  public abstract boolean hidesRows(Relation table) throws SQLException;

  /**
   * Why the catalog may be keeping a table, or some of its columns and keys, from this user. Empty
   * if what it says is the whole truth, which may be that there is no such table.
   */
  public abstract Optional<Hidden> hides(RelationName table) throws SQLException;

  /** All the foreign keys, in every schema. Its cost grows with the number of tables. */
  public List<ForeignKey> foreignKeys() throws SQLException {
    List<ForeignKey> keys = new ArrayList<>();
    for (RelationName table : tables()) {
      keys.addAll(foreignKeysFrom(table));
    }
    return keys;
  }

  /** The foreign keys that a table itself declares, which no database has to search for. */
  public List<ForeignKey> foreignKeysFrom(RelationName table) throws SQLException {
    List<ForeignKey> keys = new ArrayList<>();
    try (ResultSet rows =
        sql.connection().getMetaData().getImportedKeys(null, table.schema(), table.name())) {
      while (rows.next()) {
        keys.add(foreignKey(rows));
      }
    }
    return keys;
  }

  protected static ForeignKey foreignKey(ResultSet row) throws SQLException {
    return new ForeignKey(
        row.getString("FK_NAME"),
        new RelationName(row.getString("FKTABLE_SCHEM"), row.getString("FKTABLE_NAME")),
        row.getString("FKCOLUMN_NAME"),
        new RelationName(row.getString("PKTABLE_SCHEM"), row.getString("PKTABLE_NAME")),
        row.getString("PKCOLUMN_NAME"));
  }

  /**
   * Everything in a definition that could be a name. Unlike the lexer this looks inside strings,
   * where a routine may keep SQL, and inside bodies in other languages.
   */
  protected Set<String> wordsOf(String definition) throws SQLException {
    Set<String> words = new HashSet<>();
    for (Matcher bare = BARE_NAME.matcher(definition); bare.find(); ) {
      words.add(bare.group());
      words.add(session().syntax().fold(bare.group()));
    }
    for (Matcher quoted = QUOTED_NAME.matcher(definition); quoted.find(); ) {
      words.add(quoted.group(2).replace(quoted.group(1).repeat(2), quoted.group(1)));
    }
    return words;
  }

  protected Listing listing(RelationName name, Listing.Kind kind, Definition definition)
      throws SQLException {
    Set<String> words =
        definition instanceof Definition.Text text ? wordsOf(text.code()) : Set.of();
    return new Listing(name, kind, words, definition);
  }

  /** Whether a default expression yields something that would have to be encrypted. */
  protected static boolean storesValue(@Nullable String expression) {
    return expression != null && !HARMLESS_DEFAULT.matcher(expression).matches();
  }

  protected static Listing schemaListing(String schema) {
    return new Listing(new RelationName("", schema), Listing.Kind.SCHEMA, Set.of());
  }

  protected static RelationName relationName(ResultSet row) throws SQLException {
    return new RelationName(row.getString(1), row.getString(2));
  }

  /** The isolation level's part in {@link #transaction}, for one that is open. */
  protected Transaction open() throws SQLException {
    return sql.connection().getTransactionIsolation() > Connection.TRANSACTION_READ_COMMITTED
        ? Transaction.SNAPSHOT
        : Transaction.OPEN;
  }

  protected static Naming naming(
      Syntax syntax, boolean tablesIgnoreCase, boolean columnsIgnoreCase) {
    return new Naming(new SyntaxFolding(syntax), tablesIgnoreCase, columnsIgnoreCase);
  }
}
