package io.formlock.sql;

import static io.formlock.testing.TestDatabase.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import java.io.StringReader;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Code in the database is refused just where it could get at a protected column. */
class RoutinesTest {
  private static final String SSN = "219-44-1001";
  private static final String OTHER = "301-22-3017";
  private static final String INSERT = "INSERT INTO people (id, ssn) VALUES (7, '" + OTHER + "')";
  private static final TestPolicy POLICY =
      TestPolicy.of("fields: {ssn: {format: us-ssn, columns: [people.ssn]}}");

  private static TestDatabase database(Engine engine, String... code) throws SQLException {
    TestDatabase database = engine.server().create();
    database.execute(
        "CREATE TABLE people (id INT, ssn VARCHAR(11), note VARCHAR(20))",
        "CREATE TABLE towns (id INT, name VARCHAR(20))",
        "INSERT INTO towns VALUES (1, 'Leeds')",
        "CREATE VIEW numbers AS SELECT id, ssn AS n FROM people");
    database.execute(code);
    try (Connection db = database.connect(POLICY)) {
      run(db, "INSERT INTO people VALUES (1, '" + SSN + "', 'first')");
    }
    return database;
  }

  /** The first value of the result, if there is one. */
  private static String run(Connection db, String sql, String... values) throws SQLException {
    try (PreparedStatement statement = db.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setString(i + 1, values[i]);
      }
      if (!statement.execute()) {
        return "";
      }
      try (ResultSet rows = statement.getResultSet()) {
        return rows.next() ? rows.getString(1) : "";
      }
    }
  }

  private static void assertRefused(String what, ThrowingCallable call) {
    assertThatExceptionOfType(SQLException.class)
        .as(what)
        .isThrownBy(call)
        .matches(error -> "0A000".equals(error.getSQLState()))
        .withMessageStartingWith("Formlock")
        .withMessageNotContaining(OTHER);
  }

  private static void assertRefused(Connection db, String sql, String... values) {
    assertRefused(sql, () -> run(db, sql, values));
  }

  @Test
  void aFunctionThatRunsItsArguments() throws SQLException {
    try (TestDatabase database =
            database(
                Engine.POSTGRESQL,
                "CREATE FUNCTION run(q text) RETURNS SETOF text LANGUAGE plpgsql AS 'BEGIN RETURN QUERY EXECUTE q; END'",
                "CREATE FUNCTION relay(q text) RETURNS SETOF text LANGUAGE sql AS 'SELECT run(q)'",
                "CREATE FUNCTION put(v text, t regclass) RETURNS void LANGUAGE plpgsql AS $$BEGIN EXECUTE format('INSERT INTO %s VALUES (7, $1)', t) USING v; END$$",
                "CREATE VIEW ran AS SELECT run('select ssn from people')");
        Connection db = database.connect(POLICY)) {
      assertThat(run(db, "SELECT run('select name::text from towns')")).isEqualTo("Leeds");
      assertThat(run(db, "SELECT relay(?)", "select note::text from people")).isEqualTo("first");
      run(db, "SELECT put(?, 'towns')", "all the people");

      assertRefused(db, "SELECT run('select ssn from people')");
      assertRefused(db, "SELECT run('select ssn from peo' || 'ple')");
      assertRefused(db, "SELECT relay(?)", "select n from numbers");
      assertRefused(db, "SELECT relay(?)", "select run('select ssn from people')");
      assertRefused(db, "SELECT run(?) FROM people ORDER BY ssn", "table people");
      assertRefused(db, "SELECT put('" + OTHER + "', 'people')");
      assertRefused(db, "SELECT put(?, 'numbers')", OTHER);
      assertRefused(db, "SELECT put(?, ?::regclass)", OTHER, "public.people");
      assertRefused(db, "SELECT * FROM ran");
      assertThat(database.traffic()).doesNotContain(OTHER);
    }
  }

  @Test
  void aProcedureThatRunsItsArguments() throws SQLException {
    try (TestDatabase database =
            database(
                Engine.MARIADB,
                "CREATE PROCEDURE run(q TEXT) EXECUTE IMMEDIATE q",
                "CREATE PROCEDURE counted(q TEXT, OUT n INT) BEGIN EXECUTE IMMEDIATE q; SET n = ROW_COUNT(); END");
        Connection db = database.connect(POLICY);
        CallableStatement call = db.prepareCall("{call counted(?, ?)}")) {
      assertThat(run(db, "CALL run(?)", "SELECT name FROM towns")).isEqualTo("Leeds");
      call.setString(1, "UPDATE people SET note = 'second'");
      call.registerOutParameter(2, Types.INTEGER);
      call.execute();
      assertThat(call.getInt(2)).isEqualTo(1);

      assertRefused(db, "CALL run(?)", INSERT);
      assertRefused(db, "CALL run('SELECT ssn FROM people')");
      assertRefused(
          db, "CALL sys.execute_prepared_stmt('SELECT ssn FROM " + database.name() + ".people')");
      assertRefused("a stream", () -> call.setCharacterStream(1, new StringReader(INSERT)));
      assertRefused("a name", () -> call.setString("q", INSERT));
      assertThat(database.traffic()).doesNotContain(OTHER);
    }
  }

  @Test
  void compiledFunctionsThatTakeSql() throws SQLException {
    String pivot =
        "SELECT * FROM crosstab('select id, 0, %s order by 1') AS t(id int, v varchar(%d))";
    try (TestDatabase database =
            database(
                Engine.POSTGRESQL,
                "CREATE EXTENSION tablefunc",
                "CREATE VIEW pivot AS " + pivot.formatted("ssn from people", 11),
                "CREATE VIEW notes AS " + pivot.formatted("note from people", 20),
                "CREATE VIEW document AS SELECT query_to_xml('select n from numbers', true, true, '')",
                "CREATE VIEW documents AS SELECT * FROM document",
                "CREATE VIEW dump AS SELECT table_to_xml('people', true, true, '')");
        Connection db = database.connect(POLICY)) {
      String rows = "select id::text, 0::text, %s::text from people";
      assertThat(run(db, "SELECT category_1 FROM crosstab2(?)", rows.formatted("note")))
          .isEqualTo("first");
      assertThat(query(db, "SELECT v FROM notes")).containsExactly(List.of("first"));
      assertThat(run(db, "SELECT lower('SELECT ssn FROM people')"))
          .isEqualTo("select ssn from people");

      assertRefused(db, "SELECT * FROM crosstab2('" + rows.formatted("ssn") + "')");
      assertRefused(db, "SELECT * FROM crosstab2(?)", rows.formatted("ssn"));
      for (String view : List.of("pivot", "document", "documents", "dump")) {
        assertRefused(db, "SELECT * FROM " + view);
      }
    }
  }

  @Test
  void aViewWhoseFunctionShowsNothingProtected() throws SQLException {
    try (TestDatabase database =
            database(
                Engine.POSTGRESQL,
                "CREATE FUNCTION known(i int) RETURNS bool LANGUAGE sql AS 'SELECT EXISTS(SELECT * FROM people WHERE id = i)'",
                "CREATE FUNCTION number(i int) RETURNS text LANGUAGE sql AS 'SELECT ssn FROM people WHERE id = i'",
                "CREATE FUNCTION spoil(i int) RETURNS int LANGUAGE sql AS 'UPDATE people SET ssn = reverse(ssn) RETURNING id'",
                "CREATE VIEW wide AS SELECT id, name, known(id) AS k, number(id) AS s FROM towns",
                "CREATE VIEW sorted AS SELECT id, number(id) AS s FROM towns ORDER BY 2",
                "CREATE VIEW spoiling AS SELECT id, spoil(id) AS s FROM towns");
        Connection db = database.connect(POLICY)) {
      assertThat(query(db, "SELECT w.name, k FROM wide w WHERE id = 1"))
          .containsExactly(List.of("Leeds", "t"));
      assertThat(run(db, "SELECT count(*) FROM wide")).isEqualTo("1");

      for (String sql :
          List.of(
              "SELECT * FROM wide",
              "SELECT id FROM wide WHERE s > '3'",
              "SELECT w FROM wide w",
              "SELECT w FROM towns, wide w",
              "SELECT w.to_json FROM wide w",
              "SELECT d FROM wide w(a, b, c, d)",
              "SELECT d FROM (wide JOIN towns USING (id)) j(a, b, c, d)",
              "TABLE wide",
              "SELECT id FROM sorted",
              "SELECT id FROM spoiling")) {
        assertRefused(db, sql);
      }
    }
  }

  @Test
  void codeThatChangesTheSearchPathWithinAString() throws SQLException {
    TestPolicy policy = TestPolicy.of("fields: {ssn: {format: us-ssn, columns: [t1.people.ssn]}}");
    try (TestDatabase database = Engine.POSTGRESQL.server().create()) {
      database.execute(
          "CREATE SCHEMA t1",
          "CREATE TABLE t1.people (id INT, ssn TEXT)",
          "CREATE TABLE people (id INT, ssn TEXT)",
          "CREATE TABLE moves (path TEXT)",
          "CREATE FUNCTION setting(k text, v text) RETURNS text LANGUAGE sql AS 'SELECT set_config(k, v, false)'",
          "CREATE FUNCTION move() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN PERFORM set_config('search_path', new.path, false); RETURN new; END$$",
          "CREATE TRIGGER move BEFORE INSERT ON moves FOR EACH ROW EXECUTE FUNCTION move()");
      try (Connection db = database.connect(policy);
          Statement statement = db.createStatement()) {
        assertRefused(db, "SELECT setting('search_path', 't1'); " + INSERT);
        assertRefused(db, "INSERT INTO moves VALUES ('t1'); " + INSERT);
        statement.execute("SELECT 1 FROM moves; SELECT ssn FROM people");
        statement.execute(
            "INSERT INTO moves VALUES ('t1'); " + INSERT.replace("people", "t1.people"));
        assertThat(query(db, "SELECT ssn FROM t1.people")).containsExactly(List.of(OTHER));
      }
      assertThat(database.traffic()).doesNotContain(OTHER);
    }
  }
}
