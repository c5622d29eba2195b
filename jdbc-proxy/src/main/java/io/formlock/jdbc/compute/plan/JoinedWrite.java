package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.sql.tree.Assignment;
import io.formlock.jdbc.sql.tree.Delete;
import io.formlock.jdbc.sql.tree.Update;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/**
 * An UPDATE or DELETE that joins a protected column to an unprotected one, said with EXISTS. As a
 * join, the server would have to be told which rows go together.
 */
final class JoinedWrite {
  private final Analysis analysis;
  private final SqlNode root;
  private final List<SqlNode> tables = new ArrayList<>();
  private final List<SqlNode> conditions = new ArrayList<>();

  JoinedWrite(Analysis analysis) {
    this.analysis = analysis;
    this.root = analysis.tree.root();
  }

  /** Null unless the other tables serve only to choose the rows of one. */
  @Nullable SqlText restated() {
    conditions.addAll(Clauses.conjuncts(Clauses.where(root)));
    if (!Clauses.from(root).stream().allMatch(this::flatten)
        || conditions.stream().noneMatch(this::pairs)) {
      return null;
    }
    SqlNodeList assignments =
        root instanceof Update update ? update.assignments : SqlNodeList.EMPTY;
    SqlNodeList returning =
        root instanceof Update update ? update.returning : ((Delete) root).returning;
    Set<Source> used = targets();
    assignments.forEach(each -> used.addAll(analysis.dependencies(((Assignment) each).value)));
    used.addAll(analysis.dependencies(returning));
    if (used.size() != 1
        || analysis.mentions("IGNORE")
        || Clauses.anywhere(
            returning, node -> node instanceof SqlIdentifier name && name.isStar())) {
      return null;
    }
    SqlNode target = used.iterator().next().node();
    List<SqlText> outside = new ArrayList<>();
    List<SqlText> inside = new ArrayList<>();
    for (SqlNode condition : conditions) {
      (used.containsAll(analysis.dependencies(condition)) ? outside : inside)
          .add(new SqlText(analysis).enclosed(condition));
    }
    outside.add(
        new SqlText(analysis)
            .clause(
                "EXISTS (SELECT 1 FROM ",
                ", ",
                texts(tables.stream().filter(table -> !Clauses.same(table, target)).toList()))
            .clause(" WHERE ", " AND ", inside)
            .add(")"));
    boolean named = root instanceof Delete delete && !delete.targets.isEmpty();
    return new SqlText(analysis)
        .add(root instanceof Update ? "UPDATE " : "DELETE ")
        .clause("", "", texts(named ? ((Delete) root).targets : List.of()))
        .add(root instanceof Update ? "" : " FROM ")
        .add(target)
        .clause(" SET ", ", ", texts(assignments))
        .clause(" WHERE ", " AND ", outside)
        .clause(" RETURNING ", ", ", texts(returning));
  }

  private List<SqlText> texts(List<SqlNode> nodes) {
    return nodes.stream().map(node -> new SqlText(analysis).add(node)).toList();
  }

  /** Gathers the tables and conditions of inner joins; false if it meets another kind. */
  private boolean flatten(SqlNode item) {
    if (!(item instanceof SqlJoin join)) {
      return analysis.source(item) != null
          && analysis.dependencies(item).isEmpty()
          && tables.add(item);
    } else if (join.getConditionType() == JoinConditionType.ON) {
      conditions.addAll(Clauses.conjuncts(join.getCondition()));
    }
    return !FromSplitter.isOuter(join)
        && !join.isNatural()
        && join.getConditionType() != JoinConditionType.USING
        && flatten(join.getLeft())
        && flatten(join.getRight());
  }

  private boolean pairs(SqlNode condition) {
    return !analysis.isNative(condition)
        && analysis.dependencies(condition).size() > 1
        && analysis.outerReferences(condition).stream()
            .anyMatch(name -> analysis.column(name).protectedColumn() == null);
  }

  /** The tables that are changed. MariaDB can name any of those that it joins. */
  private Set<Source> targets() {
    SqlNode first = Clauses.from(root).get(0);
    Set<Source> targets = new HashSet<>(analysis.sourcesIn(first));
    if (first instanceof SqlJoin && root instanceof Delete delete) {
      targets.removeIf(
          source ->
              analysis.tree.tokens(delete.targets).stream()
                  .noneMatch(token -> token.value().equalsIgnoreCase(source.name())));
    } else if (first instanceof SqlJoin && root instanceof Update update) {
      targets.removeIf(
          source ->
              update.assignments.stream()
                  .flatMap(each -> ((Assignment) each).columns.stream())
                  .noneMatch(name -> isColumnOf(source, ((SqlIdentifier) name).names)));
    }
    return targets;
  }

  private static boolean isColumnOf(Source source, List<String> name) {
    return name.size() > 1
        ? name.get(name.size() - 2).equalsIgnoreCase(source.name())
        : source.attributes().stream().anyMatch(each -> each.name().equalsIgnoreCase(name.get(0)));
  }
}
