package io.formlock.ledger;

import static io.formlock.ledger.Beneath.lending;
import static io.formlock.ledger.Beneath.run;
import static io.formlock.testing.TestDatabase.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.zaxxer.hikari.HikariDataSource;
import io.formlock.testing.Engine;
import io.formlock.testing.Server;
import io.formlock.testing.TestDatabase;
import io.formlock.testing.TestPolicy;
import io.formlock.testing.TestUser;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** However a session is changed, the next statement is encrypted for the table that it reaches. */
class UnwatchedSessionTest {
  private static final String SSN = "219-44-1001";
  private static final String INSERT = "INSERT INTO people VALUES (?, ?)";

  /** The start of a query on the wire, which is not PostgreSQL's report of one. */
  private static final Pattern QUERY =
      Pattern.compile("[\\x00-\\x03](SELECT (?!\\d+\\x00)|WITH |SHOW |DO )");

  static List<Server> servers() {
    List<Server> servers = new ArrayList<>(postgresql());
    servers.addAll(
        List.of(Engine.H2.server(), Engine.MARIADB.server(), Engine.MYSQL_DRIVER.server()));
    return servers;
  }

  static List<Server> postgresql() {
    return List.of(Engine.POSTGRESQL.server(), Server.POSTGRESQL_18);
  }

  /** Three schemas with one table each: a plain one, and two under keys of their own. */
  private static final class Tenants implements AutoCloseable {
    final TestDatabase database;
    final boolean databases;
    final List<String> names;
    final TestPolicy policy;
    int rows;

    Tenants(Server server) throws SQLException {
      database = server.create();
      databases = server.engine() == Engine.MARIADB || server.engine() == Engine.MYSQL_DRIVER;
      names = List.of(database.name() + "_p", database.name() + "_a", database.name() + "_b");
      for (String name : names) {
        database.execute(
            "CREATE SCHEMA " + name, "CREATE TABLE " + name + ".people (id INT, ssn VARCHAR(11))");
      }
      policy =
          TestPolicy.of(
              "fields: {a: {format: us-ssn, columns: [%s.people.ssn]}, b: {format: us-ssn, columns: [%s.people.ssn]}}"
                  .formatted(names.get(1), names.get(2)));
      // An enrolment ends every lease, which would hide the faults.
      try (Connection db = database.connect(policy)) {
        for (String name : names) {
          run(db, "INSERT INTO " + name + ".people VALUES (0, '" + SSN + "')");
        }
      }
    }

    String use(String name) {
      return switch (database.engine()) {
        case H2 -> "SET SCHEMA " + name;
        case POSTGRESQL -> "SET search_path = " + name;
        case MARIADB, MYSQL_DRIVER -> "USE " + name;
      };
    }

    void choose(Connection connection, String name) throws SQLException {
      if (databases) {
        connection.setCatalog(name);
      } else {
        connection.setSchema(database.engine() == Engine.H2 ? name.toUpperCase(Locale.ROOT) : name);
      }
    }

    /** The plain tenant comes before and after each of the others. */
    List<String> turns() {
      return List.of(0, 1, 2, 0, 2, 1, 0).stream().map(names::get).toList();
    }

    void writeAndRead(Connection db, String name) throws SQLException {
      try (PreparedStatement insert = db.prepareStatement(INSERT)) {
        write(insert);
      }
      assertThat(query(db, "SELECT DISTINCT ssn FROM people")).containsExactly(List.of(SSN));
      assertStoredIn(db, name);
    }

    void write(PreparedStatement insert) throws SQLException {
      insert.setInt(1, ++rows);
      insert.setString(2, SSN);
      insert.executeUpdate();
    }

    void assertStoredIn(Connection db, String name) throws SQLException {
      if (!db.getAutoCommit()) {
        db.commit();
      }
      assertThat(database.query("SELECT count(DISTINCT ssn), max(id) FROM " + name + ".people"))
          .containsExactly(List.of("1", String.valueOf(rows)));
    }

    @Override
    public void close() throws SQLException {
      try (database) {
        for (String name : databases ? names : List.<String>of()) {
          database.execute("DROP SCHEMA " + name);
        }
      }
    }
  }

