package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.eval.Digest;
import io.formlock.jdbc.eval.Expr;
import io.formlock.jdbc.eval.GroupingKeys;
import io.formlock.jdbc.eval.HeapSize;
import io.formlock.jdbc.eval.SortKeys;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds one page of sorted rows, and holds little more than the page.
 *
 * <p>Rows beyond the page are dropped as better ones come. Rows before it cannot be told from its
 * own until all have been seen. If they are too many to hold, a first pass keeps only their sort
 * keys, and a second counts and skips the rows that sort before the page. The first pass is only a
 * hint: the second is right by itself, even if the table has changed in between.
 */
final class TopN {
  /** Rows that are gathered beyond a page's end before those that cannot be on it are dropped. */
  private static final int SLACK = 256;

  /**
   * The second pass keeps this many rows on each side of the page, in case the table has changed.
   */
  private static final int MARGIN = 8;

  private final Budget budget;
  private final SortKeys order;
  private final List<Expr> values;
  private final @Nullable GroupingKeys unique;
  private final Page page;

  /** Of rows with the same unique key, if there is one, only the one that sorts first counts. */
  TopN(Budget budget, SortKeys order, List<Expr> values, @Nullable GroupingKeys unique, Page page) {
    this.budget = budget;
    this.order = order;
    this.values = values;
    this.unique = unique;
    this.page = page;
  }

  /** What is counted for a row, which is its sort keys, its outputs and its unique key. */
  static long size(@Nullable Object[] row) {
    return HeapSize.of(row) + (row[row.length - 1] == null ? 0 : HeapSize.ENTRY);
  }

  /**
   * The page's rows, which are still counted.
   *
   * @param rereads whether the feed can be run again, and rows with one unique key sort as equal
   */
  List<@Nullable Object[]> select(Feed feed, boolean rereads) throws SQLException {
    for (long margin = MARGIN; ; margin *= 32) {
      Pass first = new Pass(rereads && page.offset() > margin ? margin : 0, null).run(feed);
      if (!first.keysOnly || first.rows.size() <= page.offset()) {
        return first.fromOffset();
      }
      Bounds bounds = new Bounds(first.rows, (int) (page.offset() - margin), first.last);
      first.drop(first.rows);
      Pass second = new Pass(0, bounds).run(feed);
      if (second.skipped <= page.offset() && (!bounds.cut || second.rows.size() >= second.end())) {
        return second.fromOffset();
      }
      second.drop(second.rows);
    }
  }

  /** The sort keys between which the first pass found the page, and how many rows tie with each. */
  private final class Bounds {
    final @Nullable Object[] floor;
    private final @Nullable Object @Nullable [] ceiling;
    long tiesToSkip;
    private long tiesToKeep;

    /** Whether some row has been left out for lying beyond the ceiling. */
    boolean cut;

    Bounds(List<@Nullable Object[]> sorted, int start, @Nullable Object @Nullable [] ceiling)
        throws SQLException {
      this.floor = sorted.get(start);
      this.ceiling = ceiling;
      for (int i = start - 1; i >= 0 && order.compare(sorted.get(i), floor) == 0; i--) {
        tiesToSkip++;
      }
      for (int i = start; i < sorted.size() && ceiling != null; i++) {
        tiesToKeep += order.compare(sorted.get(i), ceiling) == 0 ? 1 : 0;
      }
    }

    /** Takes in a row that is new and not skipped, unless it lies beyond the page. */
    boolean admits(@Nullable Object[] row) throws SQLException {
      int againstCeiling = ceiling == null ? -1 : order.compare(row, ceiling);
      boolean within =
          againstCeiling < 0 || (againstCeiling == 0 && (page.withTies() || tiesToKeep-- > 0));
      cut |= !within;
      return within;
    }

    boolean isBeyond(@Nullable Object[] row) throws SQLException {
      return ceiling != null && order.compare(row, ceiling) > 0 && !admits(row);
    }
  }

  /** One run of the feed. */
  private final class Pass {
    /** The rows to allow for on each side of the page if it keeps only keys; 0 if it may not. */
    private final long margin;

    private final @Nullable Bounds bounds;
    private final List<@Nullable Object[]> rows = new ArrayList<>();
    private final Map<Object, @Nullable Object[]> byKey = new HashMap<>();
    private final Set<Object> skippedKeys = new HashSet<>();
    private long skipped;
    private boolean keysOnly;
    private long held;
    private long rowsAtTrim;
    private long heldAtTrim;

    /** The last row of the page so far. One that sorts after it is not even evaluated. */
    private @Nullable Object @Nullable [] last;

    Pass(long margin, @Nullable Bounds bounds) {
      this.margin = margin;
      this.bounds = bounds;
    }

