package io.formlock.compute;

import static io.formlock.testing.TestDatabase.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A page is the plain database's, under a memory limit that is a tenth of the table or less. */
@ParameterizedClass
@EnumSource(Engine.class)
class PagesTest {
  private static final int ROWS = 5000;
  private static final TestPolicy POLICY =
      TestPolicy.of("fields: {name: {format: text, columns: [users.name, users.city]}}");

  /** A line may begin with the databases that have its syntax. */
  private static final String PAGES =
      """
      SELECT DISTINCT u.id, u.name, u.bio FROM users u ORDER BY u.name, u.id FETCH FIRST 3 ROWS ONLY
      SELECT DISTINCT * FROM users ORDER BY name DESC, id LIMIT 3 OFFSET 20
      SELECT DISTINCT name, bio FROM users ORDER BY 1 LIMIT 5 OFFSET 2000
      SELECT DISTINCT city FROM users ORDER BY city LIMIT 300
      SELECT DISTINCT upper(name) AS n, bio FROM users ORDER BY n FETCH FIRST 4 ROWS WITH TIES
      SELECT id, bio FROM users ORDER BY name, id LIMIT 5 OFFSET 3000
      SELECT id, bio FROM users ORDER BY name, id OFFSET 4990 ROWS
      SELECT id, bio FROM users ORDER BY name LIMIT 5 OFFSET 6000
      SELECT city, repeat(city, 200) FROM users ORDER BY city LIMIT 9 OFFSET 2495
      SELECT name, bio FROM users ORDER BY name OFFSET 3000 ROWS FETCH FIRST 3 ROWS WITH TIES
      pg h2: SELECT DISTINCT ON (name) name, id, bio FROM users ORDER BY name, id DESC LIMIT 3 OFFSET 2
      pg h2: SELECT DISTINCT ON (city) city, name, bio FROM users ORDER BY city, name
      SELECT name, count(*), max(bio) FROM users GROUP BY name ORDER BY name LIMIT 3
      SELECT tail AS r, count(*) FROM (SELECT substring(name, 3) AS tail FROM users) t GROUP BY tail ORDER BY r DESC LIMIT 3 OFFSET 4
      SELECT substring(name, 2), min(city), max(bio) FROM users GROUP BY substring(name, 2) ORDER BY substring(name, 2) LIMIT 3
      SELECT id, name, min(city) FROM users GROUP BY id, name ORDER BY name, min(city) DESC, id LIMIT 3
      SELECT name, bio FROM users UNION ALL SELECT login, bio FROM leads ORDER BY 1, 2 LIMIT 5
      SELECT name, bio FROM users UNION SELECT login, bio FROM leads ORDER BY name, bio LIMIT 5
      SELECT login, bio FROM leads UNION SELECT city, '' FROM users UNION SELECT name, bio FROM users ORDER BY 1 DESC, 2 LIMIT 5
      (SELECT name FROM users ORDER BY name LIMIT 2) UNION ALL (SELECT login FROM leads) ORDER BY 1 LIMIT 6
      SELECT * FROM (SELECT id, name, bio FROM users UNION ALL SELECT -id, login, bio FROM leads) t ORDER BY name, id LIMIT 3 OFFSET 2500
      SELECT u.id, l.bio FROM users u JOIN leads l ON l.id = u.id ORDER BY u.name, u.id LIMIT 3
      SELECT u.id, u.bio FROM users u JOIN picks p ON p.name = u.name ORDER BY u.name, u.id LIMIT 3
      SELECT p.name, u.id, u.bio FROM picks p JOIN users u ON p.name = u.name ORDER BY u.name, u.id LIMIT 3
      SELECT p.name, u.id, u.bio FROM picks p LEFT JOIN users u ON p.name = u.name ORDER BY p.name, u.id LIMIT 9
      pg: SELECT p.name, u.id, u.bio FROM picks p FULL JOIN users u ON p.name = u.name ORDER BY p.name, u.id LIMIT 9
      SELECT DISTINCT * FROM everyone ORDER BY name, id LIMIT 3
      pg h2: SELECT * FROM (SELECT id, name, bio FROM users ORDER BY name, id) t LIMIT 3
      SELECT (SELECT DISTINCT name FROM users ORDER BY name DESC LIMIT 1) FROM picks
      """;

  private static final String TOO_LARGE =
      """
      SELECT id, bio FROM users ORDER BY name
      SELECT DISTINCT name, bio FROM users ORDER BY name
      SELECT count(*) FROM (SELECT max(repeat(name, id)) FROM users WHERE id < 1000 GROUP BY MOD(id, 500)) t
      SELECT count(*) FROM picks p WHERE p.name IN (SELECT repeat(name, 50) FROM users WHERE name <> p.name)
      SELECT count(r) FROM (SELECT rank() OVER (ORDER BY repeat(name, 5000)) AS r FROM users WHERE id < 100) t
      SELECT count(r) FROM (SELECT max(repeat(name, 5000)) OVER (PARTITION BY id) AS r FROM users WHERE id < 100) t
      SELECT length(concat(repeat(name, 30000), lpad(name, 300000, 'x'), repeat(name, 30001))) FROM users WHERE id = 1
      pg h2: SELECT count(r) FROM (SELECT string_agg(name, ',') OVER (ORDER BY id) AS r FROM users WHERE id < 1000) t
      """;

