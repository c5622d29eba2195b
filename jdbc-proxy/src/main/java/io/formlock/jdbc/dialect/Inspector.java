package io.formlock.jdbc.dialect;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.ForeignKey;
import io.formlock.jdbc.schema.Hidden;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Product;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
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
public abstract sealed class Inspector permits H2Inspector, MySqlInspector, PostgresInspector {
  private static final Pattern BARE_NAME = Pattern.compile("[\\p{L}\\p{N}_$\\x{80}-\\x{FFFF}]++");
  private static final Pattern QUOTED_NAME = Pattern.compile("([\"`])((?:(?!\\1).|\\1\\1)++)\\1");
  private static final Pattern HARMLESS_DEFAULT = Pattern.compile("(?i)(NULL|'')(::.*)?");

  /** Stands for the default zone, whatever that comes to be. */
  private static final TimeZone JVM_ZONE = new SimpleTimeZone(0, "the JVM's");

  final Sql sql;
  private @Nullable Session session;
  private @Nullable TimeZone zone;

  Inspector(Connection connection) {
    this.sql = new Sql(connection);
  }

  /** The inspector for a connection of the database's own driver. */
  public static Inspector of(Connection connection) throws SQLException {
    String product = connection.getMetaData().getDatabaseProductName();
    return switch (product) {
      case "H2" -> new H2Inspector(connection);
      case "PostgreSQL" -> new PostgresInspector(connection);
      case "MariaDB", "MySQL" -> new MySqlInspector(connection);
      default ->
          throw Errors.refused(
              product + " is not a database whose SQL the driver knows",
              "Use H2, PostgreSQL, MariaDB or MySQL, or encrypt the values with the SDK.");
    };
  }

  public Sql sql() {
    return sql;
  }

  public abstract Product product();

  /** What the driver knows now, found without a round trip. */
  public DriverReport report() throws SQLException {
    return reportOf(sql.connection());
  }

  abstract DriverReport reportOf(Connection connection) throws SQLException;

  static DriverReport outOfReach(Connection connection) {
    return new DriverReport(connection, 0, List.of());
  }

  /** Whether a wrapper stands before the driver, which may send statements of its own. */
  public boolean isWrapped() throws SQLException {
    for (String type : connectionTypes()) {
      if (DriverState.isDirect(sql.connection(), type)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether the search path cannot change without the {@link #report}'s changing.
   *
   * @param shared whether others may send statements on the connection
   */
  public abstract boolean reportsSearchPath(boolean shared) throws SQLException;

  /** Whether the driver may go to another server after any statement in auto-commit mode. */
  public boolean balancesStatements() throws SQLException {
    return false;
  }

  /** Whether a statement would run on a server or in a database that the connection has left. */
  public boolean isLeftBehind(Statement statement) throws SQLException {
    DriverReport own = reportOf(statement.getConnection());
    return !own.settings().isEmpty() && !own.isOnSameLink(report());
  }

  /** The tables, views and routines of these names in every schema but the database's own. */
  public abstract List<RelationName> namesakes(Collection<String> names) throws SQLException;

  /** The names of the types that the database's drivers give their connections. */
  abstract List<String> connectionTypes();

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

  abstract Session readSession() throws SQLException;

  /**
   * The zone in which the real driver turns a {@link java.sql.Timestamp} into a wall-clock time and
   * back, if a setting has made that another than the JVM's.
   */
  public @Nullable Calendar timestampZone() throws SQLException {
    if (zone == null) {
      zone = readZone().filter(own -> !own.hasSameRules(TimeZone.getDefault())).orElse(JVM_ZONE);
    }
    return zone.equals(JVM_ZONE) ? null : new GregorianCalendar(zone);
  }

  /** Empty if the driver follows the JVM's zone. */
  Optional<TimeZone> readZone() throws SQLException {
    return Optional.empty();
  }

  /**
   * Where the connection stands, found without beginning a transaction or taking a snapshot.
   *
   * @param used whether a statement has run since the last commit or rollback, which decides where
   *     the database's driver cannot tell
   */
  public abstract Transaction transaction(boolean used) throws SQLException;

  /** As {@link #transaction}, but a snapshot may be given as merely open, to save a query. */
  public Transaction transactionStage(boolean used) throws SQLException {
    return transaction(used);
  }

  /** What some names stand for in a schema, and which of them are schemas. */
  public abstract List<Listing> lookUp(String schema, Collection<String> names) throws SQLException;

  /** The table or view of that name, or the one for which it is a synonym. */
  public abstract Optional<Relation> describe(RelationName name) throws SQLException;

  /** The tables in every schema but the database's own. On MariaDB, in the current database. */
  public abstract List<RelationName> tables() throws SQLException;

  /** Whether the database may be keeping some of a table's rows from this user. */
  public boolean hidesRows(Relation table) throws SQLException {
    return false;
  }

  /**
   * Why the catalog may be keeping a table, or some of its columns and keys, from this user. Empty
   * if what it says is the whole truth, which may be that there is no such table.
   */
  public Optional<Hidden> hides(RelationName table) throws SQLException {
    return Optional.empty();
  }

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

  static ForeignKey foreignKey(ResultSet row) throws SQLException {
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
  Set<String> wordsOf(String definition) throws SQLException {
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

  Listing listing(RelationName name, Listing.Kind kind, Definition definition) throws SQLException {
    Set<String> words =
        definition instanceof Definition.Text text ? wordsOf(text.code()) : Set.of();
    return new Listing(name, kind, words, definition);
  }

  /** Whether a default expression yields something that would have to be encrypted. */
  static boolean storesValue(@Nullable String expression) {
    return expression != null && !HARMLESS_DEFAULT.matcher(expression).matches();
  }

  static Listing schemaListing(String schema) {
    return new Listing(new RelationName("", schema), Listing.Kind.SCHEMA, Set.of());
  }

  static RelationName relationName(ResultSet row) throws SQLException {
    return new RelationName(row.getString(1), row.getString(2));
  }

  /** The isolation level's part in {@link #transaction}, for one that is open. */
  Transaction open() throws SQLException {
    return sql.connection().getTransactionIsolation() > Connection.TRANSACTION_READ_COMMITTED
        ? Transaction.SNAPSHOT
        : Transaction.OPEN;
  }
}
