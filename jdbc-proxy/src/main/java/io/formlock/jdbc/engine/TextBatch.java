package io.formlock.jdbc.engine;

import static io.formlock.jdbc.engine.ConnectionCatalog.dependencies;

import io.formlock.jdbc.dialect.LargeCounts;
import io.formlock.jdbc.plan.Plan;
import io.formlock.jdbc.resolve.Planned;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a batch of SQL strings. Every statement is planned before any is sent, so that a bad value
 * writes nothing. Only a statement that changes the schema or the session must run before those
 * after it can be planned.
 */
final class TextBatch {
  private final StatementExecutor owner;
  private final Planning planning;
  private final List<String> statements;
  private final UpdateCounts counts = new UpdateCounts();

  /**
   * One statement of the batch.
   *
   * @param alone whether it must be planned again once those before it have run
   */
  private record Step(String sql, Planned<Plan> planned, boolean alone) {}

  TextBatch(StatementExecutor owner, List<String> statements) {
    this.owner = owner;
    this.planning = owner.connection().planning();
    this.statements = statements;
  }

  long[] execute() throws SQLException {
    if (statements.isEmpty()) {
      return LargeCounts.ofBatch(owner.real());
    }
    try {
      List<Step> steps = new ArrayList<>();
      boolean afterCode = false;
      for (String sql : statements) {
        Planned<Plan> planned = planning.planToRun(sql, null, owner.real());
        planning.admit(planned);
        boolean alone =
            planned.value() instanceof Plan.Computed
                || (afterCode && planning.codeCouldRedirect(planned));
        steps.add(new Step(sql, planned, alone));
        afterCode |= dependencies(planned).mayRunCode();
        if (!planned.value().effects().isEmpty() || dependencies(planned).runsSettingCode()) {
          run(steps);
          steps.clear();
          afterCode = false;
        }
      }
      run(steps);
      return counts.toArray();
    } catch (SQLException e) {
      throw counts.failure(e);
    }
  }

  /**
   * A statement that runs alone can still be refused as it runs, and then takes the others with it.
   */
  private void run(List<Step> steps) throws SQLException {
    int end = steps.size();
    while (end > 0 && !steps.get(end - 1).alone()) {
      end--;
    }
    List<Step> mixed = steps.subList(0, end);
    if (!mixed.isEmpty()) {
      counts.add(Transactions.atomically(owner.connection(), () -> singly(mixed)));
    }
    send(steps.subList(end, steps.size()));
  }

  private long[] singly(List<Step> steps) throws SQLException {
    long[] changed = new long[steps.size()];
    for (int i = 0; i < changed.length; i++) {
      changed[i] =
          ((Number) owner.run(steps.get(i).sql(), ExecuteMethod.UPDATE, Statement::executeUpdate))
              .longValue();
    }
    return changed;
  }

  private void send(List<Step> steps) throws SQLException {
    if (steps.isEmpty()) {
      return;
    }
    owner.discardResults();
    Statement real = owner.real();
    Step last = steps.get(steps.size() - 1);
    SqlSource source = new SqlSource(last.sql(), false);
    try {
      for (Step step : steps) {
        planning.admit(step.planned());
        real.addBatch(Planning.textToSend(step.planned().value(), step.sql()));
      }
      counts.add(
          (long[])
              owner.send(
                  last.planned(),
                  source,
                  real,
                  ExecuteMethod.UPDATE,
                  () -> LargeCounts.ofBatch(real)));
    } finally {
      real.clearBatch();
    }
    for (Step step : steps.subList(0, steps.size() - 1)) {
      planning.confirm(step.planned());
    }
  }
}
