package io.formlock.jdbc.compute.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.formlock.Formlock;
import io.formlock.jdbc.compute.plan.ComputePlanner.Feasible;
import io.formlock.jdbc.compute.plan.ComputePlanner.Infeasible;
import io.formlock.jdbc.dialect.Concurrency;
import io.formlock.jdbc.dialect.postgres.PostgresDialect;
import io.formlock.jdbc.engine.MemoryDatabase;
import io.formlock.jdbc.metrics.Counter;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.plan.Planner;
import io.formlock.jdbc.resolve.MemoryCatalog;
import io.formlock.jdbc.schema.Relation;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComputePlannerTest {
  private static final Formlock FORMLOCK = MemoryDatabase.formlock("format: us-ssn");

  private record Execution(Consistency way, List<String> parameters) implements Circumstances {
    @Override
    public Consistency consistency(boolean takesLocks) {
      return way;
    }

    @Override
    public boolean choosesByKey(Relation table) {
      return false;
    }

    @Override
    public Concurrency.Access access(Relation table) {
      return new Concurrency.Access(2, true, true);
    }

    @Override
    public boolean limitsRows() {
      return false;
    }

    @Override
    public Object parameter(int index) {
      return parameters.get(index - 1);
    }

    @Override
    public int conflicts() {
      return 0;
    }
  }

  private static ComputePlanner planner(String sql) throws SQLException {
    MemoryCatalog catalog =
        new MemoryCatalog(new PostgresDialect(), FORMLOCK)
            .table("people", "id int, ssn varchar(11), town varchar(20)")
            .table("towns", "id int, name varchar(20)");
    Plan.Computed plan = (Plan.Computed) new Planner().plan(sql, catalog.session(), catalog);
    return new ComputePlanner(plan.resolution(), catalog.session());
  }

  private static ComputePlan plan(ComputePlanner planner, Consistency way, String... parameters)
      throws SQLException {
    Execution execution = new Execution(way, List.of(parameters));
    return ((Feasible) planner.plan(planner.strategies(execution).get(0), execution)).plan();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT id FROM people ORDER BY ssn LIMIT 3             | Project, sort by ssn, limit; Scan people
          SELECT town, max(ssn) FROM people GROUP BY town        | Project; Aggregate by town; Scan people
          SELECT rank() OVER (ORDER BY ssn) FROM people          | Project; Window; Scan people
          SELECT ssn FROM people UNION SELECT name FROM towns    | Combine (union); Scan people; Scan towns
          SELECT 1 FROM people p JOIN towns t ON p.ssn = t.name  | Project; Join (inner) on p.ssn, t.name; Scan p; Scan t
          SELECT (SELECT max(ssn) FROM people) FROM towns        | Project; Scan towns; Subquery; Project; Aggregate; Scan people
          DELETE FROM people WHERE ssn LIKE '219%'               | Find ssn by ssn; Scan people
          """)
  void makesThisTree(String sql, String tree) throws SQLException {
    assertThat(PlanPrinter.print(planner(sql).usualPlan()))
        .map(String::strip)
        .containsExactly(tree.split("; "));
  }

  @Test
  void keepsAPlanForExecutionsThatAnswerAlike() throws SQLException {
    ComputePlanner planner = planner("DELETE FROM people WHERE ssn LIKE ?");
    ComputePlan first = plan(planner, Consistency.SNAPSHOT, "219%");

    assertThat(plan(planner, Consistency.SNAPSHOT, "455%")).isSameAs(first);
    assertThat(first.mayFail()).isFalse();
    assertThat(plan(planner, Consistency.CHECKS, "219%").mayFail()).isTrue();
  }

  @Test
  void keepsBackAParameterOnlyWhileItRepeatsASearchTerm() throws SQLException {
    ComputePlanner planner = planner("SELECT id FROM people WHERE ssn LIKE ? OR town LIKE ?");

    for (int round = 0; round < 2; round++) {
      assertThat(sent(plan(planner, Consistency.SNAPSHOT, "219-44%", "Leeds%"))).containsExactly(2);
      assertThat(sent(plan(planner, Consistency.SNAPSHOT, "219-44%", "219-44%"))).isEmpty();
    }
  }

  private static List<Integer> sent(ComputePlan plan) throws SQLException {
    return plan.steps().stream().flatMap(step -> step.piece().parameters().stream()).toList();
  }

  @Test
  void aStrategyThatDoesNotServeIsNotYetARefusal() throws SQLException {
    ComputePlanner planner = planner("SELECT soundex(ssn) FROM people");
    long before = Counter.REFUSALS.count();

    Infeasible outcome =
        (Infeasible)
            planner.plan(Strategy.NO_CONDITIONS, new Execution(Consistency.SNAPSHOT, List.of()));

    assertThat(Counter.REFUSALS.count()).isEqualTo(before);
    assertThat(outcome.refusal().get().getSQLState()).isEqualTo("0A000");
    assertThat(Counter.REFUSALS.count()).isEqualTo(before + 1);
  }
}
