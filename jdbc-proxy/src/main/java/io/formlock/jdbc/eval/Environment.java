package io.formlock.jdbc.eval;

import io.formlock.jdbc.collation.Collation;
import io.formlock.jdbc.collation.Collations;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Syntax;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The database whose answers are reproduced: its dialect, collations and session settings. */
public final class Environment {
  private final Connection connection;
  private final Syntax syntax;
  private final Dialect dialect;
  private final Collations collations;
  private final Meter meter;
  private final String column;
  private final Map<String, String> settings = new HashMap<>();
  private final Map<Type.Rules, SQLException> unusable = new HashMap<>();

  /**
   * Asks nothing yet.
   *
   * @param column the protected column that refusals name
   */
  public Environment(
      Connection connection, Session session, Collations collations, Meter meter, String column) {
    this.connection = connection;
    this.syntax = session.syntax();
    this.dialect = session.dialect();
    this.collations = collations;
    this.meter = meter;
    this.column = column;
  }

  public Product product() {
    return syntax.product();
  }

  public Dialect dialect() {
    return dialect;
  }

  public Syntax syntax() {
    return syntax;
  }

  Meter meter() {
    return meter;
  }

  boolean isPostgres() {
    return product() == Product.POSTGRESQL;
  }

  boolean isMysql() {
    return product() == Product.MYSQL;
  }

  boolean isH2() {
    return product() == Product.H2;
  }

  /**
   * Asks now for what may be needed, since a MySQL connection can do nothing else as it streams.
   */
  public void prepare(Collection<Type.Rules> texts, boolean needsSettings) throws SQLException {
    List<Type.Rules> all = new ArrayList<>(texts);
    all.add(new Type.Rules("", ""));
    for (Type.Rules rules : all) {
      try {
        collation(Type.text(TypeKind.VARCHAR, rules));
      } catch (SQLFeatureNotSupportedException refusal) {
        unusable.put(rules, refusal);
      }
    }
    if (needsSettings) {
      setting("div_precision_increment");
    }
  }

  Collation collation(Type type) throws SQLException {
    Type.Rules rules = Objects.requireNonNullElse(type.rules(), new Type.Rules("", ""));
    if (rules.equals(Type.Rules.UNKNOWN)) {
      throw unsupported("text whose collation is not that of one column");
    }
    SQLException refusal = unusable.get(rules);
    if (refusal != null) {
      throw refusal;
    }
    return collations.of(rules.type(), rules.collation());
  }

  /** A session setting by its name in lower case; empty if the database has none such. */
  String setting(String name) throws SQLException {
    if (settings.isEmpty()) {
      String sql =
          switch (product()) {
            case H2 -> "SELECT SETTING_NAME, SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS";
            case POSTGRESQL ->
                "SELECT 'server_encoding', pg_catalog.current_setting('server_encoding')"
                    + " UNION ALL SELECT 'timezone', pg_catalog.current_setting('timezone')"
                    + " UNION ALL SELECT 'today', CURRENT_DATE::text";
            case MYSQL ->
                "SELECT 'div_precision_increment', @@div_precision_increment"
                    + " UNION ALL SELECT 'group_concat_max_len', @@group_concat_max_len"
                    + " UNION ALL SELECT 'english', @@lc_time_names = 'en_US'";
          };
      try (Statement statement = connection.createStatement();
          ResultSet rows = statement.executeQuery(sql)) {
        while (rows.next()) {
          settings.put(rows.getString(1).toLowerCase(Locale.ROOT), rows.getString(2));
        }
      }
    }
    return settings.getOrDefault(name, "");
  }

  /** Whether the connection is MySQL Connector/J's, which prefers {@code java.time}. */
  public boolean isMysqlDriver() throws SQLException {
    return isMysql() && connection.getMetaData().getDriverName().startsWith("MySQL");
  }

  /**
   * The session's time zone on PostgreSQL or H2. One that is an offset is refused: POSIX reverses
   * its sign.
   */
  ZoneId zone() throws SQLException {
    String name = setting(isH2() ? "time zone" : "timezone");
    if (!ZoneId.getAvailableZoneIds().contains(name)) {
      throw unsupported("a time with a zone, in a session whose zone has no name");
    }
    return ZoneId.of(name);
  }

  /** Whether {@code GROUP BY 1} means the first column, as it does in only some modes of H2. */
  public boolean groupsByOrdinals() throws SQLException {
    return !isH2() || setting("mode").matches("PostgreSQL|MySQL|MariaDB");
  }

  /** The major version of the server. */
  int version() throws SQLException {
    return connection.getMetaData().getDatabaseMajorVersion();
  }

  /** Whether NULL comes first when ORDER BY does not say. */
  public boolean nullsFirst(boolean descending) throws SQLException {
    String rule = isH2() ? setting("default_null_ordering") : isPostgres() ? "HIGH" : "LOW";
    return switch (rule) {
      case "FIRST" -> true;
      case "LAST" -> false;
      case "HIGH" -> descending;
      default -> !descending;
    };
  }

  /** The refusal of something that the evaluator cannot do exactly as the database does. */
  public SQLException unsupported(String construct) {
    return unsupported(column, construct);
  }

  /** The same, before there is a connection to ask. */
  public static SQLException unsupported(String column, String construct) {
    return Errors.refused(
        column
            + " is encrypted, so the driver must compute part of this statement, and it cannot"
            + " give the database's answer for "
            + construct,
        "Select the values and do that in the application; docs/computed.md lists what works.");
  }

  /** An error that the database would raise too, without the value that it would quote. */
  public SQLException failure(String problem, String state) {
    String message = "Formlock: " + problem + ", in a statement computed on " + column;
    return state.startsWith("22")
        ? new SQLDataException(message, state)
        : new SQLException(message, state);
  }

  SQLException outOfRange() {
    return failure("a number is out of its type's range", "22003");
  }
}
