package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.error.NotComputable;
import io.formlock.jdbc.eval.EvaluatingDialect;
import io.formlock.jdbc.resolve.Need;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.sql.lex.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** Divides a statement by one strategy, and so makes its plan. */
final class Split {
  final Session session;
  final Analysis analysis;
  final Assumptions assumptions;
  final Markers markers = new Markers();
  final List<ScanGroup> groups = new ArrayList<>();
  final boolean writes;

  /** Whether another strategy can take over if a set grows large. */
  final boolean hasAlternative;

  private final boolean takesLocks;
  private final List<Probe> probes = new ArrayList<>();
  private @Nullable Consistency consistency;

  Split(Resolution resolution, Session session, EvaluatingDialect dialect, Assumptions assumptions)
      throws SQLException {
    this.session = session;
    this.assumptions = assumptions;
    this.analysis =
        new Analysis(
            resolution,
            dialect,
            assumptions.ask(now -> Analysis.repeatedConstants(resolution, dialect, now)));
    this.writes = Clauses.writes(resolution.root());
    this.takesLocks = writes || Clauses.anywhere(resolution.root(), Clauses::locks);
    this.hasAlternative = !takesLocks;
  }

  ComputePlan plan(Strategy strategy) throws SQLException {
    SqlNode root = analysis.tree.root();
    if (analysis.tree.sql().contains("(" + Markers.NUMBER + "+")) {
      throw analysis.unsupported("a sum with " + Markers.NUMBER + ", unless it has spaces");
    }
    RetypedChoices.refuseIfItMatters(analysis);
    new KeptParts(this).leaveToDatabase();
    ChosenRows chosen = strategy == Strategy.ROW_KEYS ? ChosenRows.plan(this) : null;
    if (chosen != null) {
      consistency = Consistency.CHECKS;
    } else if (strategy != Strategy.NO_CONDITIONS) {
      new Reducer(this, strategy != Strategy.INNER_CONDITIONS).visit(root);
    }
    if (writes) {
      emptyUnusedDefinitions();
    }
    ComputePlan.JvmQuery query = analysis.isNative(root) ? null : finishInJvm();
    int statements = query == null ? 1 : 0;
    for (ScanGroup group : groups) {
      for (Scan scan : group.scans) {
        scan.seal();
        statements++;
      }
    }
    // Such a name is tied to no FROM item, so it could be sent in the wrong piece.
    if (statements > 1 && Clauses.anywhere(root, node -> Volatility.dependsOnRow(node, analysis))) {
      throw analysis.unsupported(
          "a whole row or a system column, in a statement that takes several reads");
    }
    List<Relation> relations = analysis.relations();
    return new ComputePlan(
        analysis,
        markers,
        chosen,
        List.copyOf(probes),
        query,
        new SqlText(analysis).add(root).piece(),
        statements > 1 ? consistency() : null,
        writes,
        takesLocks,
        quoted(analysis.sourcesBeneath(root)),
        probedTables(),
        relations.size() == 1 && !relations.get(0).isView(),
        analysis.tree.tokens(root).stream()
            .filter(Token::isName)
            .map(Token::text)
            .toList()
            .hashCode());
  }

  private ComputePlan.JvmQuery finishInJvm() throws SQLException {
    if (writes) {
      List<Need> needs = analysis.resolution.needs();
      Need need =
          needs.stream()
              .filter(
                  each ->
                      !analysis.isNative(each.node())
                          && analysis.enclosing(each.node(), analysis::isReplaced) == null)
              .findFirst()
              .orElse(needs.get(0));
      throw new NotComputable(
          need.column()
              + " is encrypted, and "
              + need.construct()
              + " needs its plaintext where a write cannot have it",
          "In a write only conditions can be computed. Select the keys first, and write by key.");
    } else if (analysis.mentions("ROWNUM")) {
      throw analysis.unsupported("ROWNUM; use FETCH FIRST or LIMIT");
    }
    ScanGroup group = new ScanGroup(this);
    QueryNode root =
        new QueryPlanner(group, analysis, null).plan(analysis.tree.root(), QueryNode.Role.SHOWN);
    if (group.tableScans() > 1 && consistency().checks()) {
      group.combine(false);
    }
    return new ComputePlan.JvmQuery(root, group);
  }

  /** A WITH query that only the probes read is not sent with the write. */
  private void emptyUnusedDefinitions() {
    SqlNode root = analysis.tree.root();
    List<SqlNode> items = TreeIndex.find(root, SqlWithItem.class::isInstance);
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
      consistency = assumptions.ask(now -> now.consistency(takesLocks));
    }
    return consistency;
  }

  /** Text that the planner passes over, in the place of a hole. */
  SqlText marker(Hole hole) {
    return new SqlText(analysis).add(markers.add(hole));
  }

  SqlText fixed(Supplier<String> sql) {
    return marker(new Hole.Fixed(sql));
  }

  /** Puts a probe's answer in the place of its condition. */
  void add(Probe probe, SqlNode condition) throws SQLException {
    boolean checked = consistency().checks();
    for (Scan scan : consistency().locks() ? probe.group.scans : List.<Scan>of()) {
      checked |= !scan.lockAsStatement(assumptions);
    }
    probes.add(probe);
    if (checked && probe.group.tableScans() > 0) {
      ProbeCheck check = new ProbeCheck(this, condition, probe);
      probe.checkBy(check);
      analysis.replace(condition, check.sql());
    } else {
      analysis.replace(condition, marker(new Hole.Found(probe)));
    }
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
        .piece();
  }

  private List<String> probedTables() throws SQLException {
    List<Source> sources = new ArrayList<>();
    for (Probe probe : probes) {
      for (Scan scan : probe.group.scans) {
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
}
