package io.formlock.jdbc.ledger;

import io.formlock.FieldCipher;
import io.formlock.jdbc.dialect.Session;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Column;
import io.formlock.jdbc.schema.Listing;
import io.formlock.jdbc.schema.ProtectedColumn;
import io.formlock.jdbc.schema.Relation;
import io.formlock.jdbc.schema.RelationName;
import io.formlock.policy.FieldDefinition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds ciphertext under a name that the policy does not list, after another client has renamed its
 * column or table. Read as plain text, it would pass for the application's data.
 */
final class RenameDetector {
  private static final int SAMPLE_ROWS = 100;

  private final SideQueries side;
  private final Lease lease;
  private final Coverage coverage;

  /**
   * A column that may be an encrypted one under a new name.
   *
   * @param lost the entry whose own column has vanished
   */
  record Suspect(ProtectedColumn column, LedgerEntry lost) {
    SQLException refusal() {
      return Errors.refused(
          "%s may be the encrypted column %s.%s under a new name, since that has vanished"
              .formatted(column, lost.table(), lost.column()),
          "Rename it back, or correct the policy and run 'formlock migrate' with --encrypted for it."
              + " If the column was dropped, take it out of the policy.");
    }
  }

  RenameDetector(SideQueries side, Lease lease, Coverage coverage) {
    this.side = side;
    this.lease = lease;
    this.coverage = coverage;
  }

  /** Asks nothing about the table itself unless something has vanished. */
  List<Suspect> in(RelationName name) throws SQLException {
    List<Suspect> renames = new ArrayList<>();
    Ledger ledger = coverage.ledger(name);
    List<Listing> present =
        lease.meanings(
            name.schema(), ledger.entries().stream().map(LedgerEntry::table).distinct().toList());
    for (LedgerEntry entry : ledger.entries()) {
      Optional<FieldDefinition> field =
          coverage.formlock.policy().fieldOf(name.schema(), entry.table(), entry.column());
      if (field.isEmpty() || entry.isVoid()) {
        continue;
      }
      for (Column column : candidates(name, ledger, entry, present)) {
        Relation table = coverage.describe(name);
        FieldCipher cipher = coverage.formlock.cipher(field.get());
        if (!ledger.predates(entry, table)
            && coverage.owner(table, column.name()).isEmpty()
            && Fit.misfit(column, field.get()).isEmpty()
            && holdsCiphertext(name, column, cipher)) {
          renames.add(new Suspect(new ProtectedColumn(name, column, field.get(), cipher), entry));
        }
      }
    }
    return renames;
  }

  /** Any column of a table that has lost one, and the namesake of one whose table is lost. */
  private List<Column> candidates(
      RelationName name, Ledger ledger, LedgerEntry entry, List<Listing> present)
      throws SQLException {
    if (ledger.naming().sameTable(entry.table(), name.name())) {
      List<Column> columns = coverage.describe(name).columns();
      return namesakes(columns, ledger, entry).isEmpty() ? columns : List.of();
    }
    for (Listing listing : present) {
      if (listing.kind() == Listing.Kind.TABLE
          && ledger.naming().sameTable(listing.name().name(), entry.table())) {
        return List.of();
      }
    }
    return namesakes(coverage.describe(name).columns(), ledger, entry);
  }

  private static List<Column> namesakes(List<Column> columns, Ledger ledger, LedgerEntry entry) {
    return columns.stream()
        .filter(column -> ledger.naming().sameColumn(column.name(), entry.column()))
        .toList();
  }

  private boolean holdsCiphertext(RelationName table, Column column, FieldCipher cipher)
      throws SQLException {
    Session session = lease.session();
    String query =
        "SELECT %1$s FROM %2$s WHERE %1$s IS NOT NULL"
            .formatted(session.quote(column.name()), session.quote(table));
    String firstRows = session.dialect().ledgerSql().firstRows(query, SAMPLE_ROWS);
    List<String> sample = side.attempt(() -> side.inspector.sql().strings(firstRows));
    return !sample.isEmpty()
        && (!column.type().isText()
            || sample.stream()
                .map(String::stripTrailing)
                .allMatch(value -> cipher.passes(value) || cipher.format().acceptsStored(value)));
  }
}
