package io.formlock.jdbc.eval;

import io.formlock.jdbc.collation.Collation;
import io.formlock.jdbc.collation.Collations;
import io.formlock.jdbc.dialect.Dialect;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.error.NotComputable;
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
  private final Evaluation evaluation;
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
    this.evaluation = Evaluation.of(dialect);
    this.collations = collations;
    this.meter = meter;
    this.column = column;
  }

  public Dialect dialect() {
    return dialect;
  }

  public Evaluation evaluation() {
    return evaluation;
  }

  NumberRules numbers() {
    return evaluation.numbers();
  }

  TypeRules types() {
    return evaluation.types();
  }

  boolean has(ExpressionQuirk quirk) {
    return evaluation.quirks().contains(quirk);
  }

  /** A decimal as it is shown, where that can be with fewer digits than it holds. */
  Expr shown(Expr number) {
    return has(ExpressionQuirk.FIXED_SCALE) && number.kind() == TypeKind.DECIMAL
        ? number.shown()
        : number;
  }

  /** The name of the connection's JDBC driver. */
  public String driverName() throws SQLException {
    return connection.getMetaData().getDriverName();
  }

  /** The connection's URL, which can hold its driver's options. */
  public String url() throws SQLException {
    return connection.getMetaData().getURL();
  }

  public Syntax syntax() {
    return syntax;
  }

  Meter meter() {
    return meter;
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
      loadSettings();
    }
  }

  public Collation collation(Type type) throws SQLException {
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
  public String setting(String name) throws SQLException {
    loadSettings();
    return settings.getOrDefault(name, "");
  }

  private void loadSettings() throws SQLException {
    if (settings.isEmpty()) {
      try (Statement statement = connection.createStatement();
          ResultSet rows = statement.executeQuery(evaluation.settingsQuery())) {
        while (rows.next()) {
          settings.put(rows.getString(1).toLowerCase(Locale.ROOT), rows.getString(2));
        }
      }
    }
  }

  /** The session's time zone. One that is an offset is refused: POSIX reverses its sign. */
  public ZoneId zone() throws SQLException {
    String name = evaluation.timeZone(this);
    if (!ZoneId.getAvailableZoneIds().contains(name)) {
      throw unsupported("a time with a zone, in a session whose zone has no name");
    }
    return ZoneId.of(name);
  }

  /** Whether {@code GROUP BY 1} means the first column. */
  public boolean groupsByOrdinals() throws SQLException {
    return evaluation.groupsByOrdinals(this);
  }

  /** The major version of the server. */
  public int version() throws SQLException {
    return connection.getMetaData().getDatabaseMajorVersion();
  }

  /** Whether NULL comes first when ORDER BY does not say. */
  public boolean nullsFirst(boolean descending) throws SQLException {
    return evaluation.nullsFirst(this, descending);
  }

  /** The refusal of something that the evaluator cannot do exactly as the database does. */
  public SQLException unsupported(String construct) {
    return unsupported(column, construct);
  }

  /** The same, before there is a connection to ask. */
  public static SQLException unsupported(String column, String construct) {
    return new NotComputable(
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
