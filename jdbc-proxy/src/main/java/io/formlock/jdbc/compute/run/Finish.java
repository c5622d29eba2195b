package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.Paging;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.GroupingKeys;
import io.formlock.jdbc.eval.SortKeys;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last steps of a select: its outputs, DISTINCT, ORDER BY and the page. */
final class Finish {
  private static final Object[] GIVEN = {};

  private final Budget budget;
  private final List<Expr> values;
  private final List<Slot> slots;
  private final @Nullable GroupingKeys distinct;
  private final boolean orderedByOutputs;
  private final SortKeys order;
  private final @Nullable GroupingKeys firstOf;

  /**
   * Takes the keys of DISTINCT and of DISTINCT ON, each null if the select has none.
   *
   * @param orderedByOutputs whether rows that DISTINCT takes for equal also sort as equal
   */
  Finish(
      Budget budget,
      List<Expr> values,
      List<Slot> slots,
      @Nullable GroupingKeys distinct,
      boolean orderedByOutputs,
      SortKeys order,
      @Nullable GroupingKeys firstOf) {
    this.budget = budget;
    this.values = values;
    this.slots = slots;
    this.distinct = distinct;
    this.orderedByOutputs = orderedByOutputs;
    this.order = order;
    this.firstOf = firstOf;
  }

  boolean run(Feed feed, Page page, Paging paging, Feed.Sink sink) throws SQLException {
    if (page.count() == 0) {
      return true;
    }
    GroupingKeys unique = distinct == null ? firstOf : distinct;
    if (unique == null && order.size() == 0 && feed instanceof Query inner) {
      inner.wantsAtMost(page.end());
    }
    if (order.size() == 0) {
      return streamed(unique == null ? feed : withoutRepeats(feed, unique), page, sink);
    }
    if (unique == null && feed instanceof Grouping groups) {
      groups.keepFirst(page.end(), order.leading(paging.leadingAmong(groups.items())));
    }
    if (distinct != null && !orderedByOutputs) {
      return sorted(withoutRepeats(feed, distinct), null, page, false, sink);
    }
    ScanFeed driver = feed.driver();
    boolean rereads = firstOf == null && (driver == null || driver.isRepeatable());
    return sorted(feed, unique, page, rereads, sink);
  }

  private Feed withoutRepeats(Feed feed, GroupingKeys keys) {
    return sink -> {
      Tally seen = new Tally(budget);
      try {
        return feed.run(() -> seen.add(keys.current()) > 1 || sink.accept());
      } finally {
        seen.release();
      }
    };
  }

  private boolean sorted(
      Feed feed, @Nullable GroupingKeys unique, Page page, boolean rereads, Feed.Sink sink)
      throws SQLException {
    List<@Nullable Object[]> rows =
        new TopN(budget, order, values, unique, page).select(feed, rereads);
    for (int i = 0; i < rows.size(); i++) {
      budget.step();
      // Whoever keeps a row counts it again.
      @Nullable Object[] row = rows.set(i, GIVEN);
      budget.release(TopN.size(row));
      Slot.restore(slots, row, order.size());
      if (!sink.accept()) {
        budget.release(rows.stream().skip(i + 1L).mapToLong(TopN::size).sum());
        return false;
      }
    }
    return true;
  }

  private boolean streamed(Feed rows, Page page, Feed.Sink sink) throws SQLException {
    long[] position = {0};
    boolean[] stopped = {false};
    rows.run(
        () -> {
          if (position[0]++ >= page.offset()) {
            for (int i = 0; i < slots.size(); i++) {
              slots.get(i).value = values.get(i).get();
            }
            stopped[0] = !sink.accept();
          }
          return !stopped[0] && position[0] < page.end();
        });
    return !stopped[0];
  }
}
