package io.formlock.operations.backend.mariadb;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.dialect.Sql;
import io.formlock.jdbc.dialect.mariadb.MariaDbLanguage;
import io.formlock.jdbc.ledger.Undo;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.jdbc.sql.lex.Lexer;
import io.formlock.jdbc.sql.lex.Syntax;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * A trigger as the server stores it.
 *
 * @param event its timing and event, such as {@code AFTER INSERT}
 * @param mode the sql_mode under which it was created
 * @param collation that of its literals
 * @param header its text after CREATE, up to and including FOR EACH ROW
 */
public record Trigger(
    RelationName table,
    String name,
    String event,
    String mode,
    String collation,
    String header,
    String body) {
  /** Those that replacing a table's rows would fire, in the order in which they fire. */
  public static List<Trigger> of(Inspector inspector, RelationName table) throws SQLException {
    Session session = inspector.session();
    List<Trigger> triggers = new ArrayList<>();
    for (List<String> listed :
        inspector
            .sql()
            .list(
                "SELECT TRIGGER_NAME, CONCAT(ACTION_TIMING, ' ', EVENT_MANIPULATION)"
                    + " FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = ?"
                    + " AND EVENT_OBJECT_TABLE = ? AND EVENT_MANIPULATION <> 'UPDATE'"
                    + " ORDER BY 2, ACTION_ORDER",
                row -> List.of(row.getString(1), row.getString(2)),
                table.schema(),
                table.name())) {
      triggers.add(
          inspector
              .sql()
              .one(
                  "SHOW CREATE TRIGGER "
                      + session.quote(new RelationName(table.schema(), listed.get(0))),
                  row -> {
                    String mode = row.getString(2);
                    String text = row.getString(3);
                    List<Token> tokens =
                        Lexer.lex(
                            text,
                            MariaDbLanguage.withSqlMode(
                                Syntax.of(session.dialect().language()), mode));
                    int body = bodyStart(tokens);
                    return new Trigger(
                        table,
                        listed.get(0),
                        listed.get(1),
                        mode,
                        row.getString(5),
                        text.substring(tokens.get(0).end(), body),
                        text.substring(body));
                  }));
    }
    return triggers;
  }

  /** Where the text after FOR EACH ROW begins. */
  private static int bodyStart(List<Token> tokens) {
    int row = 1;
    while (!(tokens.get(row - 1).is("EACH") && tokens.get(row).is("ROW"))) {
      row++;
    }
    return tokens.get(row).end();
  }

  /** Runs a statement in the database and under the settings in which this trigger was created. */
  @SuppressWarnings("try")
  public void runAsCreated(Sql sql, String statement) throws SQLException {
    Connection connection = sql.connection();
    String database = connection.getCatalog();
    String set = "SET sql_mode = ?, collation_connection = ?";
    Object[] usual =
        sql.one(
            "SELECT @@sql_mode, @@collation_connection",
            row -> new Object[] {row.getString(1), row.getString(2)});
    try (Undo databaseBack =
            () -> connection.setCatalog(database == null ? table.schema() : database);
        Undo settingsBack = () -> sql.run(set, usual)) {
      connection.setCatalog(table.schema());
      sql.run(set, mode, collation);
      sql.run(statement);
    }
  }
}
