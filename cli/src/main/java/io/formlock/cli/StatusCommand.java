package io.formlock.cli;

import io.formlock.Formlock;
import io.formlock.jdbc.ledger.LedgerEntry;
import io.formlock.operations.migrate.ColumnStatus;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code formlock status}. */
@Command(
    name = "status",
    description = "Show how each protected column is stored, by the ledger. Changes nothing.",
    footer = {
      "  formlock status --url jdbc:postgresql://localhost/shop --user shop",
      "  formlock status --url jdbc:h2:./shop --json"
    })
final class StatusCommand extends Subcommand {
  @Mixin private PolicyOption policy = new PolicyOption();
  @Mixin private DatabaseOption database = new DatabaseOption();

  /**
   * The result as JSON.
   *
   * @param ready whether an application with this policy can use every column
   */
  private record Report(String keyring, boolean ready, List<ColumnStatus> columns) {}

  @Override
  ExitCode run() throws SQLException {
    Formlock formlock = policy.open();
    List<ColumnStatus> columns;
    try (Connection connection = database.connect(terminal())) {
      columns = ColumnStatus.read(connection, formlock);
    }
    TextTable table = new TextTable("Column", "Field", "State", "Key", "Keyring", "Since");
    StringJoiner notes = new StringJoiner(System.lineSeparator());
    for (ColumnStatus column : columns) {
      LedgerEntry.Subject entry = column.entry();
      table.row(
          column.column(),
          column.field(),
          column.state(),
          entry == null || entry.keyVersion() == 0 ? "" : entry.keyVersion(),
          entry == null ? "" : entry.keyringId(),
          entry == null ? "" : Instant.ofEpochSecond(entry.changedAt() / 1_000_000));
      if (!column.advice().isEmpty()) {
        notes.add(TextTable.printable(column.column() + " " + column.advice()));
      }
      if (entry != null && column.state().equals("changed")) {
        notes.add("  It is stored as " + TextTable.printable(entry.definition()));
      }
    }
    boolean ready = notes.length() == 0;
    return report(
        new Report(formlock.keyringId(), ready, columns),
        "%s%n%n%s".formatted(table, ready ? "Every column is as the policy says." : notes));
  }
}
