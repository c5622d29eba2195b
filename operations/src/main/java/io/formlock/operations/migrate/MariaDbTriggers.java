package io.formlock.operations.migrate;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.ledger.Undo;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Product;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps a table's triggers from firing for the migration. MariaDB cannot disable one, and dropping
 * it would lose it in a crash. So each is replaced, atomically, by itself inside a guard that only
 * the migration's session fails. A guard that a crash leaves behind changes nothing for anyone.
 */
final class MariaDbTriggers {
  private static final String GUARD = " IF @formlock_migrating IS NULL THEN\n";
  private static final String END_GUARD = "\n; END IF";

  /** A line of SHOW GRANTS that gives the TRIGGER privilege: its database pattern and its table. */
  private static final Pattern GRANT =
      Pattern.compile(
          "GRANT (?:ALL PRIVILEGES|(?:.*, )?TRIGGER(?:, .*)?) ON (?:\\*|[`\"](.*)[`\"])\\.(?:\\*|[`\"](.*)[`\"]) TO .*");

  private record Trigger(String name, String when) {}

  private final Sql sql;
  private final Session session;

  MariaDbTriggers(Inspector inspector) throws SQLException {
    this.sql = inspector.sql();
    this.session = inspector.session();
  }

  Optional<Obstacle> obstacle(RelationName table) throws SQLException {
    if (!mayManage(table)) {
      return Optional.of(
          new Obstacle(
              table.toString(),
              "may have triggers that this user can neither see nor switch off",
              "Grant the user the TRIGGER privilege on it."));
    }
    return Optional.empty();
  }

  /** Many versions hide triggers from a user without the privilege, and fire them all the same. */
  private boolean mayManage(RelationName table) throws SQLException {
    for (String line : sql.strings("SHOW GRANTS")) {
      Matcher grant = GRANT.matcher(line);
      if (grant.matches()
          && (grant.group(2) == null || grant.group(2).equals(table.name()))
          && (grant.group(1) == null
              || sql.any("SELECT 1 FROM DUAL WHERE ? LIKE ?", table.schema(), grant.group(1)))) {
        return true;
      }
    }
    return false;
  }

  void guard(RelationName table) throws SQLException {
    rewrite(table, body -> isGuarded(body) ? body : GUARD + body + END_GUARD);
  }

  void unguard(RelationName table) throws SQLException {
    rewrite(
        table,
        body ->
            isGuarded(body)
                ? body.substring(GUARD.length(), body.length() - END_GUARD.length())
                : body);
  }

  private static boolean isGuarded(String body) {
    return body.startsWith(GUARD) && body.endsWith(END_GUARD);
  }

  /** Makes this session's statements fail the guards. */
  Undo silence() throws SQLException {
    sql.run("SET @formlock_migrating = 1");
    return () -> sql.run("SET @formlock_migrating = NULL");
  }

  /** Those that replacing rows would fire, in the order in which they fire. */
  private List<Trigger> triggers(RelationName table) throws SQLException {
    return sql.list(
        "SELECT TRIGGER_NAME, CONCAT(ACTION_TIMING, EVENT_MANIPULATION)"
            + " FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = ?"
            + " AND EVENT_OBJECT_TABLE = ? AND EVENT_MANIPULATION <> 'UPDATE'"
            + " ORDER BY 2, ACTION_ORDER",
        row -> new Trigger(row.getString(1), row.getString(2)),
        table.schema(),
        table.name());
  }

  @SuppressWarnings("try")
  private void rewrite(RelationName table, UnaryOperator<String> edit) throws SQLException {
    List<Trigger> triggers = triggers(table);
    for (int i = 0; i < triggers.size(); i++) {
      Trigger trigger = triggers.get(i);
      String name = session.quote(new RelationName(table.schema(), trigger.name()));
      List<String> stored =
          sql.one(
              "SHOW CREATE TRIGGER " + name, row -> List.of(row.getString(2), row.getString(3)));
      String mode = stored.get(0);
      String text = stored.get(1);
      List<Token> tokens = Lexer.lex(text, Syntax.of(Product.MYSQL).withSqlMode(mode));
      int bodyStart = bodyStart(tokens);
      String body = edit.apply(text.substring(bodyStart));
      if (body.equals(text.substring(bodyStart))) {
        continue;
      }
      // A replaced trigger would move to the end of those that fire with it.
      boolean hasNext =
          i + 1 < triggers.size() && triggers.get(i + 1).when().equals(trigger.when());
      String order = hasNext ? " PRECEDES " + session.quote(triggers.get(i + 1).name()) : "";
      String header = text.substring(tokens.get(0).end(), bodyStart);
      Connection connection = sql.connection();
      String database = connection.getCatalog();
      String usualMode = sql.strings("SELECT @@sql_mode").get(0);
      try (Undo databaseBack =
              () -> connection.setCatalog(database == null ? table.schema() : database);
          Undo modeBack = () -> sql.run("SET sql_mode = ?", usualMode)) {
        connection.setCatalog(table.schema());
        sql.run("SET sql_mode = ?", mode);
        sql.run("CREATE OR REPLACE" + header + order + body);
      }
    }
  }

  /** Where the text after FOR EACH ROW begins. */
  private static int bodyStart(List<Token> tokens) {
    int row = 1;
    while (!(tokens.get(row - 1).is("EACH") && tokens.get(row).is("ROW"))) {
      row++;
    }
    return tokens.get(row).end();
  }
}
