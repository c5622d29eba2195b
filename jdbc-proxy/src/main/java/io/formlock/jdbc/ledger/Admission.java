package io.formlock.jdbc.ledger;

import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Column.Trait;
import io.formlock.jdbc.schema.ForeignKey;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.policy.ColumnName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Decides whether one statement's protected columns may be read or written now. */
final class Admission {
  private final SideQueries side;
  private final Lease lease;
  private final Coverage coverage;
  private final Enrolment enrolment;
  private final List<Empty> empty = new ArrayList<>();

  /** A column that holds nothing yet, with the table and column that its entry is to name. */
  private record Empty(Relation owner, Column own, ProtectedColumn column, boolean write) {}

  Admission(SideQueries side, Lease lease, Coverage coverage, Enrolment enrolment) {
    this.side = side;
    this.lease = lease;
    this.coverage = coverage;
    this.enrolment = enrolment;
  }

  /**
   * Returns only if the column may be used, once {@link #enrolEmpty} has followed.
   *
   * @return whether that will hold for as long as the ledger and the table stay as they are
   */
  boolean admit(ProtectedColumn column, boolean write) throws SQLException {
    String name = column.column().name();
    Relation table = coverage.describe(column.table());
    Relation owner = coverage.owner(table, name).orElse(null);
    if (owner == null) {
      for (RenameDetector.Suspect suspect :
          new RenameDetector(side, lease, coverage).in(table.name())) {
        if (suspect.column().equals(column)) {
          coverage.requireVisible(
              new RelationName(table.name().schema(), suspect.lost().table()),
              column + " may be an encrypted column under a new name");
          throw suspect.refusal();
        }
      }
      throw Errors.retry(column + " has just been decrypted by a migration.");
    }
    if (write) {
      checkWritable(column);
    }
    if (isCurrent(owner, column)) {
      return true;
    }
    if (isForbidden(owner)) {
      throw Errors.refused(
          "this user may not read the ledger, so the state of " + column + " is unknown",
          "Have an administrator run 'formlock migrate' if there is no ledger yet, and: GRANT SELECT ON %s.%s TO the application's user."
              .formatted(owner.name().schema(), LedgerTable.NAME));
    }
    // Another connection may have enrolled and filled it since the lease began.
    Contents contents = contents(owner, name);
    if (contents == Contents.NO_VALUES && !write && !canEnrolUnnoticed()) {
      return false;
    }
    if (contents != Contents.NO_ROWS || write) {
      lease.askNow(new Question.LedgerOf(owner.name().schema()));
    }
    if (!isCurrent(owner, column)) {
      checkEmpty(owner, column, contents, write);
    }
    return false;
  }

  private boolean isCurrent(Relation owner, ProtectedColumn column) throws SQLException {
    ColumnState state = coverage.state(owner, column.column().name());
    return switch (state) {
      case CURRENT -> true;
      case NO_ENTRY, RECREATED, CHANGED -> false;
      default -> {
        // An entry for a table that is gone binds nobody, whoever signed it.
        Ledger ledger = coverage.ledger(owner.name());
        Optional<LedgerEntry> entry = ledger.entry(owner.name().name(), column.column().name());
        if (entry.isEmpty() || !ledger.predates(entry.get(), owner)) {
          throw state.error(column.toString());
        }
        yield false;
      }
    };
  }

  private Contents contents(Relation owner, String column) throws SQLException {
    Question.ContentsOf question =
        new Question.ContentsOf(owner, owner.column(column).orElseThrow());
    // Only a look through many rows is worth a lease.
    Contents known = lease.known(question);
    return known == Contents.NO_VALUES && !canEnrolUnnoticed()
        ? known
        : side.attempt(() -> lease.askNow(question));
  }

  private boolean canEnrolUnnoticed() throws SQLException {
    return !enrolment.hasFailed() && side.isIdle() && !side.isReadOnly();
  }

  private void checkEmpty(Relation owner, ProtectedColumn column, Contents contents, boolean write)
      throws SQLException {
    ColumnState state = coverage.state(owner, column.column().name());
    Column own = owner.column(column.column().name()).orElseThrow();
    if (state == ColumnState.NO_ENTRY
        && enrolment.isEnrolledPastSnapshot(coverage.formlock, owner, own, column.field())) {
      return;
    } else if (contents == Contents.HIDDEN && state == ColumnState.NO_ENTRY) {
      throw Errors.refused(
          column + " has no entry in the ledger, and row security may be hiding values in it",
          "Run 'formlock migrate' as a user to whom row security does not apply.");
    } else if (!contents.isEmpty()) {
      throw state.error(column.toString());
    } else if (contents == Contents.NO_ROWS && !write) {
      return; // Nothing to misread, and the table may yet be filled for a migration.
    }
    empty.add(new Empty(owner, own, column, write));
  }

