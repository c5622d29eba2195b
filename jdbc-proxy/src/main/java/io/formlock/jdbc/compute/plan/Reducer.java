package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.eval.Compiler;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Source;
import io.formlock.jdbc.resolve.TreeIndex;
import io.formlock.jdbc.sql.parse.SyntaxTree;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Insert;
import io.formlock.jdbc.sql.tree.Merge;
import io.formlock.jdbc.sql.tree.MergeWhen;
import io.formlock.jdbc.sql.tree.Nodes;
import io.formlock.jdbc.sql.tree.Opaque;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlCase;

/**
 * Turns conditions that need plaintext into tests against sets of stored values, innermost first.
 *
 * <p>WHERE, ON, HAVING and WHEN ask only whether a condition is true. Under an even number of NOTs
 * a part can therefore be replaced by "is among the values that make it true", and under an odd
 * number by "is not among those that make it false".
 */
final class Reducer {
  private final Split split;
  private final Analysis analysis;
  private final boolean outermostToo;

  private final boolean writes;

  Reducer(Split split, boolean outermostToo) {
    this.split = split;
    this.analysis = split.analysis;
    this.outermostToo = outermostToo;
    this.writes = split.writes;
  }

  void visit(SqlNode node) throws SQLException {
    if (analysis.isNative(node)) {
      return;
    }
    // FROM comes first, since a probe reads from it.
    for (SqlNode item : Clauses.from(node)) {
      visit(item);
    }
    SqlNode where = Clauses.where(node);
    if (where != null) {
      visit(where);
      reduceRoot(where);
    }
    for (SqlNode child : SyntaxTree.children(node)) {
      if (!Clauses.same(child, where) && !Clauses.contains(Clauses.from(node), child)) {
        visit(child);
      }
    }
    for (SqlNode condition : otherConditions(node)) {
      reduceRoot(condition);
    }
  }

  private static List<SqlNode> otherConditions(SqlNode node) {
    SqlNode condition = null;
    if (node instanceof SqlCase choice && choice.getValueOperand() == null) {
      return choice.getWhenOperands();
    } else if (node instanceof Select select) {
      condition = select.getHaving();
    } else if (node instanceof SqlJoin join && join.getConditionType() == JoinConditionType.ON) {
      condition = join.getCondition();
    } else if (node instanceof FunctionCall call) {
      condition =
          call.upperName().matches("IF|CASEWHEN") && call.arguments.size() == 3
              ? call.arguments.get(0)
              : call.filter;
    } else if (node instanceof Merge merge) {
      condition = merge.on;
    } else if (node instanceof MergeWhen when) {
      condition = when.condition;
    }
    return condition == null ? List.of() : List.of(condition);
  }

  private void reduceRoot(SqlNode condition) throws SQLException {
    SqlNode owner =
        analysis.enclosing(
            condition,
            node -> node instanceof Select || node instanceof Ordered || Clauses.isWrite(node));
    owner = owner instanceof Ordered ordered ? ordered.query : owner;
    if (owner == null) {
      return;
    }
    boolean outermost =
        analysis.enclosing(owner, node -> !(node instanceof Ordered || node instanceof SqlWith))
            == null;
    boolean inJoin = analysis.parent(condition) instanceof SqlJoin;
    boolean inWhere = Clauses.same(condition, Clauses.where(owner));
    // A WHEN that is left to the JVM costs no second pass; in a grouped select it may have to be.
    if ((outermostToo || !outermost || inJoin) && (inWhere || inJoin || outermostToo)) {
      reduce(condition, false, owner);
    }
  }

  private void reduce(SqlNode node, boolean negated, SqlNode owner) throws SQLException {
    if (analysis.isNative(node)) {
      return;
    } else if (Clauses.isConnective(node) && !isAboutOneColumn(node)) {
      for (SqlNode part : SyntaxTree.children(node)) {
        reduce(part, negated != (node.getKind() == SqlKind.NOT), owner);
      }
      return;
    }
    List<SqlNode> keys = new ArrayList<>();
    Set<Attribute> seen = new HashSet<>();
    analysis.outerReferences(node).stream()
        .filter(name -> seen.add(analysis.column(name)))
        .forEach(keys::add);
    boolean mixed =
        analysis.resolution.needs().stream().anyMatch(need -> analysis.isWithin(need.node(), node))
            && keys.stream().anyMatch(key -> analysis.column(key).protectedColumn() == null);
    boolean tells =
        mixed
            && analysis.outerReferences(node).stream().anyMatch(name -> meetsPlaintext(name, node));
    if (!canProbe(node)
        || (mixed && (split.hasAlternative || !isOutermostChance(node)))
        || (tells && !writes)) {
      return;
    }
    Probe.Rows rows = rowsToProbe(node, owner, tells || ProbeCheck.needsValues(split, node));
    Probe probe =
        tells
            ? Probe.ofRowKeys(split, List.of(node), negated, rows)
            : new Probe(
                split,
                List.of(node),
                negated,
                keys.stream().map(analysis::column).toList(),
                keys.stream().map(analysis::spelling).toList(),
                rows);
    split.add(probe, node);
  }

