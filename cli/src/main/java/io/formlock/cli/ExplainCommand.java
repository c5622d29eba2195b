package io.formlock.cli;

import io.formlock.Formlock;
import io.formlock.operations.explain.Explanation;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code formlock explain}. */
@Command(
    name = "explain",
    description = "Show what a statement sends, computes and reveals. Runs nothing.",
    footer = {
      "  formlock explain --url jdbc:h2:./shop \"SELECT id FROM customers WHERE name LIKE ?\""
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExplainCommand extends Subcommand {
  @Mixin private PolicyOption policy = new PolicyOption();
  @Mixin private DatabaseOption database = new DatabaseOption();

  @Parameters(paramLabel = "SQL", description = "The statement, with ? for each parameter.")
  private String sql;

  @Override
  ExitCode run() throws SQLException {
    if (sql.isBlank()) {
      throw usage("the statement is empty");
    }
    Formlock formlock = policy.open();
    Explanation found;
    try (Connection connection = database.connect(terminal())) {
      found = Explanation.of(connection, formlock, sql);
    }
    StringJoiner text = new StringJoiner(System.lineSeparator());
    text.add(
        (found.route() == Explanation.Route.REFUSED ? "Refused. " : "")
            + TextTable.printable(found.summary()));
    section(
        text,
        "The database is sent",
        IntStream.range(0, found.sent().size())
            .mapToObj(
                i ->
                    "%s. %s:\n   %s"
                        .formatted(i + 1, found.sent().get(i).purpose(), found.sent().get(i).sql()))
            .toList());
    section(text, "Parameters", found.parameters());
    section(text, "Decrypted", found.decrypted());
    section(
        text,
        "Computed in the JVM",
        found.computed().stream()
            .map(
                each ->
                    "%s on %s, because %s.".formatted(each.construct(), each.column(), each.why()))
            .toList());
    section(text, "The JVM runs", found.operators());
    section(text, "The server can learn", found.learns());
    return report(found, text.toString());
  }

  private static void section(StringJoiner text, String heading, List<String> items) {
    if (!items.isEmpty()) {
      text.add("").add(heading + ":");
      items.stream()
          .flatMap(String::lines)
          .forEach(line -> text.add("  " + TextTable.printable(line)));
    }
  }
}
