package io.formlock.console.coverage;

import io.formlock.operations.migrate.ColumnStatus;
import java.util.Locale;

/** Where a column stands. The order is that of urgency. */
public enum ColumnProtection {
  /** The ledger and the policy disagree in a way that a migration may not mend. */
  BROKEN("Needs attention"),
  MIGRATING("Migrating"),
  /** The policy has changed, and the data has yet to follow. */
  PENDING("To migrate"),
  /** The scan thinks it sensitive, and the policy does not list it. */
  SUSPICIOUS("Suspicious"),
  PROTECTED("Protected"),
  /** The policy lists it, and the ledger could not be read. */
  UNKNOWN("In the policy"),
  PLAIN("Not protected");

  private final String label;

  ColumnProtection(String label) {
    this.label = label;
  }

  /** By what {@code formlock status} says. */
  public static ColumnProtection of(ColumnStatus status) {
    return switch (status.state()) {
      case "encrypted", "empty" -> PROTECTED;
      case "migrating" -> MIGRATING;
      case "plaintext", "changed", "dropped" -> PENDING;
      default -> BROKEN;
    };
  }

  /** What a page calls it. */
  public String label() {
    return label;
  }

  /** What an address and the style sheet call it. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
