package io.formlock.jdbc.compute;

import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.resolve.Source;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** A statement divided by one strategy: first its probes, then one native piece or a JVM query. */
final class Split {
  final Session session;
  final Parameters parameters;
  final Analysis analysis;
  final Markers markers = new Markers();
  final Circumstances circumstances;
  final boolean writes;

  /** Whether the statement changes or locks rows. */
  final boolean takesLocks;

  final @Nullable ChosenRows chosen;
  private final Map<Probe, Optional<ProbeCheck>> probes = new LinkedHashMap<>();
  private @Nullable Consistency consistency;

  /** Whether another strategy can take over if a set grows large. */
  final boolean hasAlternative;

  /** What the JVM finishes; null if the database answers once the probes are done. */
  final @Nullable Job job;

  final @Nullable Query query;

  Split(
      Resolution resolution,
      Session session,
      Parameters parameters,
      Strategy strategy,
      Circumstances circumstances)
      throws SQLException {
    this.session = session;
    this.parameters = parameters;
    this.analysis = new Analysis(resolution, Analysis.dialect(resolution, session), parameters);
    SqlNode root = resolution.root();
    this.circumstances = circumstances;
    this.writes = Clauses.writes(root);
    this.takesLocks = writes || Clauses.anywhere(root, Clauses::locks);
    this.hasAlternative = !takesLocks;
    RetypedChoices.refuseIfItMatters(analysis);
    new KeptParts(this).leaveToDatabase();
    this.chosen = strategy == Strategy.ROW_KEYS ? ChosenRows.plan(this) : null;
    if (chosen != null) {
      consistency = Consistency.CHECKS;
    } else if (strategy != Strategy.NO_CONDITIONS) {
      new Reducer(this, strategy != Strategy.INNER_CONDITIONS).visit(root);
    }
    if (writes) {
      emptyUnusedDefinitions();
    }
    if (analysis.isNative(root)) {
      this.job = null;
      this.query = null;
    } else if (writes) {
      throw resolution.needs().stream()
          .filter(
              need ->
                  !analysis.isNative(need.node())
                      && analysis.enclosing(need.node(), analysis::isReplaced) == null)
          .findFirst()
          .map(
              need ->
                  Errors.refused(
                      need.column()
                          + " is encrypted, and "
                          + need.construct()
                          + " needs its plaintext where a write cannot have it",
                      "In a write only conditions can be computed. Select the keys first, and write by key."))
          .orElseGet(resolution::refusal);
    } else if (analysis.mentions("ROWNUM")) {
      throw analysis.unsupported("ROWNUM; use FETCH FIRST or LIMIT");
    } else {
      this.job = new Job(this);
      this.query = new QueryPlanner(job, analysis, null).plan(root, true);
      if (job.tableScans() > 1 && consistency().checks()) {
        job.combine(false);
      }
    }
    // Such a name is tied to no FROM item, so it could be sent in the wrong piece.
    if (reads() > 1 && Clauses.anywhere(root, node -> Volatility.dependsOnRow(node, analysis))) {
      throw analysis.unsupported(
          "a whole row or a system column, in a statement that takes several reads");
    }
  }

  /** A WITH query that only the probes read is not sent with the write. */
  private void emptyUnusedDefinitions() {
    SqlNode root = analysis.tree.root();
    List<SqlNode> items = Clauses.find(root, SqlWithItem.class::isInstance);
    Collections.reverse(items); // A later one may be an earlier one's only user.
    for (SqlNode item : items) {
      SqlNode definition = ((SqlWithItem) item).query;
      boolean used =
          Clauses.anywhere(
              root,
              node -> {
                Source source = analysis.source(node);
                return source != null
                    && Clauses.same(source.query(), definition)
                    && analysis.enclosing(node, analysis::isReplaced) == null;
              });
      if (!used && !analysis.isNative(definition) && !Clauses.writes(definition)) {
        analysis.replace(
            definition,
            IntStream.range(0, analysis.resolution.outputs(definition).size())
                .mapToObj(index -> "0 AS c" + index)
                .collect(Collectors.joining(", ", "SELECT ", "")));
      }
    }
  }

