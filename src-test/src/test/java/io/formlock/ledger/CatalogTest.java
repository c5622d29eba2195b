package io.formlock.ledger;

import static io.formlock.ledger.Client.PEOPLE;
import static io.formlock.ledger.Client.SSN;
import static io.formlock.ledger.Client.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.formlock.jdbc.resolve.Planned;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Column.Trait;
import io.formlock.jdbc.schema.Definition;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.lex.Setting;
import io.formlock.testing.Engine;
import io.formlock.testing.TestDatabase;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogTest {
  @ParameterizedTest
  @EnumSource
  void describesTypesAndKeys(Engine engine) throws SQLException {
    String time = engine == Engine.H2 || engine == Engine.POSTGRESQL ? "TIMESTAMP" : "DATETIME";
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN)) {
      database.execute(
          "CREATE TABLE t (a INT, b BIGINT, c CHAR(11) UNIQUE, d VARCHAR(40) DEFAULT 'x',"
              + " e DECIMAL(9,2) DEFAULT NULL, f DATE, g "
              + time
              + "(3) NULL, h VARCHAR(5) DEFAULT '', PRIMARY KEY (b, a))");
      Relation table = client.relation("t");
      assertThat(table.columns())
          .extracting(c -> c.type().jdbcType(), c -> c.type().width(), c -> c.type().scale())
          .containsExactly(
              tuple(Types.INTEGER, 32, 0),
              tuple(Types.BIGINT, 64, 0),
              tuple(Types.CHAR, 11, 0),
              tuple(Types.VARCHAR, 40, 0),
              tuple(Types.NUMERIC, 9, 2),
              tuple(Types.DATE, Column.UNLIMITED, 0),
              tuple(Types.TIMESTAMP, Column.UNLIMITED, 3),
              tuple(Types.VARCHAR, 5, 0));
      assertThat(having(table, Trait.UNIQUE)).isEqualTo("[a, b, c]");
      assertThat(having(table, Trait.DEFAULT)).isEqualTo("[d]");
      assertThat(table.primaryKey().toString()).isEqualToIgnoringCase("[b, a]");
      assertThat(table.keys()).hasSize(2);
      assertThat(table.columns().get(3).type().loose())
          .isEqualTo(engine == Engine.MARIADB || engine == Engine.MYSQL_DRIVER);
    }
  }

  private static String having(Relation table, Trait trait) {
    return table.columns().stream()
        .filter(column -> column.is(trait))
        .map(column -> column.name().toLowerCase(Locale.ROOT))
        .toList()
        .toString();
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "MARIADB"})
  void knowsInvisibleAndGeneratedColumns(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN)) {
      database.execute(
          "CREATE TABLE t (a INT AUTO_INCREMENT PRIMARY KEY, b INT INVISIBLE, c INT AS (b + 1))");
      assertThat(having(client.relation("t"), Trait.IDENTITY)).isEqualTo("[a]");
      assertThat(having(client.relation("t"), Trait.INVISIBLE)).isEqualTo("[b]");
      assertThat(having(client.relation("t"), Trait.GENERATED)).isEqualTo("[c]");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL"})
  void seesThroughDomains(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN)) {
      database.execute(
          "CREATE DOMAIN code AS CHAR(11) DEFAULT 'x'",
          "CREATE DOMAIN tax_id AS code",
          "CREATE TABLE t (a tax_id)");
      Column column = client.relation("t").columns().get(0);
      assertThat(column.type().padded()).isTrue();
      assertThat(column.type().width()).isEqualTo(11);
      assertThat(column.traits()).contains(Trait.DOMAIN, Trait.DEFAULT);
    }
  }

  @ParameterizedTest
  @EnumSource
  void followsViewsThatAnotherConnectionMakesLater(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN)) {
      database.execute(PEOPLE, "CREATE TABLE leads (id INT)");
      assertThat(client.reaches("outer_view")).isFalse();
      database.execute(
          "CREATE VIEW inner_view AS SELECT ssn AS tax_id FROM people",
          "CREATE VIEW outer_view AS SELECT * FROM inner_view",
          "CREATE VIEW harmless AS SELECT * FROM leads");
      assertThat(client.reaches("outer_view")).isTrue();
      assertThat(client.reaches("harmless")).isFalse();
      assertThat(client.reaches("leads")).isFalse();
      assertThat(((Definition.Text) client.relation("outer_view").definition()).code())
          .containsIgnoringCase("inner_view");
    }
  }

  @ParameterizedTest
  @EnumSource
  void followsViewsAcrossSchemas(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN)) {
      String other = database.name() + "_other";
      database.execute(PEOPLE, "CREATE SCHEMA " + other);
      try {
        database.execute(
            "CREATE VIEW " + other + ".v AS SELECT ssn FROM " + home(client) + ".people");
        assertThat(client.reaches("v")).isFalse();
        assertThat(client.reaches(other + ".v")).isTrue();
        client.sql.run((engine == Engine.POSTGRESQL ? "SET search_path = " : "USE ") + other);
        client.catalog.ledger().events().sessionChanged();
        assertThat(client.reaches("v")).isTrue();
        assertThat(client.catalog.relation(words("people"))).isEmpty();
      } finally {
        if (engine == Engine.MARIADB || engine == Engine.MYSQL_DRIVER) {
          database.execute("DROP SCHEMA " + other);
        }
      }
    }
  }

  private static String home(Client client) throws SQLException {
    List<String> path = client.catalog.session().searchPath();
    return path.get(path.size() - 1);
  }

  @ParameterizedTest
  @EnumSource
  void aTemporaryTableHidesARealOneFromItsOwnConnectionOnly(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN);
        Client other = new Client(database, SSN)) {
      if (engine != Engine.H2) { // H2 does not let the two share a name
        database.execute("CREATE TABLE scratch (id INT)");
        assertThat(client.relation("scratch").kind()).isEqualTo(Relation.Kind.TABLE);
      }
      client.sql.run(
          "CREATE %s TEMPORARY TABLE scratch (a INT, b INT)"
              .formatted(engine == Engine.H2 ? "LOCAL" : ""));
      client.catalog.ledger().events().schemaChanged();
      assertThat(client.relation("scratch").kind()).isEqualTo(Relation.Kind.TEMPORARY);
      assertThat(client.relation("scratch").columns()).hasSize(2);
      assertThat(other.catalog.relation(words("scratch")).map(Relation::kind).orElse(null))
          .isEqualTo(engine == Engine.H2 ? null : Relation.Kind.TABLE);
    }
  }

  @Test
  void coversPartitionsChildrenMaterializedViewsAndRoutines() throws SQLException {
    String fields = "ssn: {format: us-ssn, columns: [people.ssn, pupils.ssn]}";
    try (TestDatabase database = Engine.POSTGRESQL.create();
        Client client = new Client(database, fields)) {
      database.execute(
          PEOPLE + " PARTITION BY RANGE (id)",
          "CREATE TABLE low PARTITION OF people FOR VALUES FROM (0) TO (9) PARTITION BY HASH (id)",
          "CREATE TABLE lowest PARTITION OF low FOR VALUES WITH (MODULUS 1, REMAINDER 0)",
          "CREATE MATERIALIZED VIEW copies AS SELECT ssn FROM lowest",
          "CREATE TABLE humans (ssn TEXT)",
          "CREATE TABLE pupils () INHERITS (humans)",
          "CREATE FUNCTION first_ssn() RETURNS text LANGUAGE sql AS 'SELECT ssn FROM Copies'",
          "CREATE FUNCTION atomic_ssn() RETURNS text RETURN (SELECT min(ssn) FROM low)",
          "CREATE FUNCTION one() RETURNS int LANGUAGE sql AS 'SELECT 1'");
      for (String name : List.of("lowest", "copies", "humans")) {
        assertThat(client.reaches(name)).as(name).isTrue();
      }
      assertThat(client.catalog.routineMayReach(words("first_ssn"))).isTrue();
      assertThat(client.catalog.routineMayReach(words("public.atomic_ssn"))).isTrue();
      assertThat(client.catalog.routineMayReach(words("one"))).isFalse();
      client.write("lowest");
      assertThat(database.query("SELECT table_name FROM formlock_ledger"))
          .containsExactly(List.of("people"));
      assertThatThrownBy(() -> client.read("humans")).hasMessageContaining("topmost table");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ";DATABASE_TO_LOWER=TRUE;MODE=PostgreSQL",
        ";DATABASE_TO_UPPER=FALSE",
        ";DATABASE_TO_LOWER=TRUE;CASE_INSENSITIVE_IDENTIFIERS=TRUE;MODE=MySQL",
        ";DATABASE_TO_UPPER=FALSE;CASE_INSENSITIVE_IDENTIFIERS=TRUE;MODE=MSSQLServer",
        ";MODE=Oracle"
      })
  void followsH2SynonymsInEveryMode(String settings) throws SQLException {
    try (TestDatabase database = Engine.H2.create(settings);
        Client client = new Client(database, SSN)) {
      database.execute(PEOPLE, "CREATE SYNONYM folk FOR people");
      assertThat(client.reaches("folk")).isTrue();
      client.write("folk", "INSERT INTO folk VALUES (1, '111-11-1111')");
      client.catalog.lookAgain();
      client.read("people");
      assertThat(client.catalog.session().syntax().has(Setting.BRACKET_NAMES))
          .isEqualTo(settings.contains("MSSQL"));
    }
  }

  @Test
  void readsH2SessionSettings() throws SQLException {
    try (TestDatabase database = Engine.H2.create(";NON_KEYWORDS=USER,VALUE");
        Client client = new Client(database, SSN)) {
      client.sql.run("CREATE SCHEMA a; CREATE SCHEMA \"b c\"; SET SCHEMA_SEARCH_PATH a, \"b c\"");
      client.catalog.ledger().events().sessionChanged();
      assertThat(client.catalog.session().searchPath()).containsExactly("PUBLIC", "A", "b c");
      assertThat(client.catalog.session().syntax().nonKeywords())
          .isEqualTo(Set.of("USER", "VALUE"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPlanGoesStaleOnlyWhenItsOwnAnswersChange(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        Client client = new Client(database, SSN)) {
      database.execute(PEOPLE);
      Planned<?> plan = client.plan("people");
      database.execute("CREATE TABLE unrelated (id INT)");
      client.catalog.lookAgain();
      assertThat(client.catalog.isCurrent(plan)).isTrue();
      database.execute("ALTER TABLE people ADD COLUMN city VARCHAR(9)");
      client.catalog.lookAgain();
      assertThat(client.catalog.isCurrent(plan)).isFalse();
    }
  }

  @Test
  void uncommittedDdlStaysWithItsConnection() throws SQLException {
    try (TestDatabase database = Engine.POSTGRESQL.create();
        Client client = new Client(database, SSN);
        Client other = new Client(database, SSN)) {
      client.begin();
      client.sql.run("CREATE TABLE draft (id INT)");
      client.catalog.ledger().events().schemaChanged();
      Planned<?> plan = client.plan("draft");
      assertThat(other.catalog.relation(words("draft"))).isEmpty();
      assertThat(other.catalog.isCurrent(plan)).isFalse();
      assertThat(client.catalog.isCurrent(plan)).isTrue();
      client.rollback();
      assertThat(client.catalog.isCurrent(plan)).isFalse();
    }
  }

  @Test
  void aViewNewerThanTheSnapshotIsNotTakenForNothing() throws SQLException {
    try (TestDatabase database = Engine.POSTGRESQL.create();
        Client client = new Client(database, SSN)) {
      database.execute(PEOPLE);
      client.sql.run("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1");
      database.execute("CREATE VIEW late AS SELECT * FROM people");
      assertThatThrownBy(() -> client.reaches("late"))
          .hasFieldOrPropertyWithValue("SQLState", "40001");
    }
  }
}
