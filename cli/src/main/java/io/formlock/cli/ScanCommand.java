package io.formlock.cli;

import io.formlock.FormlockException;
import io.formlock.io.IoErrors;
import io.formlock.operations.scan.Omission;
import io.formlock.operations.scan.Scan;
import io.formlock.operations.scan.Suggestion;
import io.formlock.policy.ColumnName;
import io.formlock.policy.Policy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code formlock scan}. */
@Command(
    name = "scan",
    description = {
      "Find the columns that look sensitive, and write a draft policy.",
      "It reads a sample of each table, prints no value, and never overwrites a file."
    },
    footer = {
      "  formlock scan --url jdbc:postgresql://localhost/shop --user shop",
      "  formlock scan --url jdbc:h2:./shop --sample 10000 --out draft.yaml"
    })
final class ScanCommand extends Subcommand {
  @Mixin private PolicyOption policy = new PolicyOption();
  @Mixin private DatabaseOption database = new DatabaseOption();

  @Option(
      names = {"-o", "--out"},
      paramLabel = "FILE",
      description =
          "Where to write the draft. Default: the policy's file or, if that exists and is added"
              + " to, formlock.draft.yaml beside it.")
  private @Nullable Path out;

  @Option(
      names = "--sample",
      paramLabel = "ROWS",
      description = "How many rows to read from each table. Default: 1000.")
  private int rows = Scan.DEFAULT_ROWS;

  /**
   * The result as JSON.
   *
   * @param draft the file; null if there was nothing to suggest
   */
  private record Report(
      @Nullable Path draft, int tables, List<Suggestion> suggestions, List<Omission> omissions) {}

  @Override
  ExitCode run() throws SQLException {
    if (rows < 1 || rows > Scan.MOST_ROWS) {
      throw usage("--sample takes a number of rows from 1 to " + Scan.MOST_ROWS);
    }
    Policy existing = Files.exists(policy.file()) ? policy.policy() : null;
    Path usual =
        existing == null ? policy.file() : policy.file().resolveSibling("formlock.draft.yaml");
    Path file = out != null ? out : usual;
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new FormlockException(
          file + " already exists; move it away, or name another with --out");
    }
    Scan.Result result;
    try (Connection connection = database.connect(terminal());
        TableProgress progress = new TableProgress()) {
      result = Scan.run(connection, existing, rows, progress);
    }
    if (result.tables() == 0) {
      throw new FormlockException("this user sees no tables there; check the URL and the user");
    }
    boolean writes = !result.suggestions().isEmpty();
    if (writes) {
      try {
        Files.writeString(file, result.draft(), StandardOpenOption.CREATE_NEW);
      } catch (IOException e) {
        throw IoErrors.cannot("write " + file, e);
      }
    }
    return report(
        new Report(writes ? file : null, result.tables(), result.suggestions(), result.omissions()),
        describe(result, file));
  }

  private static String describe(Scan.Result result, Path file) {
    StringJoiner text = new StringJoiner(System.lineSeparator());
    TextTable table = new TextTable("Column", "Field", "Format", "Why");
    int columns = 0;
    for (Suggestion each : result.suggestions()) {
      for (ColumnName column : each.columns()) {
        table.row(
            column, each.field(), each.options().getOrDefault("format", "regex"), each.reason());
        columns++;
      }
    }
    if (columns > 0) {
      text.add(table.toString()).add("");
    }
    for (Omission omission : result.omissions()) {
      text.add(TextTable.printable("Left out " + omission.subject() + ": " + omission.reason()))
          .add("");
    }
    String scanned = "Scanned " + count(result.tables(), "table");
    return text.add(
            columns == 0
                ? scanned + " and found nothing to add, so no file was written."
                : "%s and wrote %s, which adds %s. Review it, then run 'formlock check'."
                    .formatted(scanned, file, count(columns, "column")))
        .toString();
  }

  /** A bar that starts once the number of tables is known. */
  private final class TableProgress implements Scan.Listener, AutoCloseable {
    private @Nullable ProgressBar bar;

    @Override
    public void reached(String table, int done, int total) {
      if (bar == null) {
        bar = terminal().progress("Scanning", total, "tables");
      }
      bar.update(done);
    }

    @Override
    public void close() {
      if (bar != null) {
        bar.close();
      }
    }
  }
}
