package io.formlock.jdbc.compute.plan;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one computed statement runs: first its probes, then one native piece or a JVM query. It holds
 * no parameter's value, and any number of threads can run it at once.
 *
 * @param chosen the rows that it locks by key, in which case it has no probes
 * @param query what the JVM finishes; null if the database answers
 * @param answer the application's statement with its markers, for the database to answer
 * @param consistency null if the database is sent just one statement
 * @param takesLocks whether it changes or locks rows
 * @param tables the tables and views that it names, quoted
 * @param probedTables those that its probes read
 * @param shape a hash of its names and keywords, which holds nothing of its literals
 */
public record ComputePlan(
    Analysis analysis,
    Markers markers,
    @Nullable ChosenRows chosen,
    List<Probe> probes,
    @Nullable JvmQuery query,
    Piece answer,
    @Nullable Consistency consistency,
    boolean writes,
    boolean takesLocks,
    List<String> tables,
    List<String> probedTables,
    boolean readsOneTable,
    int shape) {

  /** A tree of operators, and the scans at its leaves. */
  public record JvmQuery(QueryNode root, ScanGroup scans) {}

  /** Whether the database may be sent a check that can fail. */
  public boolean mayFail() {
    return chosen != null
        ? chosen.recheck == ChosenRows.Recheck.FAIL
        : probes.stream().anyMatch(probe -> probe.check() != null);
  }

  /** What the database is sent, with a description in each hole. */
  public List<Step> steps() throws SQLException {
    List<Step> steps = new ArrayList<>(chosen == null ? List.of() : chosen.steps());
    for (Probe probe : probes) {
      steps.addAll(probe.steps());
    }
    if (query == null) {
      steps.add(new Step(Step.Purpose.ANSWER, answer));
    } else {
      query.scans().pieces().forEach(piece -> steps.add(new Step(Step.Purpose.READ, piece)));
    }
    return steps.stream()
        .map(step -> new Step(step.purpose(), step.piece().filled(markers, Hole::description)))
        .toList();
  }

  /** Leaves the statement out, because it may hold plaintext. */
  @Override
  public String toString() {
    return "the plan of a computed statement";
  }
}
