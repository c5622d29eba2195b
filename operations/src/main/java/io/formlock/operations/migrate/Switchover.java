package io.formlock.operations.migrate;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.ledger.Fence;
import io.formlock.jdbc.ledger.Undo;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.operations.backend.RowReplacer;
import io.formlock.operations.migrate.Progress.Phase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The part of a migration that writes. It commits three times: the marks that close the columns;
 * all the values together with their new definitions; and the entries that open the columns again.
 * A crash between any two leaves a ledger that is true, and the next run goes on from it.
 */
@SuppressWarnings("try") // Each Undo is there to be closed.
final class Switchover {
  private final Inspector inspector;
  private final Connection connection;
  private final RowReplacer replacer;
  private final Formlock formlock;
  private final List<Change> changes;
  private final List<Relation> tables;
  private final Duration patience;
  private final Fence fence;
  private final Progress progress;
  private long rows;

  Switchover(
      Inspector inspector,
      RowReplacer replacer,
      Formlock formlock,
      List<Change> changes,
      Duration patience,
      Progress progress) {
    this.inspector = inspector;
    this.connection = inspector.sql().connection();
    this.replacer = replacer;
    this.formlock = formlock;
    this.changes = changes;
    this.tables = changes.stream().map(change -> change.site().table()).distinct().toList();
    this.patience = patience;
    this.fence = new Fence(inspector, patience);
    this.progress = progress;
  }

  /** Returns the number of rows rewritten. */
  long run() throws SQLException {
    LedgerMarks marks = new LedgerMarks(inspector, formlock, changes);
    try (Undo open = () -> inTransaction(marks::open)) {
      inTransaction(marks::close);
      progress.report(Phase.WAITING, "", 0, 0);
      fence.awaitSnapshots(marks.ledgers());
      long visible = System.nanoTime();
      if (!(replacer.canStartEarly() && switchEarly(marks, visible))) {
        fence.awaitLeases(visible);
        try (Undo prepared = replacer.prepare(tables, patience)) {
          inTransaction(() -> rewrite(marks));
        }
      }
      progress.report(Phase.FINISHING, "", 0, 0);
    }
    return rows;
  }

  /**
   * Rewrites while the leases run out, and returns whether that was committed. A write under an old
   * lease would queue behind the locks and land among the new values, so if anything that early is
   * queueing, the work is given up to let it in first.
   */
  private boolean switchEarly(LedgerMarks marks, long visible) throws SQLException {
    AtomicBoolean clear = new AtomicBoolean();
    inTransaction(
        () -> {
          rewrite(marks);
          fence.awaitLeases(visible);
          clear.set(!replacer.blocksStaleClient(Fence.LEASES));
          if (!clear.get()) {
            connection.rollback();
          }
        });
    return clear.get();
  }

  private void rewrite(LedgerMarks marks) throws SQLException {
    rows = 0;
    marks.advance();
    lockTables();
    rewriteTables();
  }

  private void inTransaction(RowReplacer.Body body) throws SQLException {
    int isolation = connection.getTransactionIsolation();
    connection.setTransactionIsolation(replacer.isolation());
    connection.setAutoCommit(false);
    try (Undo level = () -> connection.setTransactionIsolation(isolation);
        Undo mode = () -> connection.setAutoCommit(true);
        Undo unfinished = connection::rollback) {
      body.run();
      connection.commit();
    }
  }

  private void lockTables() throws SQLException {
    for (Relation table : tables) {
      fence.lock(table.name());
      // A column added since the plan was made would be left out of the copy.
      if (!inspector.describe(table.name()).equals(Optional.of(table))) {
        throw Errors.retry(
            table.name() + " has been altered meanwhile, so nothing was changed. Run this again.");
      }
    }
  }

  private void rewriteTables() throws SQLException {
    List<Change> filled = new ArrayList<>();
    for (Change change : changes) {
      if (change.rewritesValues() && !change.site().contents(inspector).isEmpty()) {
        filled.add(change);
      }
    }
    Map<Relation, List<Change>> byTable = Change.byTable(filled);
    replacer.withoutSideEffects(
        byTable.keySet(),
        () -> {
          for (Map.Entry<Relation, List<Change>> table : byTable.entrySet()) {
            List<Converter> converters =
                Converter.of(formlock, inspector.session().dialect(), table.getValue());
            for (RelationName part : replacer.parts(table.getKey())) {
              Relation described = inspector.describe(part).orElseThrow();
              rows += new TableRewrite(inspector, replacer, described, converters, progress).run();
            }
          }
          progress.report(Phase.WRITING, "", 0, 0);
        });
  }
}
