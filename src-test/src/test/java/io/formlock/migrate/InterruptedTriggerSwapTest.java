package io.formlock.migrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.ledger.Undo;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.operations.backend.Backend;
import io.formlock.operations.migrate.Migration;
import io.formlock.operations.migrate.Progress;
import io.formlock.testing.Server;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MySQL cannot replace a trigger in one step, yet each fires exactly once for other sessions. */
@Execution(CONCURRENT)
class InterruptedTriggerSwapTest {
  private static final String TRIGGERS =
      "SELECT TRIGGER_NAME, ACTION_ORDER, ACTION_STATEMENT FROM information_schema.TRIGGERS"
          + " WHERE TRIGGER_SCHEMA = DATABASE() ORDER BY 1";
  private static final String INSERT = "INSERT INTO people VALUES (NULL)";

  private static Estate estate() throws Exception {
    return new Estate(
        Server.MYSQL,
        "ssn: {format: us-ssn, columns: [people.ssn]}",
        "CREATE TABLE people (ssn CHAR(11))",
        "CREATE TABLE audit (n SERIAL, what TEXT)",
        "INSERT INTO people VALUES ('219-44-1001')",
        "CREATE TRIGGER `zoë's` AFTER INSERT ON people FOR EACH ROW INSERT INTO audit (what) VALUES ('first')",
        "CREATE TRIGGER b AFTER INSERT ON people FOR EACH ROW x: BEGIN INSERT INTO audit (what) VALUES ('second'); END x");
  }

  private static void assertFiredOnce(Estate estate) throws SQLException {
    assertThat(estate.database.query("SELECT what FROM audit ORDER BY n"))
        .containsExactly(List.of("first"), List.of("second"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7})
  void whereverTheConnectionIsLost(int swapSteps) throws Exception {
    try (Estate estate = estate();
        Connection connection = estate.database.connect()) {
      List<List<String>> triggers = estate.database.query(TRIGGERS);
      Migration doomed = Migration.plan(lostAfter(swapSteps, connection), estate.policy.formlock());
      assertThatThrownBy(() -> doomed.run(Progress.NONE)).isInstanceOf(SQLException.class);
      estate.database.execute(INSERT);
      assertFiredOnce(estate);
      estate.migrate();
      assertFiredOnce(estate);
      assertThat(estate.database.query(TRIGGERS)).isEqualTo(triggers);
      assertThat(estate.seen("people")).contains(List.of("219-44-1001"));
    }
  }

  @Test
  void inATransactionWhoseSnapshotStillHasTheOriginals() throws Exception {
    try (Estate estate = estate();
        Connection migrating = estate.database.connect();
        Connection other = estate.database.connect()) {
      Inspector inspector = Inspector.of(migrating);
      Relation people =
          inspector.describe(new RelationName(estate.database.name(), "people")).orElseThrow();
      other.setAutoCommit(false);
      other.createStatement().execute("START TRANSACTION WITH CONSISTENT SNAPSHOT");
      Undo guards =
          Backend.of(inspector.session())
              .rowReplacer(inspector)
              .prepare(List.of(people), Duration.ofSeconds(30));
      other.createStatement().execute(INSERT);
      other.commit();
      guards.close();
      assertFiredOnce(estate);
    }
  }

  /** A connection that closes rather than create or drop more than so many triggers. */
  private static Connection lostAfter(int steps, Connection real) {
    return watch(Connection.class, real, real, new AtomicInteger(steps));
  }

  private static <T> T watch(Class<T> type, T target, Connection real, AtomicInteger left) {
    return type.cast(
        Proxy.newProxyInstance(
            ClassLoader.getSystemClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              if (arguments != null
                  && arguments[0] instanceof String sql
                  && sql.matches("(?s)(CREATE|DROP) .*TRIGGER .*")
                  && left.getAndDecrement() == 0) {
                real.close();
              }
              try {
                Object result = method.invoke(target, arguments);
                return method.getName().equals("createStatement")
                    ? watch(Statement.class, (Statement) result, real, left)
                    : result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
