package io.formlock.jdbc.ledger;

import io.formlock.jdbc.schema.Naming;
import io.formlock.jdbc.schema.Relation;
import java.util.List;
import java.util.Optional;

/**
 * One schema's ledger as it was when read.
 *
 * @param identity on PostgreSQL, tells this ledger from one that was restored from its dump
 * @param revision on H2, moves on with every change, even one that a snapshot does not show
 */
public record Ledger(
    Access access, List<LedgerEntry> entries, Naming naming, String identity, long revision) {

  /** Whether the ledger could be read. */
  public enum Access {
    /** There is none or, on MariaDB and H2, this user has no right to see that there is. */
    ABSENT,
    FORBIDDEN,
    READ
  }

  /** The entries of a table's columns. */
  public List<LedgerEntry> entries(String table) {
    return entries.stream().filter(entry -> naming.sameTable(entry.table(), table)).toList();
  }

  /** A column's entry. */
  public Optional<LedgerEntry> entry(String table, String column) {
    for (LedgerEntry entry : entries) {
      if (naming.sameColumn(entry.column(), column) && naming.sameTable(entry.table(), table)) {
        return Optional.of(entry);
      }
    }
    return Optional.empty();
  }

  /** What an entry in this ledger records as a table's identity. */
  public String identityOf(Relation table) {
    return identity.isEmpty() ? "" : identity + "/" + table.identity();
  }

  /**
   * Whether an entry was made for an earlier table of this name. If the ledger is itself new, both
   * came from one dump and belong together.
   */
  public boolean predates(LedgerEntry entry, Relation table) {
    String recorded = entry.tableIdentity();
    return entry.isVoid()
        || (recorded.startsWith(identity + "/") && !recorded.equals(identityOf(table)));
  }

  /** Whether a migration has rewritten a table's rows between an earlier reading and this one. */
  boolean rewroteSince(Ledger earlier, String table) {
    return earlier.entries(table).stream().anyMatch(old -> entry(table, old.column()).isEmpty())
        || entries(table).stream()
            .anyMatch(now -> now.subject().migrations() != earlier.migrations(now));
  }

  private int migrations(LedgerEntry like) {
    return entry(like.table(), like.column()).map(e -> e.subject().migrations()).orElse(0);
  }
}
