package io.formlock.ledger;

import static io.formlock.testing.TestDatabase.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import io.formlock.testing.TestUser;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the catalog hides from a user is refused, and the grant in the message mends it. */
public class PrivilegesTest {
  private static final String SSN = "219-44-1001";
  private static final String DML = "SELECT, INSERT, UPDATE, DELETE, EXECUTE ON *";
  private static final TestPolicy POLICY =
      TestPolicy.of(
          """
          fields:
            ssn: {format: us-ssn, columns: [people.ssn]}
            name: {format: text, columns: [people.name, pets.owner]}
          """);

  static List<Server> mysqlFamily() {
    return List.of(Engine.MARIADB.server(), Engine.MYSQL_DRIVER.server(), Server.MYSQL);
  }

  private static TestDatabase people(Server server, String... more) throws SQLException {
    TestDatabase database = server.create();
    database.execute(
        "CREATE TABLE people (id INT PRIMARY KEY, ssn VARCHAR(11), name VARCHAR(40), city VARCHAR(40))",
        "CREATE TABLE pets (id INT PRIMARY KEY, owner VARCHAR(40))",
        "CREATE TABLE notes (id INT PRIMARY KEY, body VARCHAR(40))");
    try (Connection owner = database.connect(POLICY)) {
      run(owner, "INSERT INTO people VALUES (1, '" + SSN + "', 'Ada Quill', 'Oslo')");
    }
    database.execute(more);
    return database;
  }

