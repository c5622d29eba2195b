package io.formlock.jdbc.compute.plan;

import io.formlock.jdbc.dialect.ComputeRules;
import io.formlock.jdbc.dialect.Quirk;
import io.formlock.jdbc.resolve.Attribute;
import io.formlock.jdbc.resolve.Resolution;
import io.formlock.jdbc.sql.tree.FunctionCall;
import io.formlock.jdbc.sql.tree.Ordered;
import io.formlock.jdbc.sql.tree.Select;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWith;

/** Which of a statement's conditions become sets of ciphertexts. The JVM finishes what is left. */
public enum Strategy {
  /** None: the rows are chosen and locked by their keys. See {@link ChosenRows}. */
  ROW_KEYS,
  /** All that can. The database keeps the joins, grouping, paging and locks. */
  ALL_CONDITIONS,
  /** Those in subqueries and joins. The outermost WHERE is tested as its rows stream by. */
  INNER_CONDITIONS,
  /** None, which needs no set and tells the server nothing of what matched. */
  NO_CONDITIONS;

  /** With more columns than this, fetching the matches afresh costs less than reading them all. */
  private static final int FEW_COLUMNS = 4;

  /** The strategies to try, each if the one before it is refused. */
  static List<Strategy> inOrder(
      Resolution resolution, ComputeRules rules, Circumstances circumstances) throws SQLException {
    List<Strategy> order = new ArrayList<>(whenQuiet(resolution));
    boolean contended = circumstances.conflicts() > 0;
    if (contended && !Clauses.writes(resolution.root())) {
      order.remove(NO_CONDITIONS);
      order.add(0, NO_CONDITIONS); // It is one statement, which no other writer can spoil.
    }
    // The JVM reads the whole of a subquery's tables, so the database gets the first try at one.
    if (ChosenRows.fits(resolution)
        && (contended
            || !ChosenRows.hasSubquery(resolution)
            || rules.has(Quirk.LOCKS_WHAT_IT_SCANS))
        && circumstances.choosesByKey(ChosenRows.table(resolution))) {
      order.add(0, ROW_KEYS);
    }
    return order;
  }

  private static List<Strategy> whenQuiet(Resolution resolution) {
    SqlNode query = resolution.root() instanceof SqlWith with ? with.body : resolution.root();
    if (Clauses.writes(resolution.root())) {
      return List.of(ALL_CONDITIONS);
    } else if (Clauses.locks(query)) {
      return List.of(ALL_CONDITIONS, INNER_CONDITIONS);
    }
    boolean onePass =
        (query instanceof Ordered ordered ? ordered.query : query) instanceof Select select
            && (isNarrow(select, resolution) || needsMoreThanConditions(select, query, resolution));
    return onePass
        ? List.of(INNER_CONDITIONS, ALL_CONDITIONS, NO_CONDITIONS)
        : List.of(ALL_CONDITIONS, INNER_CONDITIONS, NO_CONDITIONS);
  }

  private static boolean isNarrow(Select select, Resolution resolution) {
    List<Attribute> outputs = resolution.outputs(select);
    return select.getGroup() == null
        && !select.isDistinct()
        && outputs.size() <= FEW_COLUMNS
        && outputs.stream()
            .map(Attribute::expression)
            .allMatch(item -> item == null || item instanceof SqlIdentifier || isCount(item));
  }

  private static boolean isCount(SqlNode item) {
    return item instanceof FunctionCall call
        && call.upperName().equals("COUNT")
        && call.over == null;
  }

  /** Whether rows must pass through the JVM anyway, to be sorted or grouped. */
  private static boolean needsMoreThanConditions(
      Select select, SqlNode query, Resolution resolution) {
    List<SqlNode> items = new ArrayList<>(List.of(select));
    items.addAll(Clauses.orEmpty(select.getGroup()));
    items.addAll(query instanceof Ordered ordered ? ordered.orderList : List.of());
    return resolution.needs().stream().anyMatch(need -> Clauses.contains(items, need.node()));
  }
}
