package io.formlock.jdbc.ledger;

import io.formlock.Formlock;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.ledger.LedgerEntry.State;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.policy.FieldDefinition;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The driver's own writes to the ledger: for columns that hold nothing, and for dropped ones. */
final class Enrolment {
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private final SideQueries side;
  private final Lease lease;
  private final Set<String> cannotCreate = new HashSet<>();

  /** The columns that this connection found empty, and that another then enrolled first. */
  private final Set<String> overtaken = new HashSet<>();

  private boolean failed;

  Enrolment(SideQueries side, Lease lease) {
    this.side = side;
    this.lease = lease;
  }

  /**
   * Gives an empty column an entry for a field. Inside a transaction the entry commits with the
   * ciphertext or not at all. Someone else may get there first, so read the ledger afterwards.
   *
   * @return whether someone has made that very entry, although this transaction may not see it
   */
  boolean enrol(Formlock formlock, Relation table, Column column, FieldDefinition field)
      throws SQLException {
    String name = table.name().name() + "." + column.name();
    LedgerTable ledgerTable = new LedgerTable(side.inspector, table.name().schema());
    Question.LedgerOf question = new Question.LedgerOf(table.name().schema());
    Ledger ledger = lease.askNow(question);
    if (ledger.access() == Ledger.Access.ABSENT) {
      create(ledgerTable, name);
      ledger = lease.askNow(question);
    }
    Optional<LedgerEntry> old = ledger.entry(table.name().name(), column.name());
    ColumnState state = ColumnState.of(formlock, ledger, table, column.name(), Optional.of(field));
    LedgerEntry entry =
        LedgerEntry.about(formlock, table.name().name(), column.name(), State.ENCRYPTED, field, 0)
            .sign(formlock, ledger.identityOf(table));
    try {
      if (old.isEmpty()) {
        side.attempt(() -> insert(ledgerTable, entry));
      } else if (ledger.predates(old.get(), table)) {
        side.attempt(() -> ledgerTable.replace(old.get(), entry));
      } else if (state == ColumnState.CHANGED && side.isIdle()) {
        side.attempt(() -> redefine(formlock, ledgerTable, table, column, old.get(), entry));
      } else {
        return false;
      }
    } catch (SQLException e) {
      if (!hasState(e, "23")) {
        throw cannotEnrol(name, ledgerTable, e);
      }
      overtaken.add(table.name() + "." + column.name());
      return isEnrolledPastSnapshot(formlock, table, column, field);
    }
    lease.changed();
    return false;
  }

  /**
   * Whether the entry that this connection tried to make exists, but is newer than its snapshot.
   */
  boolean isEnrolledPastSnapshot(
      Formlock formlock, Relation table, Column column, FieldDefinition field) throws SQLException {
    LedgerTable ledger = new LedgerTable(side.inspector, table.name().schema());
    return overtaken.contains(table.name() + "." + column.name())
        && side.read(() -> ledger.readPastSnapshot(table.name().name(), column.name()))
            .filter(theirs -> !theirs.isMigrating() && theirs.subject().migrations() == 0)
            .filter(theirs -> theirs.subject().definition().equals(field.canonical()))
            .filter(theirs -> ColumnState.ofSignature(formlock, theirs) == ColumnState.CURRENT)
            .isPresent();
  }

  /** Remembers that this connection cannot enrol, so that reads stop trying. */
  void noteFailure() {
    failed = true;
  }

  /** After the connection has gone to another server, of which nothing is known. */
  void startOver() {
    cannotCreate.clear();
    overtaken.clear();
    failed = false;
  }

  boolean hasFailed() {
    return failed;
  }

  private static boolean insert(LedgerTable ledger, LedgerEntry entry) throws SQLException {
    ledger.insert(entry);
    return true;
  }

