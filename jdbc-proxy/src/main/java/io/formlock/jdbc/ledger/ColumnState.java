package io.formlock.jdbc.ledger;

import io.formlock.Formlock;
import io.formlock.jdbc.error.Errors;
import io.formlock.jdbc.schema.Relation;
import io.formlock.policy.FieldDefinition;
import java.sql.SQLException;
import java.util.Optional;

/** How a column's entry in the ledger compares with a policy and its keyring. */
public enum ColumnState {
  CURRENT("is encrypted as the policy says", ""),
  NO_ENTRY(
      "holds values but has no entry in the ledger, so they are taken to be plaintext",
      "Encrypt them with 'formlock migrate'. If that was done, let this user read "
          + LedgerTable.NAME
          + "."),
  MIGRATING(
      "is being migrated",
      "Try again when that ends; if it was interrupted, run 'formlock migrate' again."),
  CHANGED(
      "is encrypted under another format or key than the policy now gives it",
      "Put the policy back as 'formlock status' shows it, or re-encrypt the column with 'formlock"
          + " migrate'."),
  DROPPED(
      "is encrypted, but the policy does not list it",
      "List it in the policy, or decrypt it with 'formlock migrate'."),
  RECREATED(
      "holds values, but has been dropped and created again since its entry in the ledger was made",
      "Run 'formlock migrate' with --plaintext for it or, if it was restored from a backup of"
          + " ciphertext, with --encrypted."),
  OTHER_KEYRING(
      "is encrypted under another keyring",
      "Use the keyring that 'formlock status' names; no other can decrypt it."),
  OTHER_KEY(
      "is encrypted under a data key that this copy of the keyring lacks",
      "Use the copy of the keyring with which it was last migrated."),
  DAMAGED(
      "has an entry in the ledger that fails its MAC, so it was edited outside Formlock",
      "Restore that row of " + LedgerTable.NAME + " from a backup."),
  NEWER_RELEASE("has an entry in the ledger from a later release", "Upgrade Formlock.");

  private final String problem;
  private final String wayOut;

  ColumnState(String problem, String wayOut) {
    this.problem = problem;
    this.wayOut = wayOut;
  }

  /** The state of a column of a table in the ledger's schema. */
  public static ColumnState of(Formlock formlock, Ledger ledger, Relation table, String column) {
    return of(
        formlock,
        ledger,
        table,
        column,
        formlock.policy().fieldOf(table.name().schema(), table.name().name(), column));
  }

  static ColumnState of(
      Formlock formlock,
      Ledger ledger,
      Relation table,
      String column,
      Optional<FieldDefinition> field) {
    Optional<LedgerEntry> found = ledger.entry(table.name().name(), column);
    if (found.isEmpty()) {
      return NO_ENTRY;
    }
    LedgerEntry entry = found.get();
    ColumnState trust = ofSignature(formlock, entry);
    if (trust != CURRENT) {
      return trust;
    } else if (entry.isMigrating()) {
      return MIGRATING;
    } else if (ledger.predates(entry, table)) {
      return RECREATED;
    }
    return field
        .map(FieldDefinition::canonical)
        .map(wanted -> wanted.equals(entry.subject().definition()) ? CURRENT : CHANGED)
        .orElse(DROPPED);
  }

  /** {@link #CURRENT} if a keyring can vouch for an entry and decrypt its column. */
  public static ColumnState ofSignature(Formlock formlock, LedgerEntry entry) {
    if (entry.subject().format() > LedgerEntry.FORMAT) {
      return NEWER_RELEASE;
    } else if (!entry.subject().keyringId().equals(formlock.keyringId())) {
      return OTHER_KEYRING;
    } else if (!entry.isSignedBy(formlock)) {
      return DAMAGED;
    }
    return entry.keyIsIn(formlock) ? CURRENT : OTHER_KEY;
  }

  /** What is the matter, as words to follow the column's name. */
  public String problem() {
    return problem;
  }

  /** What mends it, as a sentence. */
  public String wayOut() {
    return wayOut;
  }

  SQLException error(String column) {
    return this == MIGRATING
        ? Errors.retry(column + " " + problem + ". " + wayOut)
        : Errors.refused(column + " " + problem, wayOut);
  }
}