  private boolean isForbidden(Relation owner) throws SQLException {
    RelationName ledger = new RelationName(owner.name().schema(), LedgerTable.NAME);
    return switch (coverage.ledger(owner.name()).access()) {
      case READ -> false;
      case FORBIDDEN -> true;
      case ABSENT -> lease.ask(new Question.HiddenParts(ledger)).isPresent();
    };
  }

  /**
   * Comes after all of a statement's columns have been checked, so that a refusal changes nothing.
   */
  void enrolEmpty() throws SQLException {
    for (Empty each : empty) {
      enrol(each.owner(), each.own(), each.column(), each.write());
    }
  }

  private void enrol(Relation owner, Column own, ProtectedColumn column, boolean write)
      throws SQLException {
    try {
      refuse(column, Fit.misfit(column.column(), column.field()));
      checkOthersAgree(owner, column);
      if (enrolment.enrol(coverage.formlock, owner, own, column.field())) {
        return;
      }
    } catch (SQLException e) {
      if (write) {
        throw e;
      }
      enrolment.noteFailure(); // A reader only enrols to save looking again.
      return;
    }
    lease.askNow(new Question.LedgerOf(owner.name().schema()));
    if (write && !isCurrent(owner, column)) {
      ColumnState now = coverage.state(owner, column.column().name());
      throw now == ColumnState.NO_ENTRY
          ? LedgerTable.changedSinceSnapshot()
          : now.error(column.toString());
    }
  }

  /** An application with the wrong keyring or policy must not leave its mark on empty columns. */
  private void checkOthersAgree(Relation owner, ProtectedColumn column) throws SQLException {
    String schema = owner.name().schema();
    for (LedgerEntry entry : coverage.ledger(owner.name()).entries()) {
      var field = coverage.formlock.policy().fieldOf(schema, entry.table(), entry.column());
      boolean sameField = field.equals(Optional.of(column.field()));
      ColumnState state = ColumnState.ofSignature(coverage.formlock, entry);
      if (state == ColumnState.CURRENT
          && sameField
          && !entry.isMigrating()
          && !entry.subject().definition().equals(column.field().canonical())) {
        state = ColumnState.CHANGED;
      }
      if (field.isPresent() && state != ColumnState.CURRENT && holdsValues(schema, entry)) {
        throw state.error(entry.table() + "." + entry.column());
      }
    }
  }

  private boolean holdsValues(String schema, LedgerEntry entry) throws SQLException {
    Optional<Relation> table =
        lease.ask(new Question.Description(new RelationName(schema, entry.table())));
    return table.isPresent()
        && table.get().column(entry.column()).isPresent()
        && !coverage.ledger(table.get().name()).predates(entry, table.get())
        && !contents(table.get(), entry.column()).isEmpty();
  }

  /** The column may have been altered since it was enrolled. */
  private void checkWritable(ProtectedColumn column) throws SQLException {
    refuse(column, Fit.misfit(column.column(), column.field()));
    Optional<Fit.Misfit> asKey = Fit.keyMisfit(column.column(), column.field());
    if (asKey.isPresent() && (column.column().is(Trait.UNIQUE) || isReferenced(column))) {
      refuse(column, asKey);
    } else if (asKey.isPresent()) {
      coverage.requireVisible(column.table(), column + " must not be part of a unique key");
    }
  }

  /** Only a column of the same field can hold the values that a foreign key needs. */
  private boolean isReferenced(ProtectedColumn column) throws SQLException {
    if (!column.column().is(Trait.INDEXED)) {
      return false;
    }
    for (ColumnName other : column.field().columns()) {
      String schema = Objects.requireNonNullElse(other.schema(), column.table().schema());
      RelationName child = new RelationName(schema, other.table());
      coverage.requireVisible(child, "no foreign key may refer to " + column);
      for (ForeignKey key : lease.ask(new Question.ForeignKeysFrom(child))) {
        if (key.parent().equals(column.table())
            && key.parentColumn().equalsIgnoreCase(column.column().name())) {
          return true;
        }
      }
    }
    return false;
  }

  static void refuse(ProtectedColumn column, Optional<Fit.Misfit> misfit) throws SQLException {
    if (misfit.isPresent()) {
      throw Errors.refused(column + " " + misfit.get().problem(), misfit.get().wayOut());
    }
  }
}
