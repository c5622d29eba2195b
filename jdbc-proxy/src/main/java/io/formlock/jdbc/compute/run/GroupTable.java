package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.eval.Aggregate;
import io.formlock.jdbc.eval.Digest;
import io.formlock.jdbc.eval.GroupingKeys;
import io.formlock.jdbc.eval.SortKeys;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The groups of one run of a {@link Grouping}. Where a page is ordered by their keys, the groups
 * beyond it are dropped as better ones come, and their later rows are ignored.
 */
final class GroupTable {
  /** The objects behind one aggregate of a group. The group's own take twice as much. */
  private static final int OVERHEAD = 96;

  private static final int SLACK = 256;

  private final Budget budget;
  private final List<Aggregate> aggregates;
  private final List<Slot> inputSlots;
  private final SortKeys order;
  private final @Nullable SortKeys pageOrder;
  private final long wanted;
  private final Map<Object, Group> groups = new LinkedHashMap<>();
  private long held;
  private long groupsAtTrim;
  private long heldAtTrim;

  /** The keys of the page's last group so far. */
  private @Nullable Object @Nullable [] last;

  interface GroupSink {
    boolean accept(Group group) throws SQLException;
  }

  /** A group's first row and its running results. */
  final class Group {
    final @Nullable Object[] first = Slot.save(inputSlots);
    final List<Aggregate.Accumulator> accumulators =
        aggregates.stream().map(each -> each.start().get()).toList();

    /** Each is some sort keys, and then the group. */
    private final @Nullable Object[] sortRow;

    private final @Nullable Object[] pageRow;
    private long size;

    private Group(Object key) throws SQLException {
      sortRow = order.current(1);
      pageRow = pageOrder == null ? sortRow : pageOrder.current(1);
      grow(
          Budget.size(key)
              + Budget.size(first)
              + Budget.size(sortRow)
              + (pageOrder == null ? 0 : Budget.size(pageRow))
              + OVERHEAD * (aggregates.size() + 2L));
      sortRow[sortRow.length - 1] = this;
      pageRow[pageRow.length - 1] = this;
    }

    private void grow(long bytes) throws SQLException {
      size += bytes;
      held += budget.hold(bytes);
    }
  }

  /**
   * Holds nothing yet.
   *
   * @param order the order in which to give the groups
   * @param pageOrder the order in which only the first are wanted; null if all are
   */
  GroupTable(
      Budget budget,
      List<Aggregate> aggregates,
      List<Slot> inputSlots,
      SortKeys order,
      @Nullable SortKeys pageOrder,
      long wanted) {
    this.budget = budget;
    this.aggregates = aggregates;
    this.inputSlots = inputSlots;
    this.order = order;
    this.pageOrder = pageOrder;
    this.wanted = wanted;
  }

  boolean isEmpty() {
    return groups.isEmpty();
  }

  /** Adds the current row to its group. Returns true, as a sink that wants more does. */
  boolean add(GroupingKeys keys) throws SQLException {
    if (pageOrder != null && last != null && pageOrder.compare(pageOrder.current(0), last) > 0) {
      return true;
    }
    Object key = Digest.ifLarger(keys.current(), Digest.LARGE);
    Group group = groups.get(key);
    group = group == null ? start(key) : group;
    for (Aggregate.Accumulator accumulator : group.accumulators) {
      group.grow(accumulator.add());
    }
    if (pageOrder != null
        && groups.size() > wanted
        && (groups.size() - Math.max(groupsAtTrim, wanted) >= Math.max(SLACK, groups.size() / 3)
            || held - heldAtTrim > Math.max(heldAtTrim / 4, budget.limit() / 32))) {
      trim(pageOrder);
    }
    return true;
  }

  /** Begins a group whose first row is the current one. */
  Group start(Object key) throws SQLException {
    Group group = new Group(key);
    groups.put(key, group);
    return group;
  }

  /** Groups that tie with the page's last one stay, since later sort keys may decide. */
  private void trim(SortKeys by) throws SQLException {
    List<@Nullable Object[]> sorted = new ArrayList<>();
    groups.values().forEach(group -> sorted.add(group.pageRow));
    by.sort(sorted);
    @Nullable Object[] edge = sorted.get((int) wanted - 1);
    for (var each = groups.values().iterator(); each.hasNext(); ) {
      Group group = each.next();
      if (by.compare(group.pageRow, edge) > 0) {
        group.grow(-group.size);
        each.remove();
      }
    }
    last = edge;
    groupsAtTrim = groups.size();
    heldAtTrim = held;
  }

  /** Gives each group in order, and lets go of it. Returns false if the sink stopped it. */
  boolean drain(GroupSink sink) throws SQLException {
    List<@Nullable Object[]> sorted = new ArrayList<>();
    groups.values().forEach(group -> sorted.add(group.sortRow));
    groups.clear();
    order.sort(sorted);
    for (@Nullable Object[] row : sorted) {
      Group group = (Group) Objects.requireNonNull(row[row.length - 1]);
      row[row.length - 1] = null;
      budget.step();
      if (!sink.accept(group)) {
        return false;
      }
      group.grow(Budget.size(row) - group.size);
    }
    return true;
  }

  void release() {
    budget.release(held);
    held = 0;
  }
}