  private static void run(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static void assertRefused(Connection connection, String sql, String... inMessage) {
    assertThatExceptionOfType(SQLException.class)
        .as(sql)
        .isThrownBy(() -> run(connection, sql))
        .withMessageContainingAll(inMessage)
        .extracting(SQLException::getSQLState)
        .isEqualTo("0A000");
  }

  private static String one(Connection connection, String sql) throws SQLException {
    return query(connection, sql).get(0).get(0);
  }

  private static String showRoutines(Server server) {
    return server.isMySql() ? "SHOW_ROUTINE ON *.*" : "SELECT ON mysql.proc";
  }

  @ParameterizedTest
  @MethodSource("mysqlFamily")
  void aRoutineWithAHiddenBodyIsRefusedUntilItCanBeRead(Server server) throws SQLException {
    try (TestDatabase database =
            people(
                server,
                "CREATE PROCEDURE add_person(n INT, s TEXT) NO SQL INSERT INTO people (id, ssn) VALUES (n, s)",
                "CREATE PROCEDURE by_way_of(n INT, s TEXT) CALL add_person(n, s)",
                "CREATE PROCEDURE add_note(n INT) INSERT INTO notes (id) VALUES (n)",
                "CREATE FUNCTION city(n INT) RETURNS INT DETERMINISTIC RETURN n + 1");
        TestUser user = new TestUser(database).grant(DML)) {
      try (Connection db = user.connect(POLICY)) {
        database.traffic();
        assertThatExceptionOfType(SQLException.class)
            .isThrownBy(
                () -> {
                  CallableStatement call = db.prepareCall("{call add_person(?, ?)}");
                  call.setInt(1, 2);
                  call.setString(2, SSN);
                  call.execute();
                })
            .withMessageContaining("GRANT " + showRoutines(server));
        assertRefused(db, "CALL by_way_of(2, '" + SSN + "')", "by_way_of", "GRANT");
        assertRefused(db, "CALL add_note", "add_note", "GRANT");
        assertRefused(db, "SET @a = city(1)", "GRANT");
        assertThat(database.traffic()).doesNotContain(SSN);
        assertThat(one(db, "SELECT city FROM people WHERE ssn = '" + SSN + "'")).isEqualTo("Oslo");
      }
      user.grant(showRoutines(server));
      try (Connection db = user.connect(POLICY)) {
        run(db, "CALL add_note(7)");
        assertThat(one(db, "SELECT city(id) FROM notes")).isEqualTo("8");
        assertRefused(db, "CALL by_way_of(2, '" + SSN + "')", "may touch an encrypted column");
      }
      assertThat(database.query("SELECT id FROM people")).hasSize(1);
    }
  }

  @ParameterizedTest
  @MethodSource("mysqlFamily")
  void codeThatUsesWhatTheUserCannotSeeIsRefused(Server server) throws SQLException {
    try (TestDatabase database =
            people(
                server,
                "CREATE VIEW inner_view AS SELECT id, ssn AS code FROM people",
                "CREATE VIEW outer_view AS SELECT n.id, code FROM notes n RIGHT JOIN inner_view v ON n.id = v.id",
                "CREATE FUNCTION code_of(n INT) RETURNS TEXT READS SQL DATA RETURN (SELECT code FROM notes a, inner_view v WHERE v.id = n)",
                "CREATE VIEW called AS SELECT code_of(1) AS code",
                "CREATE VIEW harmless AS SELECT trim(LEADING 'x' FROM body) AS body FROM notes",
                "CREATE PROCEDURE add_code(s TEXT) INSERT INTO inner_view VALUES (2, s)",
                "CREATE PROCEDURE tally() BEGIN DECLARE n INT; CREATE TEMPORARY TABLE work (a INT);"
                    + " WITH c (a) AS (SELECT id FROM notes) SELECT count(*) INTO n FROM c, work;"
                    + " INSERT INTO notes VALUES (n, 'xy') ON DUPLICATE KEY UPDATE body = 'z';"
                    + " INSERT INTO notes SELECT x, '' FROM (SELECT 0 AS x LIMIT 0) none ON DUPLICATE KEY UPDATE id = 0, body = ''; END");
        TestUser user =
            new TestUser(database)
                .grant(
                    "SELECT ON notes",
                    "SELECT, SHOW VIEW ON outer_view",
                    "SELECT, SHOW VIEW ON called",
                    "SELECT, SHOW VIEW ON harmless",
                    "EXECUTE ON PROCEDURE add_code",
                    "EXECUTE ON PROCEDURE tally")) {
      try (Connection db = user.connect(POLICY)) {
        assertRefused(db, "SELECT code FROM outer_view", "GRANT REFERENCES", "inner_view");
        assertRefused(db, "SELECT code FROM called", "code_of", "GRANT");
      }
      user.grant(showRoutines(server), "EXECUTE ON FUNCTION code_of");
      try (Connection db = user.connect(POLICY)) {
        assertRefused(db, "CALL add_code('" + SSN + "')", "GRANT REFERENCES", "inner_view");
        assertRefused(db, "SELECT code FROM called", "GRANT REFERENCES", "inner_view");
        run(db, "CALL tally()");
        assertThat(one(db, "SELECT body FROM harmless")).isEqualTo("y");
      }
      user.grant("REFERENCES, SELECT, SHOW VIEW ON inner_view", "REFERENCES ON people");
      try (Connection db = user.connect(POLICY)) {
        assertRefused(db, "SELECT code FROM outer_view", "GRANT SELECT", "formlock_ledger");
      }
      user.grant("SELECT ON formlock_ledger");
      try (Connection db = user.connect(POLICY)) {
        assertThat(one(db, "SELECT code FROM outer_view")).isEqualTo(SSN);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("mysqlFamily")
  void hiddenColumnsAndKeysAreNotTakenForAbsent(Server server) throws SQLException {
    try (TestDatabase database = people(server, "CREATE INDEX by_name ON people (name)");
        TestUser user =
            new TestUser(database)
                .grant("SELECT (id, name), UPDATE (name) ON people", "SELECT ON formlock_ledger")) {
      String rename = "UPDATE people SET name = 'Bo Lind' WHERE id = 1";
      try (Connection db = user.connect(POLICY)) {
        assertRefused(db, rename, "people.ssn", "GRANT REFERENCES", "`people`");
        assertThat(one(db, "SELECT name FROM people")).isEqualTo("Ada Quill");
      }
      user.grant("REFERENCES ON people");
      try (Connection db = user.connect(POLICY)) {
        assertRefused(db, rename, "foreign key", "GRANT REFERENCES", "`pets`");
      }
      user.grant("REFERENCES ON pets");
      try (Connection db = user.connect(POLICY)) {
        run(db, rename);
        assertThat(one(db, "SELECT name FROM people")).isEqualTo("Bo Lind");
      }
    }
  }

  @Test
  void viewsAndRoutinesInAnotherDatabaseAreFollowed() throws SQLException {
    try (TestDatabase database = people(Engine.MARIADB.server());
        TestDatabase other = Engine.MARIADB.create();
        TestUser user = new TestUser(database).grant(DML)) {
      String here = database.name();
      String there = other.name();
      other.execute(
          "CREATE VIEW codes AS SELECT id, ssn AS code FROM " + here + ".people",
          "CREATE PROCEDURE put(s TEXT) INSERT INTO " + here + ".people (id, ssn) VALUES (2, s)",
          "CREATE PROCEDURE both_ways(s TEXT) BEGIN DELETE FROM "
              + here
              + ".people WHERE id = 2; CALL put(s); END");
      user.grant(DML.replace("*", there + ".*"));
      try (Connection db = user.connect(POLICY);
          Connection owner = database.connect(POLICY)) {
        assertRefused(db, "SELECT code FROM " + there + ".codes", "SHOW VIEW");
        assertRefused(db, "CALL " + there + ".put('" + SSN + "')", "GRANT");
        assertRefused(owner, "CALL " + there + ".both_ways('" + SSN + "')", "may touch");
        assertThat(one(owner, "SELECT code FROM " + there + ".codes")).isEqualTo(SSN);
      }
    }
  }

  @Test
  void postgresqlRoutinesAreJudgedInEveryForm() throws SQLException {
    try (TestDatabase database =
            people(
                Engine.POSTGRESQL.server(),
                "CREATE EXTENSION pgcrypto",
                "CREATE SCHEMA other",
                "CREATE VIEW other.codes AS SELECT id, ssn AS code FROM people",
                "CREATE FUNCTION atomic() RETURNS text BEGIN ATOMIC SELECT ssn FROM people; END",
                "CREATE FUNCTION twice(n int) RETURNS int RETURN n * 2",
                "CREATE FUNCTION elsewhere() RETURNS text LANGUAGE sql SET search_path = other AS 'SELECT code FROM codes'",
                "CREATE FUNCTION step(text, int) RETURNS text LANGUAGE sql AS 'SELECT ssn FROM people'",
                "CREATE AGGREGATE gather(int) (SFUNC = step, STYPE = text)",
                "CREATE AGGREGATE total(int) (SFUNC = int4pl, STYPE = int)",
                "CREATE FUNCTION compiled(int) RETURNS bytea LANGUAGE c AS '$libdir/pgcrypto', 'pg_random_bytes'",
                "CREATE FUNCTION pure(text, text) RETURNS bytea IMMUTABLE LANGUAGE c AS '$libdir/pgcrypto', 'pg_digest'",
                "CREATE VIEW called AS SELECT atomic() AS code");
        TestUser user =
            new TestUser(database)
                .grant("SELECT ON ALL TABLES IN SCHEMA public, other", "USAGE ON SCHEMA other");
        Connection db = user.connect(POLICY)) {
      for (String call : List.of("atomic()", "elsewhere()", "gather(1)", "code FROM called")) {
        assertRefused(db, "SELECT " + call, "may touch an encrypted column");
      }
      assertRefused(db, "SELECT compiled(1)", "compiled code", "IMMUTABLE");
      assertThat(one(db, "SELECT code FROM other.codes")).isEqualTo(SSN);
      assertThat(
              query(
                  db,
                  "SELECT twice(2), total(3), length(gen_random_bytes(4)), length(pure('a', 'md5'))"))
          .containsExactly(List.of("4", "3", "4", "16"));
    }
  }

  /** For H2 to call. */
  public static String firstSsn(Connection connection) throws SQLException {
    return one(connection, "SELECT ssn FROM people");
  }

  @Test
  void h2AliasesThatCanReachTablesAreRefused() throws SQLException {
    try (TestDatabase database =
            people(
                Engine.H2.server(),
                "CREATE ALIAS compiled FOR '" + getClass().getName() + ".firstSsn'",
                "CREATE ALIAS pure FOR 'java.lang.Integer.toHexString'",
                "CREATE ALIAS twice AS 'int f(int n) { return 2 * n; }'",
                "CREATE ALIAS reads AS 'ResultSet f(Connection c) throws SQLException {"
                    + " return c.createStatement().executeQuery(\"SELECT ssn FROM people\"); }'");
        TestUser user = new TestUser(database).grant("SELECT ON SCHEMA PUBLIC");
        Connection db = user.connect(POLICY);
        Connection admin = database.connect(POLICY)) {
      assertRefused(admin, "SELECT compiled()", "Connection");
      assertRefused(admin, "SELECT * FROM reads()", "may touch an encrypted column");
      assertRefused(db, "SELECT * FROM reads()", "administrator");
      assertThat(one(admin, "SELECT twice(2)")).isEqualTo("4");
      assertThat(one(db, "SELECT pure(255)")).isEqualTo("ff");
      assertThat(one(db, "SELECT ssn FROM people")).isEqualTo(SSN);
    }
  }

  @Test
  void rulesAndOperatorsThatLeadToAProtectedTableAreRefused() throws SQLException {
    try (TestDatabase database =
            people(
                Engine.POSTGRESQL.server(),
                "CREATE TABLE signup (id INT, code TEXT)",
                "CREATE RULE enter AS ON INSERT TO signup DO INSTEAD INSERT INTO people (id, ssn) VALUES (new.id, new.code)",
                "CREATE VIEW form AS SELECT * FROM signup",
                "CREATE RULE keep AS ON DELETE TO signup DO ALSO INSERT INTO notes VALUES (old.id)",
                "CREATE FUNCTION has(INT, TEXT) RETURNS BOOL LANGUAGE sql AS 'SELECT ssn = $2 FROM people WHERE id = $1'",
                "CREATE OPERATOR === (leftarg = INT, rightarg = TEXT, function = has)",
                "CREATE OPERATOR =!= (leftarg = INT, rightarg = INT, function = int4ne)",
                "CREATE VIEW marked AS SELECT id === body AS found FROM notes",
                "CREATE FUNCTION check_one(TEXT) RETURNS BOOL LANGUAGE sql AS 'SELECT 1 === $1'");
        Connection db = database.connect(POLICY)) {
      database.traffic();
      assertRefused(db, "INSERT INTO signup VALUES (2, '" + SSN + "')", "rule", "signup");
      assertRefused(db, "INSERT INTO form VALUES (2, '" + SSN + "')", "rule", "signup");
      assertRefused(db, "INSERT INTO signup SELECT 2, '" + SSN + "' FROM people", "rule");
      assertRefused(db, "SELECT id FROM notes WHERE id === '" + SSN + "'", "operator", "===");
      assertRefused(db, "SELECT id FROM people WHERE id === '" + SSN + "'", "operator", "===");
      assertRefused(db, "SELECT 1 === '" + SSN + "'", "operator", "===");
      assertRefused(db, "SELECT * FROM marked", "operator", "===");
      assertRefused(db, "SELECT check_one('" + SSN + "')", "check_one");
      assertThat(database.traffic()).doesNotContain(SSN);
      run(db, "DELETE FROM signup");
      assertThat(one(db, "SELECT count(*) FROM signup WHERE id =!= 1")).isEqualTo("0");
      assertThat(database.query("SELECT id FROM people")).hasSize(1);
    }
  }
}
