package io.formlock.cli;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.nio.file.Path;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * What every subcommand has: a terminal and {@code --json}. A subcommand reports failure by
 * throwing, which {@link FailureReporter} turns into one line and an exit code. Its {@code footer}
 * holds its examples.
 */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class Subcommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--json", order = 1000, description = "Print the result, or the error, as JSON.")
  boolean json;

  abstract ExitCode run() throws Exception;

  @Override
  public final Integer call() throws Exception {
    return run().code;
  }

  final Terminal terminal() {
    return ((Main) spec.root().userObject()).terminal;
  }

  /** Prints a result: a record, map or list under {@code --json}, and otherwise the text. */
  final ExitCode report(Object result, String text) {
    terminal().out().println(json ? gson().toJson(result) : text);
    return ExitCode.OK;
  }

  /** An error in the command line. The message must not quote a value that could be a secret. */
  final ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  /** As in "1 row" and "5,000 rows". */
  static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  static Gson gson() {
    JsonSerializer<Object> asText = (value, type, context) -> new JsonPrimitive(value.toString());
    return new GsonBuilder()
        .disableHtmlEscaping()
        .registerTypeHierarchyAdapter(Path.class, asText)
        .registerTypeHierarchyAdapter(Temporal.class, asText)
        .create();
  }
}