  private static TestDatabase plain;
  private static TestDatabase stored;

  private final Engine engine;

  PagesTest(Engine engine) {
    this.engine = engine;
  }

  @BeforeParameterizedClassInvocation
  static void fill(Engine engine) throws SQLException {
    plain = engine.create();
    stored = engine.create();
    try (Connection direct = plain.connect();
        Connection through = connect()) {
      fill(direct, engine);
      fill(through, engine);
    }
  }

  /** Each name is there twice, with the same biography. */
  private static void fill(Connection connection, Engine engine) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE users (id INT PRIMARY KEY, name VARCHAR(40), city VARCHAR(40), bio %s)"
              .formatted(engine == Engine.POSTGRESQL ? "TEXT" : "VARCHAR(9000)"));
      statement.execute("CREATE TABLE picks (name VARCHAR(40))");
      statement.execute("INSERT INTO picks VALUES ('user1007'), ('nobody'), ('user3000'), (NULL)");
      statement.execute("CREATE VIEW everyone AS SELECT id, name, bio FROM users");
      connection.setAutoCommit(false);
      try (PreparedStatement insert =
          connection.prepareStatement("INSERT INTO users VALUES (?, ?, ?, ?)")) {
        for (int id = 0; id < ROWS; id++) {
          int number = 1000 + id * 7919 % (ROWS / 2);
          insert.setInt(1, id);
          insert.setString(2, "user" + number);
          insert.setString(3, "town" + number % 10);
          insert.setString(4, number + " bio".repeat(number % 500 == 0 ? 2200 : 200));
          insert.addBatch();
        }
        insert.executeBatch();
      }
      connection.setAutoCommit(true);
      statement.execute(
          "CREATE TABLE leads AS SELECT id, concat('user', id + 990) AS login, bio FROM users");
    }
  }

  @AfterParameterizedClassInvocation
  static void drop() throws SQLException {
    plain.close();
    stored.close();
  }

  private static Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("formlock.policy", POLICY.path().toString());
    settings.setProperty("formlock.computed.maxMemory", "1m");
    return DriverManager.getConnection(stored.url().replace("jdbc:", "jdbc:formlock:"), settings);
  }

  private List<String> statements(String lines) {
    return lines
        .lines()
        .map(line -> line.split(": ", 2))
        .filter(parts -> parts.length == 1 || parts[0].contains(Pair.name(engine)))
        .map(parts -> parts[parts.length - 1])
        .toList();
  }

  @Test
  void holdsOnlyThePage() throws SQLException {
    SoftAssertions softly = new SoftAssertions();
    try (Connection through = connect()) {
      for (String sql : statements(PAGES)) {
        List<List<String>> expected = plain.query(sql);
        softly
            .assertThatCode(
                () ->
                    assertThat(query(through, sql))
                        .withRepresentation(rows -> rows.toString().replace(" bio", ""))
                        .isEqualTo(expected))
            .as(sql)
            .doesNotThrowAnyException();
      }
    }
    softly.assertAll();
  }

  @Test
  void takesMaxRowsForAPage() throws SQLException {
    try (Connection through = connect();
        Statement statement = through.createStatement()) {
      statement.setMaxRows(2);
      for (String sql :
          List.of(
              "SELECT DISTINCT name, bio FROM users ORDER BY name",
              "SELECT name, bio FROM users UNION SELECT name, bio FROM users ORDER BY name")) {
        List<String> names = new ArrayList<>();
        for (ResultSet rows = statement.executeQuery(sql); rows.next(); ) {
          names.add(rows.getString(1));
        }
        assertThat(names).as(sql).containsExactly("user1000", "user1001");
      }
    }
  }

  @Test
  void countsWhatItMakes() throws SQLException {
    try (Connection through = connect()) {
      for (String sql : statements(TOO_LARGE)) {
        assertThatThrownBy(() -> query(through, sql), sql)
            .as(sql)
            .hasMessageContaining("formlock.computed.maxMemory");
      }
    }
  }

  @Test
  void describesColumnsAsThePlainDatabaseDoesWhateverTheRowsWidths() throws SQLException {
    try (Connection direct = plain.connect();
        Connection through = connect()) {
      // What one read shows of its rows decides how the next is sent: many twice, wide, then few.
      for (int longest : List.of(900, 900, 9000, 9000, 0, 900)) {
        String sql =
            "SELECT u.id, u.name, u.bio FROM users u, picks p, picks q WHERE u.id < 2200 AND length(u.bio) < %d ORDER BY u.name, u.id LIMIT 1"
                .formatted(longest);
        assertThat(query(through, sql)).isEqualTo(query(direct, sql));
        assertThat(describe(through, sql)).isEqualTo(describe(direct, sql));
      }
    }
  }

  private static List<Object> describe(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      var columns = statement.executeQuery(sql).getMetaData();
      return List.of(
          columns.getColumnCount(),
          columns.isNullable(1),
          columns.getColumnLabel(3),
          columns.getTableName(3),
          columns.getPrecision(3));
    }
  }
}
