package io.formlock.jdbc.engine;

import static io.formlock.jdbc.engine.MemoryDatabase.FORMLOCK;
import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.jdbc.compute.run.MemoryPool;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.Planned;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When a plan is used again, and when it is made anew. */
class PlanCacheTest {
  private static final String QUERY = "SELECT * FROM people WHERE ssn = ?";

  private final FakeTicker ticker = new FakeTicker();
  private final Engine engine = new Engine(ticker, MemoryPool.JVM);
  private MemoryDatabase database;
  private ConnectionExecutor connection;
  private Planned<Plan> first;

  @BeforeEach
  void planOnce() throws SQLException {
    database = new MemoryDatabase();
    connection = database.connect(engine, FORMLOCK, "");
    first = plan(connection);
  }

  @AfterEach
  void shutDown() throws SQLException {
    database.close();
  }

  private static Planned<Plan> plan(ConnectionExecutor on) throws SQLException {
    return on.planning().plan(QUERY, true);
  }

  @Test
  void aPlanServesEveryConnectionOfItsScope() throws SQLException {
    assertThat(plan(database.connect(engine, FORMLOCK, ""))).isSameAs(first);
  }

  @Test
  void anotherUserPolicyOrEngineHasItsOwn() throws SQLException {
    assertThat(plan(database.connect(engine, FORMLOCK, ";USER=clerk"))).isNotSameAs(first);
    assertThat(plan(database.connect(engine, MemoryDatabase.formlock("format: digits"), "")))
        .isNotSameAs(first);
    assertThat(plan(database.connect(new Engine(ticker, MemoryPool.JVM), FORMLOCK, "")))
        .isNotSameAs(first);
    assertThat(plan(connection)).isSameAs(first);
  }

  @Test
  void aPlanOutlivesItsLeaseWhileItsAnswersHold() throws SQLException {
    database.outsider().run("CREATE TABLE unrelated (id INT)");
    ticker.advanceMillis(60_000);
    assertThat(plan(connection)).isSameAs(first);
  }

  @Test
  void aChangedTableIsPlannedAgainWhenTheLeaseEnds() throws SQLException {
    database.outsider().run("ALTER TABLE people ADD city VARCHAR(20)");
    assertThat(plan(connection)).isSameAs(first);
    ticker.advanceMillis(1000);
    assertThat(((Plan.Rewritten) plan(connection).value()).results().get(0).outputs()).hasSize(3);
  }

  @Test
  void aStatementWithAProtectedLiteralIsNotKept() throws SQLException {
    String sql = QUERY.replace("?", "'219-44-1001'");
    assertThat(connection.planning().plan(sql, false))
        .isNotSameAs(connection.planning().plan(sql, false));
  }

  @Test
  void aPreparedPlanIsCheckedAgainstTheSessionBeforeItRuns() throws SQLException {
    database.outsider().run("CREATE SCHEMA tenant; CREATE TABLE tenant.people (ssn VARCHAR(11))");
    try (Statement beneath = connection.real().createStatement()) {
      assertThat(connection.planning().planToRun(QUERY, first, beneath)).isSameAs(first);
      beneath.execute("SET SCHEMA tenant");
      Plan moved = connection.planning().planToRun(QUERY, first, beneath).value();
      assertThat(((Plan.Rewritten) moved).reads())
          .extracting(column -> column.table().schema())
          .containsExactly("TENANT");
    }
  }
}
