package io.formlock.jdbc.ledger;

import io.formlock.jdbc.error.Errors;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;

/** Finds out whether a migration has come between a statement's plan and its execution. */
final class MigrationRace {
  private final SideQueries side;
  private final Lease lease;

  MigrationRace(SideQueries side, Lease lease) {
    this.side = side;
    this.lease = lease;
  }

  /** For a statement that has taken longer than the lease to get ready, as a large batch can. */
  void checkBefore(PlanDependencies statement) throws SQLException {
    Optional<String> table = find(statement, true);
    if (table.isPresent()) {
      throw ColumnState.MIGRATING.error(table.get());
    }
  }

  /** For one that may have reached the database after a migration had stopped waiting for it. */
  void checkAfter(PlanDependencies statement) throws SQLException {
    Optional<String> table = find(statement, false);
    if (table.isEmpty()) {
      return;
    }
    String problem =
        table.get() + " was migrated while this statement was on its way to the database";
    if (!side.isIdle()) {
      side.inspector.sql().run("ROLLBACK");
      lease.transactionEnded();
      throw Errors.rolledBack(problem + ". The transaction has been rolled back; run it again.");
    } else if (!statement.writes && statement.writable.isEmpty()) {
      throw Errors.retry(problem + ". Run it again.");
    }
    throw Errors.misuse(
        problem
            + ", and in auto-commit mode it cannot be undone. If it wrote protected values, they"
            + " are under the old policy: write them again.",
        "40003");
  }

  /** A mark alone does not spoil a statement that has run: its rows will be migrated too. */
  private Optional<String> find(PlanDependencies statement, boolean orMarked) throws SQLException {
    for (Map.Entry<String, Ledger> then : statement.ledgers().entrySet()) {
      Ledger now = lease.ask(new Question.LedgerOf(then.getKey()));
      for (String table : statement.names()) {
        if (now.access() == Ledger.Access.READ
            && (now.rewroteSince(then.getValue(), table)
                || (orMarked && now.entries(table).stream().anyMatch(LedgerEntry::isMigrating)))) {
          return Optional.of(table);
        }
      }
    }
    return Optional.empty();
  }
}