  private static HikariDataSource poolOfOne(String url) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(1);
    return pool;
  }

  @ParameterizedTest
  @MethodSource("postgresql")
  void aTriggerMayChangeTheSchemaWithinABatch(Server server) throws SQLException {
    try (Tenants tenants = new Tenants(server);
        Connection db = tenants.database.connect(tenants.policy);
        Statement batch = db.createStatement()) {
      tenants.database.execute(
          "CREATE TABLE picks (name TEXT)",
          "CREATE FUNCTION pick() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN PERFORM set_config('search_path', new.name, false); RETURN new; END$$",
          "CREATE TRIGGER pick AFTER INSERT ON picks FOR EACH ROW EXECUTE FUNCTION pick()");
      tenants.choose(db, tenants.names.get(0));
      for (String name : tenants.turns()) {
        batch.addBatch("INSERT INTO public.picks VALUES ('" + name + "')");
        batch.addBatch("INSERT INTO people VALUES (%s, '%s')".formatted(++tenants.rows, SSN));
        assertThat(batch.executeBatch()).containsExactly(1, 1);
        tenants.assertStoredIn(db, name);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("servers")
  void eachLoanMayBeToAnotherTenant(Server server) throws SQLException {
    try (Tenants tenants = new Tenants(server);
        HikariDataSource pool = poolOfOne(tenants.database.url())) {
      AtomicReference<Connection> loan = new AtomicReference<>();
      DataSource secure = lending(tenants.policy, loan::get);
      for (boolean inSql : List.of(false, true)) {
        for (String name : tenants.turns()) {
          loan.set(pool.getConnection());
          if (inSql) {
            run(loan.get(), tenants.use(name));
          } else {
            tenants.choose(loan.get(), name);
          }
          try (Connection db = secure.getConnection()) {
            db.setAutoCommit(inSql);
            tenants.writeAndRead(db, name);
          }
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("servers")
  void whoeverLentTheConnectionMayChangeItBetweenStatements(Server server) throws SQLException {
    try (Tenants tenants = new Tenants(server);
        Connection real = tenants.database.connect();
        Connection db = lending(tenants.policy, () -> real).getConnection()) {
      run(real, tenants.use(tenants.names.get(0)));
      PreparedStatement kept = db.prepareStatement(INSERT);
      for (String name : tenants.turns()) {
        run(real, tenants.use(name));
        tenants.write(kept);
        tenants.assertStoredIn(db, name);
        tenants.writeAndRead(db, name);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("servers")
  void aWrapperMayChooseTheSchemaAsItIsGivenAStatement(Server server) throws SQLException {
    try (Tenants tenants = new Tenants(server);
        Connection real = tenants.database.connect()) {
      AtomicReference<String> pending = new AtomicReference<>();
      Connection wrapper =
          Beneath.wrapper(
              Connection.class,
              method -> {
                if (method.endsWith("Statement") && pending.get() != null) {
                  run(real, tenants.use(pending.getAndSet(null)));
                }
                return real;
              });
      Connection db = lending(tenants.policy, () -> wrapper).getConnection();
      for (boolean autoCommit : List.of(true, false)) {
        db.setAutoCommit(autoCommit);
        for (String name : tenants.turns()) {
          pending.set(name);
          tenants.writeAndRead(db, name);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("postgresql")
  void routinesAndTriggersMayChangeTheSearchPath(Server server) throws SQLException {
    try (Tenants tenants = new Tenants(server);
        Connection db = tenants.database.connect(tenants.policy)) {
      tenants.database.execute(
          "CREATE FUNCTION go(s text) RETURNS text LANGUAGE sql AS $$ SELECT set_config('search_path', s, false) $$",
          "CREATE PROCEDURE enter(s text) LANGUAGE plpgsql AS $$ BEGIN EXECUTE 'SET search' || '_path = ' || s; END $$",
          "CREATE TABLE moves (s text)",
          "CREATE TABLE late_moves (s text)",
          "CREATE FUNCTION moved() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM public.go(NEW.s); RETURN NEW; END $$",
          "CREATE TRIGGER t AFTER INSERT ON moves FOR EACH ROW EXECUTE FUNCTION moved()",
          "CREATE CONSTRAINT TRIGGER t AFTER INSERT ON late_moves INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION moved()");
      for (String change :
          List.of(
              "SELECT public.go('%s')",
              "CALL public.enter('%s')",
              "INSERT INTO public.moves VALUES ('%s')",
              "SELECT set_config('search_path', '%s', false)",
              "DO $$ BEGIN PERFORM public.go('%s'); END $$")) {
        for (String name : tenants.turns()) {
          run(db, change.formatted(name));
          tenants.writeAndRead(db, name);
        }
      }
      String go = "('" + tenants.names.get(1) + "')";
      String insert = "INSERT INTO people VALUES (" + ++tenants.rows + ", '" + SSN + "')";
      assertThatExceptionOfType(SQLException.class)
          .isThrownBy(() -> run(db, "SELECT public.go" + go + "; " + insert))
          .withMessageContaining("separate statements");
      try (Statement batch = db.createStatement()) {
        batch.addBatch("INSERT INTO public.moves SELECT 'x' WHERE public.go" + go + " IS NULL");
        batch.addBatch(insert);
        batch.executeBatch();
      }
      tenants.assertStoredIn(db, tenants.names.get(1));

      db.setAutoCommit(false);
      run(db, "INSERT INTO public.moves VALUES ('" + tenants.names.get(0) + "')");
      assertThat(query(db, "SELECT DISTINCT ssn FROM people")).containsExactly(List.of(SSN));
      db.rollback();
      tenants.writeAndRead(db, tenants.names.get(1));
      run(db, "INSERT INTO public.late_moves VALUES ('" + tenants.names.get(2) + "')");
      assertThat(query(db, "SELECT DISTINCT ssn FROM people")).containsExactly(List.of(SSN));
      db.commit();
      tenants.writeAndRead(db, tenants.names.get(2));
    }
  }

  @ParameterizedTest
  @MethodSource("postgresql")
  void rolesResetsAndTemporaryViewsAreNoticed(Server server) throws SQLException {
    try (Tenants tenants = new Tenants(server);
        TestUser user = new TestUser(tenants.database);
        Connection real = tenants.database.connect()) {
      String a = tenants.names.get(1);
      String role = user.name();
      tenants.database.execute(
          "CREATE SCHEMA AUTHORIZATION " + role + " CREATE TABLE people (id INT, ssn VARCHAR(11))",
          "CREATE VIEW public.people AS TABLE " + a + ".people");
      Connection db = lending(tenants.policy, () -> real).getConnection();
      for (String reset : List.of("RESET ROLE", "DISCARD ALL")) {
        run(real, "SET ROLE " + role);
        tenants.writeAndRead(db, role);
        run(real, reset);
        tenants.writeAndRead(db, a);
      }
      for (String view : List.of("one", "two")) {
        run(real, "CREATE TEMPORARY VIEW " + view + " AS SELECT DISTINCT ssn FROM people");
        assertThat(query(db, "SELECT * FROM " + view)).containsExactly(List.of(SSN));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL_DRIVER"})
  void theMeaningOfQuotesIsFollowed(Engine engine) throws SQLException {
    TestPolicy policy = TestPolicy.of("fields: {ssn: {format: us-ssn, columns: [quoting.ssn]}}");
    try (TestDatabase database = engine.create();
        Connection real = database.connect();
        Connection db = lending(policy, () -> real).getConnection()) {
      run(db, "CREATE TABLE quoting (ssn VARCHAR(11))");
      run(db, "INSERT INTO quoting VALUES ('" + SSN + "')");
      boolean postgresql = engine == Engine.POSTGRESQL;
      String sql =
          postgresql ? "SELECT '\\' -- ', ssn\n FROM quoting" : "SELECT \"ssn\" FROM quoting";
      assertThat(query(db, sql).get(0)).hasSize(1).doesNotContain(SSN);
      run(
          real,
          postgresql ? "SET standard_conforming_strings = off" : "SET sql_mode = ANSI_QUOTES");
      assertThat(query(db, sql).get(0)).contains(SSN);
    }
  }

  @ParameterizedTest
  @EnumSource(names = "MYSQL_DRIVER")
  void aStatementThatStaysInItsOldDatabaseIsRefused(Engine engine) throws SQLException {
    try (Tenants tenants = new Tenants(engine.server());
        Connection db = tenants.database.connect(tenants.policy)) {
      db.setCatalog(tenants.names.get(1));
      Statement old = db.createStatement();
      db.setCatalog(tenants.names.get(0));
      assertThatExceptionOfType(SQLException.class)
          .isThrownBy(() -> old.execute("INSERT INTO people VALUES (1, '" + SSN + "')"))
          .withMessageContaining("Create the statement after");
      tenants.writeAndRead(db, tenants.names.get(0));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "MYSQL_DRIVER"})
  void aLoanCostsOneQueryAndAStatementNone(Engine engine) throws SQLException {
    try (TestDatabase database = engine.create();
        HikariDataSource pool = poolOfOne(database.tappedUrl())) {
      String table = "only_" + database.name();
      DataSource secure =
          lending(
              TestPolicy.of("fields: {ssn: {format: us-ssn, columns: [" + table + ".ssn]}}"),
              pool::getConnection);
      database.execute("CREATE TABLE " + table + " (ssn VARCHAR(11))");
      List<Long> queries = new ArrayList<>();
      for (int i = 0; i < 30; i++) {
        database.traffic();
        try (Connection db = secure.getConnection()) {
          run(db, "INSERT INTO " + table + " VALUES ('" + SSN + "')");
          run(db, "DELETE FROM " + table);
        }
        queries.add(QUERY.matcher(database.traffic()).results().count());
      }
      assertThat(queries).contains(1L).doesNotContain(0L);
    }
  }
}
