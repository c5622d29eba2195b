package io.formlock.cli;

import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The root command. Each subcommand is a {@link Subcommand} in its own file. */
@Command(
    name = "formlock",
    description = "Format-preserving encryption for databases and files.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      DemoCommand.class,
      ScanCommand.class,
      KeysCommand.class,
      CheckCommand.class,
      MigrateCommand.class,
      StatusCommand.class,
      ExplainCommand.class,
      EncryptCommand.class,
      DecryptCommand.class,
      FormatCommand.class,
      ConsoleCommand.class,
    },
    footer = {
      "  formlock demo",
      "  formlock keys init",
      "  formlock encrypt --field ssn 219-44-1001",
      "  formlock encrypt --help"
    })
public final class Main {
  /** It quotes a malformed URL, password and all. A logger that nothing holds loses its level. */
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  final Terminal terminal;

  private Main(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Runs the command and exits with one of the codes that {@code --help} lists. */
  public static void main(String[] args) {
    DRIVER_LOG.setLevel(Level.OFF);
    System.exit(run(Terminal.system(), args));
  }

  /** Runs the command within this JVM and returns its exit code. */
  public static int run(Terminal terminal, String... args) {
    CommandLine command = new CommandLine(new Main(terminal));
    FailureReporter failures = new FailureReporter(terminal);
    command
        .setOut(terminal.out())
        .setErr(terminal.err())
        .setExpandAtFiles(false) // A value may start with '@'.
        .setPosixClusteredShortOptionsAllowed(false) // Or the value -hat would ask for help.
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(failures)
        .setExecutionExceptionHandler(failures);
    styleHelp(command);
    command.getCommandSpec().usageMessage().exitCodeList(ExitCode.descriptions());
    command.getCommandSpec().usageMessage().exitCodeListHeading("%nExit codes:%n");
    return command.execute(args);
  }

  /** Gives every command the same layout, in which the footer holds its examples. */
  private static void styleHelp(CommandLine command) {
    UsageMessageSpec help = command.getCommandSpec().usageMessage();
    help.sortOptions(false).abbreviateSynopsis(true).width(100).longOptionsMaxWidth(28);
    help.optionListHeading("%nOptions:%n").commandListHeading("%nCommands:%n");
    if (help.footer().length > 0) {
      help.footerHeading("%nExamples:%n");
    }
    command.getSubcommands().values().forEach(Main::styleHelp);
  }
}
