package io.formlock.jdbc.compute.plan;

import static java.util.stream.Collectors.joining;

import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.sql.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Prints the operators that the JVM runs, one to a line. It shows names, and no constant. */
public final class PlanPrinter {
  private final List<String> lines = new ArrayList<>();
  private final Set<Scope> printed = Clauses.identitySet();

  private PlanPrinter() {}

  /** Each operator is followed by its inputs, indented. */
  public static List<String> print(ComputePlan plan) {
    PlanPrinter printer = new PlanPrinter();
    ChosenRows chosen = plan.chosen();
    for (Probe probe : chosen == null ? plan.probes() : List.of(chosen.probe)) {
      printer.lines.add(
          "Find " + String.join(", ", probe.names) + on(" by ", probe.conditions, probe.scope));
      printer.print(probe.input, 1);
      printer.subqueries(probe.scope, 1);
    }
    ComputePlan.JvmQuery query = plan.query();
    if (query != null) {
      printer.print(query.root(), 0);
    }
    return List.copyOf(printer.lines);
  }

  private void print(Operator operator, int depth) {
    if (operator instanceof QueryNode.NativeNode whole) {
      print(whole.scan(), depth);
      return;
    }
    lines.add("  ".repeat(depth) + describe(operator));
    operator.inputs().forEach(input -> print(input, depth + 1));
    if (operator instanceof QueryNode.SelectNode select) {
      subqueries(select.scope(), depth + 1);
    }
  }

  private void subqueries(Scope scope, int depth) {
    for (QueryNode query : printed.add(scope) ? scope.subqueries() : List.<QueryNode>of()) {
      lines.add("  ".repeat(depth) + "Subquery");
      print(query, depth + 1);
    }
  }

  private static String describe(Operator operator) {
    if (operator instanceof Scan scan) {
      return scan.readsTables()
          ? scan.tables().stream().map(Source::name).collect(joining(", ", "Scan ", "")).strip()
          : "Ask the database";
    } else if (operator instanceof Operator.FilterNode filter) {
      return "Filter" + on(" by ", filter.conditions(), filter.scope());
    } else if (operator instanceof Operator.JoinNode join) {
      return "Join (" + join.type().lowerName + ")" + on(" on ", join.conditions(), join.scope());
    } else if (operator instanceof Operator.AggregateNode groups) {
      return "Aggregate" + on(" by ", groups.keys(), groups.scope());
    } else if (operator instanceof Operator.GroupCheckNode) {
      return "Check ungrouped columns";
    } else if (operator instanceof Operator.WindowNode) {
      return "Window";
    } else if (operator instanceof QueryNode.SetOperationNode set) {
      return "Combine (" + set.operator().getName().toLowerCase(Locale.ROOT) + ")";
    } else if (operator instanceof QueryNode.SelectNode node) {
      Select select = node.select();
      return "Project"
          + (select != null && (select.isDistinct() || !select.distinctOn.isEmpty())
              ? ", distinct"
              : "")
          + (node.paging().order().isEmpty()
              ? ""
              : ", sort" + on(" by ", node.paging().order(), node.scope()))
          + (node.paging().cutsInJvm() ? ", limit" : "");
    }
    return "Values";
  }

  /** The columns that some expressions name. */
  private static String on(String word, List<SqlNode> expressions, Scope scope) {
    String names =
        expressions.stream()
            .flatMap(each -> TreeIndex.own(each, SqlIdentifier.class::isInstance).stream())
            .filter(name -> scope.analysis.resolution.reference(name) != null)
            .map(scope.analysis::spelling)
            .distinct()
            .collect(joining(", "));
    return names.isEmpty() ? "" : word + names;
  }
}
