package io.formlock.cli;

import java.sql.SQLException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code formlock demo}. */
@Command(
    name = "demo",
    description = {
      "Run a small application and show what it sees beside what the database holds.",
      "It needs no policy or passphrase: its key is made up and forgotten."
    },
    footer = {
      "  formlock demo",
      "  formlock demo --url 'jdbc:postgresql://localhost/test?user=me'"
    })
final class DemoCommand extends Subcommand {
  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "Run on your own server, in tables that the demo creates and removes.")
  private String url = "jdbc:h2:mem:formlock_demo";

  @Override
  ExitCode run() throws SQLException {
    try (DemoShop shop = DemoShop.open(url.replaceFirst("^jdbc:formlock:", "jdbc:"))) {
      DemoShop.Tour tour = shop.tour();
      return report(tour, text(tour));
    }
  }

  private static String text(DemoShop.Tour tour) {
    TextTable rows = new TextTable("", "The application sees", "The database holds");
    String group = null;
    for (DemoShop.Pair value : tour.values()) {
      if (!value.row().equals(group)) {
        rows.row("", "", "");
        group = value.row();
      }
      rows.row(value.column(), value.seen(), value.stored());
    }
    return """
        Formlock on %s

        1. Store. The application runs ordinary INSERT and SELECT statements.

        %s

           Each ciphertext has its plaintext's format. The card numbers keep their first six
           and last four digits, and still pass the Luhn check.

        2. Look up. The database searches ciphertext, so its indexes still work.

        %s

        3. Join. One field has the same ciphertext in every table.

        %s

        4. Refuse. A value outside its format is never stored or sent.

        %s

        To do this in your own application, write a policy, run 'formlock keys init' and put
        'formlock:' after 'jdbc:' in its URL. This demo's policy:

        %s"""
        .formatted(
            tour.database(),
            indented(rows),
            indented(exchange(tour.lookup())),
            indented(exchange(tour.join())),
            indented(exchange(tour.refusal())),
            indented(tour.policy()));
  }

  private static String exchange(DemoShop.Exchange exchange) {
    return String.join(
        "\n",
        labelled("Application", exchange.asked()),
        labelled("Database", exchange.sent()),
        labelled("Answer", exchange.answer()));
  }

  /** Wraps the text beside its label, so that it fits a terminal of 100 columns. */
  private static String labelled(String label, String text) {
    String wrapped = text.replaceAll("(.{1,82})(?: |$)", "$1\n").strip();
    return "%-13s%s".formatted(label, wrapped.replaceAll("\n+", "\n" + " ".repeat(13)));
  }

  private static String indented(Object text) {
    return text.toString().indent(3).replaceAll("(?m) +$", "").stripTrailing();
  }
}
