package io.formlock.cli;

import io.formlock.Formlock;
import io.formlock.jdbc.FormlockConnection;
import io.formlock.jdbc.ledger.LedgerTable;
import io.formlock.keys.Keyring;
import io.formlock.operations.Connections;
import io.formlock.operations.explain.Explanation;
import io.formlock.policy.Policy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The demo's application: plain JDBC with no encryption code, and a second look from behind. */
final class DemoShop implements AutoCloseable {
  private static final String POLICY =
      """
      version: 1
      keyring: formlock.keyring
      fields:
        name:  {format: text, columns: [demo_customers.name]}
        email: {format: email, columns: [demo_customers.email]}
        ssn:   {format: us-ssn, columns: [demo_customers.ssn, demo_cards.holder]}
        born:  {format: date, min: 1920-01-01, max: 2020-12-31, columns: [demo_customers.born]}
        card:  {format: card-number, keep: {first: 6, last: 4}, columns: [demo_cards.card]}
      """;

  private final Connection database;
  private final Formlock formlock;
  private final Connection application;
  private final List<String> created = new ArrayList<>();
  private boolean hadLedger = true;

  record Pair(String row, String column, String seen, String stored) {}

  record Exchange(String asked, String sent, String answer) {}

  record Tour(
      String database,
      List<Pair> values,
      Exchange lookup,
      Exchange join,
      Exchange refusal,
      String policy) {}

  private DemoShop(Connection database, Formlock formlock) throws SQLException {
    this.database = database;
    this.formlock = formlock;
    this.application = FormlockConnection.wrap(database, formlock, Map.of());
  }

  static DemoShop open(String url) throws SQLException {
    Formlock formlock = Formlock.of(Policy.parse(POLICY, "the demo's policy"), Keyring.generate());
    return new DemoShop(Connections.open(url, null, null), formlock);
  }

  Tour tour() throws SQLException {
    hadLedger = hasLedger();
    create(
        "demo_customers",
        "id INT PRIMARY KEY, name VARCHAR(60), email VARCHAR(80), ssn CHAR(11) UNIQUE, born DATE");
    create("demo_cards", "id INT PRIMARY KEY, holder CHAR(11), card VARCHAR(19)");
    insert(
        "demo_customers",
        1,
        "Ada Quill",
        "ada.quill@example.org",
        "219-44-1001",
        LocalDate.of(1984, 2, 29));
    insert(
        "demo_customers",
        2,
        "José Núñez",
        "jose@mail.example.net",
        "455-62-3003",
        LocalDate.of(2004, 7, 15));
    insert("demo_cards", 1, "219-44-1001", "4111 1111 1111 1111");
    insert("demo_cards", 2, "455-62-3003", "5555 5555 5555 4444");
    return new Tour(
        database.getMetaData().getDatabaseProductName(),
        sideBySide(),
        ask("SELECT name, email FROM demo_customers WHERE ssn = '455-62-3003'"),
        ask(
            "SELECT c.name, k.card FROM demo_customers c JOIN demo_cards k ON k.holder = c.ssn"
                + " WHERE c.email = 'ada.quill@example.org'"),
        refusal("INSERT INTO demo_customers (id, ssn) VALUES (3, '12345')"),
        POLICY);
  }

  /** Fails if the table exists, so that the demo never removes one that it did not make. */
  private void create(String table, String columns) throws SQLException {
    execute(application, "CREATE TABLE " + table + " (" + columns + ")");
    created.add(table);
  }

  private void insert(String table, Object... values) throws SQLException {
    String marks = String.join(", ", Collections.nCopies(values.length, "?"));
    try (PreparedStatement insert =
        application.prepareStatement("INSERT INTO " + table + " VALUES (" + marks + ")")) {
      for (int i = 0; i < values.length; i++) {
        insert.setObject(i + 1, values[i]);
      }
      insert.executeUpdate();
    }
  }

  private List<Pair> sideBySide() throws SQLException {
    List<String> columns = List.of("name", "email", "ssn", "born", "card");
    String sql =
        "SELECT %s FROM demo_customers c JOIN demo_cards k ON k.id = c.id ORDER BY c.id"
            .formatted(String.join(", ", columns));
    List<List<String>> seen = rows(application, sql);
    List<List<String>> stored = rows(database, sql);
    List<Pair> pairs = new ArrayList<>();
    for (int row = 0; row < seen.size(); row++) {
      for (int i = 0; i < columns.size(); i++) {
        pairs.add(
            new Pair(
                String.valueOf(row + 1),
                columns.get(i),
                seen.get(row).get(i),
                stored.get(row).get(i)));
      }
    }
    return pairs;
  }

  private Exchange ask(String sql) throws SQLException {
    List<String> lines =
        rows(application, sql).stream().map(row -> String.join(", ", row)).toList();
    String sent = Explanation.of(database, formlock, sql).sent().get(0).sql();
    return new Exchange(sql, sent, String.join("\n", lines));
  }

  private Exchange refusal(String sql) throws SQLException {
    try {
      execute(application, sql);
    } catch (SQLDataException e) {
      return new Exchange(sql, "(nothing)", "SQLState " + e.getSQLState() + ". " + e.getMessage());
    }
    throw new SQLException("the demo's bad value was accepted");
  }

  private boolean hasLedger() throws SQLException {
    String name =
        database.getMetaData().storesUpperCaseIdentifiers()
            ? LedgerTable.NAME.toUpperCase(Locale.ROOT)
            : LedgerTable.NAME;
    try (ResultSet tables =
        database.getMetaData().getTables(database.getCatalog(), database.getSchema(), name, null)) {
      return tables.next();
    }
  }

  private static List<List<String>> rows(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Leaves the database as it was found. */
  @Override
  public void close() throws SQLException {
    try (application) {
      for (String table : created) {
        execute(database, "DROP TABLE " + table);
      }
      if (!hasLedger()) {
        return;
      }
      for (String table : created) {
        execute(
            database,
            "DELETE FROM %s WHERE lower(table_name) = '%s'".formatted(LedgerTable.NAME, table));
      }
      if (!hadLedger && rows(database, "SELECT 1 FROM " + LedgerTable.NAME).isEmpty()) {
        execute(database, "DROP TABLE " + LedgerTable.NAME);
      }
    }
  }
}