    Pass run(Feed feed) throws SQLException {
      feed.run(this::add);
      trim();
      budget.release(skippedKeys.size() * skippedKeySize());
      skippedKeys.clear();
      byKey.clear();
      return this;
    }

    private long skippedKeySize() {
      return HeapSize.ENTRY + HeapSize.of(new Digest(0, 0, 0, 0));
    }

    /** How many rows to keep. */
    private long end() {
      return page.end() > Integer.MAX_VALUE
          ? Long.MAX_VALUE
          : page.end() - skipped + (keysOnly ? margin : 0);
    }

    private boolean add() throws SQLException {
      @Nullable Object[] row = order.current(keysOnly ? 1 : values.size() + 1);
      if (last != null && order.compare(row, last) >= (page.withTies() ? 1 : 0)) {
        return true;
      } else if (bounds != null && (bounds.isBeyond(row) || skips(row, bounds))) {
        return skipped <= page.offset();
      }
      @Nullable Object[] rival = null;
      if (unique != null) {
        Object key = key(unique.current());
        row[row.length - 1] = key;
        rival = byKey.get(key);
        if (rival != null && (keysOnly || order.compare(row, rival) >= 0)) {
          return true;
        }
      }
      if (bounds != null && !bounds.admits(row)) {
        return true;
      }
      for (int i = 0; i < values.size() && !keysOnly; i++) {
        row[order.size() + i] = values.get(i).get();
      }
      if (rival == null) {
        rows.add(row);
        index(row);
      } else {
        held -= size(rival);
        budget.release(size(rival));
        System.arraycopy(row, 0, rival, 0, row.length - 1);
      }
      held += budget.hold(size(row));
      if (rows.size() > end()
          && (rows.size() - Math.max(rowsAtTrim, end()) >= Math.max(SLACK, rows.size() / 3)
              || held - heldAtTrim > Math.max(heldAtTrim / 4, budget.limit() / 32))) {
        trim();
      }
      if (margin > 0
          && !keysOnly
          && held > budget.limit() / 2
          && page.offset() >= rows.size() / 4) {
        shed();
      }
      return true;
    }

    private void index(@Nullable Object[] row) {
      Object key = row[row.length - 1];
      if (key != null) {
        byKey.put(key, row);
      }
    }

    /** All that is kept of a row before the page is a digest, however short the row. */
    private Object key(Object whole) {
      return Digest.ifLarger(whole, keysOnly || bounds != null ? 0 : Digest.LARGE);
    }

    /** Counts the current row if it lies before the page. */
    private boolean skips(@Nullable Object[] row, Bounds within) throws SQLException {
      int againstFloor = order.compare(row, within.floor);
      if (againstFloor > 0) {
        return false;
      }
      Object key = unique == null ? null : key(unique.current());
      if (key != null && skippedKeys.contains(key)) {
        return true;
      } else if (againstFloor == 0 && within.tiesToSkip-- <= 0) {
        return false;
      } else if (key != null) {
        skippedKeys.add(key);
        budget.hold(skippedKeySize());
      }
      skipped++;
      return true;
    }

    /** Keeps only what tells where the page begins. */
    private void shed() throws SQLException {
      keysOnly = true;
      byKey.clear();
      budget.release(held);
      held = 0;
      for (int i = 0; i < rows.size(); i++) {
        @Nullable Object[] row = rows.get(i);
        Object key = row[row.length - 1];
        @Nullable Object[] keys = Arrays.copyOf(row, order.size() + 1);
        keys[order.size()] = key == null || key instanceof Digest ? key : key(key);
        index(keys);
        rows.set(i, keys);
        held += budget.hold(size(keys));
      }
      heldAtTrim = held;
    }

    /** Sorts the rows, and drops those that lie beyond the page. */
    private void trim() throws SQLException {
      order.sort(rows);
      int end = (int) Math.min(end(), rows.size());
      if (end > 0 && end == end()) {
        last = rows.get(end - 1);
        while (page.withTies()
            && end < rows.size()
            && order.compare(rows.get(end - 1), rows.get(end)) == 0) {
          end++;
        }
      }
      drop(rows.subList(end, rows.size()));
      rowsAtTrim = rows.size();
      heldAtTrim = held;
    }

    private void drop(List<@Nullable Object[]> some) {
      for (@Nullable Object[] row : some) {
        long size = size(row);
        held -= size;
        budget.release(size);
        byKey.remove(row[row.length - 1]);
      }
      some.clear();
    }

    List<@Nullable Object[]> fromOffset() {
      drop(rows.subList(0, (int) Math.min(page.offset() - skipped, rows.size())));
      return rows;
    }
  }
}