  Consistency consistency() throws SQLException {
    if (consistency == null) {
      consistency = circumstances.consistency(takesLocks);
    }
    return consistency;
  }

  /** Text that the planner passes over, and that is asked for each time that it is sent. */
  SqlText marker(Supplier<String> sql) {
    return new SqlText(analysis).add(markers.add(sql));
  }

  /** Puts a probe's answer in the place of its condition. */
  void add(Probe probe, SqlNode condition) throws SQLException {
    boolean checked = consistency().checks();
    for (Scan scan : consistency().locks() ? probe.job.scans : List.<Scan>of()) {
      checked |= !scan.lockAsStatement(circumstances);
    }
    ProbeCheck check =
        checked && probe.job.tableScans() > 0 ? new ProbeCheck(this, condition, probe) : null;
    probes.put(probe, Optional.ofNullable(check));
    analysis.replace(condition, check == null ? marker(probe::sql) : check.sql());
  }

  /** A query that takes the statement's own lock on some rows of one of its tables. */
  Piece locking(Source table, SqlText selected, List<SqlText> conditions) throws SQLException {
    return new SqlText(analysis)
        .add("SELECT ")
        .add(selected)
        .add(" FROM ")
        .add(table.node())
        .clause(" WHERE ", " AND ", conditions)
        .add(Objects.requireNonNull(RowLock.on(table, analysis)).clause())
        .withDefinitions()
        .piece(markers);
  }

  /** How many reads and writes it is made of, locks aside. */
  int reads() {
    return (job == null ? 1 : job.scans.size())
        + (chosen == null ? 0 : 1)
        + probes.keySet().stream().mapToInt(probe -> probe.job.scans.size()).sum();
  }

  /** The tables and views that the statement names, quoted. */
  List<String> tables() {
    return quoted(analysis.sourcesBeneath(analysis.tree.root()));
  }

  /** Those that its probes read. */
  List<String> probedTables() throws SQLException {
    List<Source> sources = new ArrayList<>();
    for (Probe probe : probes.keySet()) {
      for (Scan scan : probe.job.scans) {
        sources.addAll(scan.allSources());
      }
    }
    return quoted(sources);
  }

  private List<String> quoted(List<Source> sources) {
    return sources.stream()
        .flatMap(source -> Optional.ofNullable(source.relation()).stream())
        .map(table -> session.quote(table.name()))
        .distinct()
        .toList();
  }

  /** Whether the database may be sent a check that can fail. */
  boolean mayFail() {
    return chosen != null
        ? chosen.mayFail()
        : probes.values().stream().anyMatch(Optional::isPresent);
  }

  /** Finds what stands in the place of the conditions. */
  void runProbes(Execution execution) throws SQLException {
    if (chosen != null) {
      chosen.run(execution);
    }
    for (Map.Entry<Probe, Optional<ProbeCheck>> each : probes.entrySet()) {
      if (each.getValue().isPresent()) {
        each.getValue().get().run(execution);
      } else {
        each.getKey().run(execution);
      }
    }
  }

  /** The application's statement with its markers. */
  Piece answer() {
    return new SqlText(analysis).add(analysis.tree.root()).piece(markers);
  }

  List<Step> steps() throws SQLException {
    List<Step> steps = new ArrayList<>(chosen == null ? List.of() : chosen.steps());
    for (Probe probe : probes.keySet()) {
      steps.addAll(probe.steps());
    }
    if (job == null) {
      steps.add(new Step(Step.Purpose.ANSWER, answer()));
    } else {
      job.pieces().forEach(piece -> steps.add(new Step(Step.Purpose.READ, piece)));
    }
    return steps;
  }
}
