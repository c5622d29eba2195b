package io.formlock.jdbc.ledger;

import io.formlock.Formlock;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the version of an edited policy that one connection works under. */
final class ActivePolicy {
  private static final long TERM_NANOS = Lease.TERM.toNanos();

  private final Lease lease;
  private final PhysicalConnection physical;
  private Formlock formlock;
  private Formlock onDisk;
  private @Nullable Coverage coverage;

  /** Going back only once stops two tables that want different policies from taking turns. */
  private boolean wentBack;

  private long readAt;
  private @Nullable Ledger readFor;

  ActivePolicy(Lease lease, PhysicalConnection physical, Formlock given) {
    this.lease = lease;
    this.physical = physical;
    this.formlock = physical.inPlaceOf(given);
    this.onDisk = formlock;
    this.readAt = lease.ticker().nanos() - TERM_NANOS - 1;
  }

  Formlock formlock() {
    return formlock;
  }

  Coverage coverage() {
    if (coverage == null) {
      coverage = new Coverage(lease, formlock);
    }
    return coverage;
  }

  Map<String, ProtectedColumn> protectedColumns(Relation table) throws SQLException {
    if (table.isView()) {
      return Map.of();
    }
    int disagreements = coverage().disagreements(table);
    if (disagreements > 0) {
      lease.recorder().unsettled = true;
      considerEditedPolicy(table, disagreements);
    }
    return coverage().protectedColumns(table);
  }

  /**
   * An edit is taken up only once the ledger agrees with it better, so an application runs on
   * between the edit and the migration, and after a migration that fails. A connection that began
   * under such an edit goes back to what the ledger names.
   */
  private void considerEditedPolicy(Relation table, int disagreements) throws SQLException {
    Ledger ledger = coverage().ledger(table.name());
    Formlock latest = onDisk(!ledger.equals(readFor));
    readFor = ledger;
    if (!latest.equals(formlock)) {
      adoptIfBetter(latest, table, disagreements);
    } else if (!wentBack) {
      for (Formlock earlier : latest.earlier()) {
        if (PolicyEdits.listsAll(earlier, latest) && adoptIfBetter(earlier, table, disagreements)) {
          wentBack = true;
          return;
        }
      }
    }
  }

  private boolean adoptIfBetter(Formlock other, Relation table, int disagreements)
      throws SQLException {
    if (new Coverage(lease, other).disagreements(table) >= disagreements) {
      return false;
    }
    formlock = other;
    coverage = null;
    physical.adopt(other);
    return true;
  }

  /** The ledger may have moved on since the plan was made, to agree with the policy on disk. */
  boolean takesUpEditedPolicy(Collection<ProtectedColumn> columns) throws SQLException {
    Formlock before = formlock;
    for (ProtectedColumn column : columns) {
      protectedColumns(coverage().describe(column.table()));
    }
    return !before.equals(formlock);
  }

  /** The policy and keyring as their files are, read at most once a lease unless it is urgent. */
  private Formlock onDisk(boolean urgent) {
    long now = lease.ticker().nanos();
    if (urgent || now - readAt > TERM_NANOS) {
      readAt = now;
      onDisk = formlock.latest();
    }
    return onDisk;
  }

  boolean hasBeenEdited() {
    return !onDisk(false).equals(formlock);
  }
}
