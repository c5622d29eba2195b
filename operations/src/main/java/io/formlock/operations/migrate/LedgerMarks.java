package io.formlock.operations.migrate;

import io.formlock.Formlock;
import io.formlock.jdbc.dialect.Inspector;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.ledger.Ledger;
import io.formlock.jdbc.ledger.LedgerEntry;
import io.formlock.jdbc.ledger.LedgerEntry.State;
import io.formlock.jdbc.ledger.LedgerTable;
import io.formlock.operations.survey.Survey;
import io.formlock.operations.survey.SurveyedColumn;
import io.formlock.policy.FieldDefinition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A migration's entries in the ledgers. At every moment an entry says how its column is stored, and
 * every write names the entry that it replaces, so two migrations cannot both go on.
 */
final class LedgerMarks {
  /** A column's entry while it is closed, before its values change and after. */
  private record Mark(Change change, LedgerTable ledger, LedgerEntry before, LedgerEntry after) {}

  private final Inspector inspector;
  private final Formlock formlock;
  private final Map<String, LedgerTable> ledgers = new HashMap<>();
  private final List<Mark> marks = new ArrayList<>();

  /** Creates the ledgers that are not there yet, which may commit. */
  LedgerMarks(Inspector inspector, Formlock formlock, List<Change> changes) throws SQLException {
    this.inspector = inspector;
    this.formlock = formlock;
    Map<String, Ledger> contents = new HashMap<>();
    for (Change change : changes) {
      SurveyedColumn site = change.site();
      String schema = site.table().name().schema();
      if (!ledgers.containsKey(schema)) {
        LedgerTable ledger = new LedgerTable(inspector, schema);
        if (site.ledger().access() == Ledger.Access.ABSENT) {
          ledger.create();
        }
        ledgers.put(schema, ledger);
        contents.put(schema, ledger.read());
      }
      String identity =
          Optional.ofNullable(contents.get(schema)).orElseThrow().identityOf(site.table());
      int migrations = site.entry().map(entry -> entry.subject().migrations()).orElse(0);
      marks.add(
          new Mark(
              change,
              new LedgerTable(inspector, schema),
              entry(site, State.MIGRATING, change.from(), migrations, identity),
              entry(site, State.MIGRATING, change.to(), migrations + 1, identity)));
    }
  }

  private LedgerEntry entry(
      SurveyedColumn site,
      State state,
      @Nullable FieldDefinition field,
      int migrations,
      String identity) {
    String table = site.table().name().name();
    return LedgerEntry.about(formlock, table, site.column().name(), state, field, migrations)
        .sign(formlock, identity);
  }

  Collection<LedgerTable> ledgers() {
    return ledgers.values();
  }

  /** Closes the columns to applications. */
  void close() throws SQLException {
    for (Mark mark : marks) {
      Optional<LedgerEntry> old = mark.change().site().entry();
      if (old.isPresent()) {
        require(mark.ledger().replace(old.get(), mark.before()), mark);
      } else {
        require(insert(mark), mark);
      }
      Survey.Orphan earlier = mark.change().supersedes();
      if (earlier != null) {
        new LedgerTable(inspector, earlier.schema()).delete(earlier.entry());
      }
    }
  }

  private static boolean insert(Mark mark) throws SQLException {
    try {
      mark.ledger().insert(mark.before());
      return true;
    } catch (SQLException e) {
      if (String.valueOf(e.getSQLState()).startsWith("23")) {
        return false;
      }
      throw e;
    }
  }

  /** Records the new definitions, in the transaction that changes the values. */
  void advance() throws SQLException {
    for (Mark mark : marks) {
      require(mark.ledger().replace(mark.before(), mark.after()), mark);
    }
  }

  /**
   * Opens the columns again under whichever definition has been committed. A column that another
   * migration has since marked is left to it.
   */
  void open() throws SQLException {
    for (Mark mark : marks) {
      if (!open(mark, mark.after(), mark.change().to())) {
        open(mark, mark.before(), mark.change().from());
      }
    }
  }

  private boolean open(Mark mark, LedgerEntry closed, @Nullable FieldDefinition field)
      throws SQLException {
    if (field == null) {
      return mark.ledger().delete(closed);
    }
    int migrations = closed.subject().migrations();
    SurveyedColumn site = mark.change().site();
    return mark.ledger()
        .replace(closed, entry(site, State.ENCRYPTED, field, migrations, closed.tableIdentity()));
  }

  private static void require(boolean written, Mark mark) throws SQLException {
    if (!written) {
      throw Errors.retry(
          "the ledger's entry for %s was changed by another migration or an application, so this run changed nothing. Run it again."
              .formatted(mark.change().site()));
    }
  }
}