  /** Applications on the old policy may be about to write, so this is a migration in small. */
  @SuppressWarnings("try")
  private boolean redefine(
      Formlock formlock,
      LedgerTable ledger,
      Relation table,
      Column column,
      LedgerEntry old,
      LedgerEntry wanted)
      throws SQLException {
    FieldDefinition oldField = old.field().orElse(null);
    int migrations = old.subject().migrations();
    LedgerEntry marked =
        LedgerEntry.about(
                formlock, old.table(), old.column(), State.MIGRATING, oldField, migrations)
            .sign(formlock, old.tableIdentity());
    Connection connection = side.inspector.sql().connection();
    boolean usualMode = connection.getAutoCommit();
    connection.setAutoCommit(true);
    try (Undo usual = () -> connection.setAutoCommit(usualMode);
        Undo reopen = () -> ledger.replace(marked, old)) { // finds nothing after a success
      if (!ledger.replace(old, marked)) {
        return false;
      }
      Fence fence = new Fence(side.inspector, PATIENCE, lease.ticker());
      fence.awaitClients(List.of(ledger));
      connection.setAutoCommit(false);
      try (Undo mode = () -> connection.setAutoCommit(true);
          Undo unfinished = connection::rollback) {
        fence.lock(table.name());
        boolean done =
            Contents.of(side.inspector, table, column).isEmpty() && ledger.replace(marked, wanted);
        connection.commit();
        return done;
      }
    }
  }

  private void create(LedgerTable ledger, String column) throws SQLException {
    if (side.rules.ddlCommits() && !side.isIdle()) {
      throw Errors.retry(
          "%s needs the table %s, and creating it now would commit this transaction. Roll back and run the transaction again; if this recurs, have an administrator run: %s"
              .formatted(column, ledger.name(), ledger.createStatement()));
    }
    try {
      side.attempt(() -> create(ledger));
    } catch (SQLException e) {
      if (side.read(ledger::read).access() == Ledger.Access.ABSENT) { // not just a lost race
        throw cannotEnrol(column, ledger, e);
      }
    }
    lease.changed();
  }

  private static boolean create(LedgerTable ledger) throws SQLException {
    ledger.create();
    return true;
  }

  /**
   * Creates a schema's ledger before a transaction begins, if that transaction could come to need
   * it: on MariaDB and H2 it cannot be done later without a commit.
   */
  void prepare(String schema, Coverage coverage) throws SQLException {
    if (!side.rules.ddlCommits()
        || cannotCreate.contains(schema)
        || lease.ask(new Question.LedgerOf(schema)).access() != Ledger.Access.ABSENT
        || !coverage.hasListedTable(schema)
        || !side.isIdle()) {
      return;
    }
    LedgerTable ledger = new LedgerTable(side.inspector, schema);
    try {
      side.attempt(() -> create(ledger));
      lease.changed();
    } catch (SQLException readOnlyOrDenied) {
      cannotCreate.add(schema); // Reported if and when a column has to be enrolled.
    }
  }

  /**
   * Voids the entries of the tables and columns that a statement has just dropped, so that a later
   * table of the same name does not inherit them. They stay, since a backup may need them.
   */
  void voidDropped(PlanDependencies statement) throws SQLException {
    Set<String> names = statement.names();
    for (var inSchema : statement.ledgers().entrySet()) {
      LedgerTable ledger = new LedgerTable(side.inspector, inSchema.getKey());
      for (LedgerEntry entry : lease.askNow(new Question.LedgerOf(inSchema.getKey())).entries()) {
        if (names.contains(entry.table())
            && !entry.isVoid()
            && isGone(new RelationName(inSchema.getKey(), entry.table()), entry.column())) {
          LedgerEntry voided = new LedgerEntry(entry.subject(), entry.mac(), LedgerEntry.DROPPED);
          side.attempt(() -> ledger.replace(entry, voided));
          lease.changed();
        }
      }
    }
  }

  private boolean isGone(RelationName table, String column) throws SQLException {
    return lease.askNow(new Question.Description(table)).flatMap(t -> t.column(column)).isEmpty();
  }

  private static boolean hasState(SQLException e, String stateClass) {
    return e.getSQLState() != null && e.getSQLState().startsWith(stateClass);
  }

  private static SQLException cannotEnrol(String column, LedgerTable ledger, SQLException cause) {
    if (hasState(cause, "40") || hasState(cause, "08")) {
      return cause;
    } else if (cause instanceof SQLTimeoutException || hasState(cause, "57014")) {
      return Errors.retry(
          column + " is being enrolled by another transaction. Try again when that has ended.");
    }
    SQLException refusal =
        Errors.refused(
            "%s is empty and has no entry in the ledger, and this connection could not make one (%s)"
                .formatted(
                    column, String.valueOf(cause.getMessage()).lines().findFirst().orElse("")),
            "Have an administrator run 'formlock migrate', or these: %s; GRANT SELECT, INSERT ON %s TO the application's user."
                .formatted(ledger.createStatement(), ledger.quoted()));
    refusal.initCause(cause);
    return refusal;
  }
}
