package io.formlock.jdbc.compute.run;

import io.formlock.jdbc.compute.plan.ChosenRows;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Chooses rows by their keys, locks them, and sees that they still satisfy the filter. */
final class ChosenRun {
  private final Execution execution;
  private final ChosenRows rows;
  private final ProbeRun probe;
  private final Set<Long> versions = new HashSet<>();
  private int locked;
  private boolean changed;

  ChosenRun(Execution execution, ChosenRows rows, ProbeRun probe) {
    this.execution = execution;
    this.rows = rows;
    this.probe = probe;
  }

  /** What stands in the filter's place. */
  String sql() {
    if (rows.locking != null || versions.isEmpty()) {
      return probe.sql();
    }
    String unchanged =
        versions.stream()
            .map(String::valueOf)
            .collect(Collectors.joining(",", rows.version + " IN (", ")"));
    return rows.recheck == ChosenRows.Recheck.SKIP
        ? "(%s AND %s)".formatted(probe.sql(), unchanged)
        : "(%s AND CASE WHEN %s THEN TRUE WHEN %1$s THEN %s ELSE FALSE END)"
            .formatted(probe.sql(), unchanged, execution.rules.concurrency().failure());
  }

  void run(int conflicts) throws SQLException {
    if (rows.waiting != null) {
      execution.read(rows.waiting, row -> {});
    }
    probe.read(null, this::noteVersion);
    int chosen = probe.count();
    if (chosen == 0 || rows.locking == null) {
      return;
    } else if (rows.recheck == ChosenRows.Recheck.TEST) {
      probe.read(rows.locking, (job, matches) -> locked++);
    } else {
      execution.read(
          rows.locking,
          row -> {
            locked++;
            changed |= !versions.contains(row.getLong(1));
          });
    }
    // A row that has gone may have another key now. Rows can keep going, so that is tried twice.
    if (changed || (locked < chosen && conflicts < 2)) {
      throw new RowsChanged(); // The locks stay, so these rows hold still for the next try.
    }
  }

  private void noteVersion(Job job, boolean matches) throws SQLException {
    if (matches && rows.versionColumn != null) {
      Object version = job.leaf(rows.versionColumn).value;
      execution.budget.hold(4 * Budget.size(version));
      versions.add((Long) version);
    }
  }
}