  /**
   * Whether a name is of an unprotected column whose values, sent back, could tell protected ones.
   */
  private boolean meetsPlaintext(SqlNode name, SqlNode condition) {
    SqlNode test =
        analysis.enclosing(
            name, each -> Nodes.isQuery(each) || Compiler.isPredicate(each, analysis.dialect()));
    return analysis.column(name).protectedColumn() == null
        && (test == null
            || Nodes.isQuery(test)
            || !analysis.isWithin(test, condition)
            || !SyntaxTree.children(test).stream().allMatch(this::isPlain));
  }

  private boolean isPlain(SqlNode operand) {
    Attribute column = analysis.resolution.reference(operand);
    if (Nodes.isQuery(operand)) {
      return analysis.resolution.outputs(operand).stream().allMatch(Attribute::isPlain);
    }
    return column != null
        ? column.isPlain()
        : !(operand instanceof Opaque)
            && SyntaxTree.children(operand).stream().allMatch(this::isPlain);
  }

  /** One probe then serves {@code born >= ? AND born < ?}, and finds only what is in the range. */
  private boolean isAboutOneColumn(SqlNode node) {
    return !Clauses.anywhere(node, Nodes::isQuery)
        && analysis.outerReferences(node).stream().map(analysis::column).distinct().count() == 1
        && TreeIndex.own(node, part -> !Clauses.isConnective(part)).stream()
            .noneMatch(part -> analysis.isNative(part) && !analysis.dependencies(part).isEmpty());
  }

  private boolean canProbe(SqlNode node) {
    if (!TreeIndex.own(
                node,
                part ->
                    Clauses.isAggregate(part)
                        || Clauses.isWindowed(part)
                        || analysis.selectItem(part) != null)
            .isEmpty()
        || (!writes && Clauses.anywhere(node, Volatility::varies))) {
      return false;
    }
    Set<Source> sources = analysis.dependencies(node);
    for (Source source : sources) {
      if (!analysis.isNative(source.node())
          || !analysis.dependencies(source.node()).isEmpty()
          || source.owner() instanceof Insert
          || !Clauses.same(source.owner(), sources.iterator().next().owner())) {
        return false;
      }
    }
    return true;
  }

  /** Whether no enclosing condition could be probed instead, by ciphertext alone. */
  private boolean isOutermostChance(SqlNode node) {
    SqlNode owner =
        analysis.enclosing(node, each -> each instanceof Select || Clauses.isWrite(each));
    return owner == null
        || analysis.enclosing(owner, each -> Compiler.isPredicate(each, analysis.dialect()))
            == null;
  }

  /** The owner's rows as its other conditions narrow them, or else just the tables of the keys. */
  private Probe.Rows rowsToProbe(SqlNode node, SqlNode owner, boolean tablesAlone)
      throws SQLException {
    Set<Source> sources = analysis.dependencies(node);
    Set<Source> own = new HashSet<>(analysis.resolution.sources(owner));
    List<SqlNode> from = Clauses.from(owner);
    List<SqlNode> narrowing = new ArrayList<>();
    Consistency consistency = split.consistency();
    boolean ownRows = !sources.isEmpty() && own.containsAll(sources);
    if (ownRows) {
      Clauses.conjuncts(Clauses.where(owner)).stream()
          .filter(
              each ->
                  !analysis.isWithin(node, each)
                      && analysis.isSeparable(each)
                      && own.containsAll(analysis.dependencies(each)))
          .filter(each -> Volatility.isRepeatable(each, analysis))
          // A lock would not reach a subquery's rows, and a check would be repeated in this one.
          .filter(each -> !(consistency.locks() && Clauses.anywhere(each, Nodes::isQuery)))
          .filter(each -> !(consistency.checks() && Clauses.anywhere(each, analysis::isReplaced)))
          .forEach(narrowing::add);
    }
    boolean wholeFromUsable =
        ownRows
            && !from.isEmpty()
            && from.stream()
                .allMatch(
                    item ->
                        analysis.isSeparable(item)
                            && own.containsAll(analysis.dependencies(item))
                            && Volatility.isRepeatable(item, analysis)
                            && !Clauses.writes(item));
    boolean othersNarrow =
        narrowing.stream().anyMatch(each -> !sources.containsAll(analysis.dependencies(each)));
    if (!tablesAlone && wholeFromUsable && (othersNarrow || sources.size() > 1)) {
      return new Probe.Rows(from, narrowing, false);
    }
    // An outer join can show a table's columns as NULLs, which no row of the table has.
    boolean padded =
        sources.stream()
            .anyMatch(
                source ->
                    analysis.enclosing(
                                source.node(),
                                each ->
                                    each instanceof SqlJoin join
                                        && FromSplitter.isOuter(join)
                                        && !analysis.isWithin(
                                            node,
                                            Objects.requireNonNullElse(
                                                join.getCondition(), join.getLeft())))
                            != null
                        || source.owner() instanceof Merge);
    narrowing.removeIf(each -> !sources.containsAll(analysis.dependencies(each)) || padded);
    if (analysis.enclosing(node, each -> each instanceof SqlJoin || Clauses.same(each, owner))
            instanceof SqlJoin join
        && FromSplitter.isOuter(join)) {
      narrowing.clear();
    }
    return new Probe.Rows(
        sources.stream().map(Source::node).toList(),
        narrowing,
        padded || (owner instanceof Select select && Clauses.rollsUp(select)));
  }
}
