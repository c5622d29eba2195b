package io.formlock.cli;

import io.formlock.FormlockException;
import io.formlock.io.IoErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns a failure into one line on standard error and an exit code, with no secret in it. */
final class FailureReporter implements IParameterExceptionHandler, IExecutionExceptionHandler {
  private static final Pattern URL_PARAMETER =
      Pattern.compile("(?i)([?&;(,][\\w.]*(?:password|pwd|passphrase|secret|token)\\d?=)[^&;\\s]*");
  private static final Pattern URL_USER = Pattern.compile("(://[^/:@\\s]*:)[^?\\s]*@");

  private final Terminal terminal;

  private record Failure(String error, int exitCode) {}

  FailureReporter(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public int handleParseException(ParameterException e, String[] args) {
    CommandLine command = e.getCommandLine();
    if (!command.getSubcommands().isEmpty() && !(e instanceof UnmatchedArgumentException)) {
      command.usage(terminal.err());
      return ExitCode.USAGE.code;
    }
    String name = command.getCommandSpec().qualifiedName();
    return fail(describe(e) + " (see '" + name + " --help')", ExitCode.USAGE, List.of(args));
  }

  @Override
  public int handleExecutionException(Exception e, CommandLine command, ParseResult parsed) {
    return fail(describe(e), ExitCode.of(e), parsed.originalArgs());
  }

  /** picocli's own messages quote the argument at fault, which may be a plaintext. */
  private static String describe(ParameterException e) {
    if (e instanceof UnmatchedArgumentException unmatched) {
      List<String> near = unmatched.getSuggestions();
      String what =
          unmatched.isUnknownOption()
              ? "unknown option"
              : e.getCommandLine().getSubcommands().isEmpty()
                  ? "unexpected argument"
                  : "unknown command";
      return near.isEmpty() ? what : what + "; did you mean " + String.join(" or ", near) + "?";
    }
    if (e instanceof MissingParameterException) {
      return String.valueOf(e.getMessage()).replaceFirst("(?s) but found .*", "");
    }
    if (e.getArgSpec() instanceof OptionSpec option && e.getValue() != null) {
      Iterable<String> choices = option.completionCandidates();
      return "invalid value for "
          + option.longestName()
          + (choices == null ? "" : "; choose from " + String.join(", ", choices));
    }
    return String.valueOf(e.getMessage());
  }

  /** An unforeseen exception's message may quote anything, so only its place is given. */
  private static String describe(Exception e) {
    if (e instanceof UncheckedIOException unchecked && unchecked.getCause() != null) {
      return describe(unchecked.getCause());
    }
    if (e instanceof IOException io) {
      return describe(
          IoErrors.cannot(
              io instanceof FileSystemException named ? "use " + named.getFile() : "read or write",
              io));
    }
    if (e instanceof FormlockException || e instanceof SQLException) {
      return String.valueOf(e.getMessage());
    }
    StackTraceElement[] frames = e.getStackTrace();
    return "internal error: "
        + e.getClass().getName()
        + (frames.length > 0 ? " at " + frames[0] : "");
  }

  private int fail(String message, ExitCode exit, List<String> args) {
    String line = redact(message).strip().replaceAll("\\s*\\p{Cntrl}[\\s\\p{Cntrl}]*", " ");
    terminal.err().println("formlock: " + line);
    if (args.contains("--json")) {
      terminal.out().println(Subcommand.gson().toJson(new Failure(line, exit.code)));
    }
    return exit.code;
  }

  /** Hides the passwords in any URL that the text quotes. */
  static String redact(String text) {
    return URL_USER.matcher(URL_PARAMETER.matcher(text).replaceAll("$1***")).replaceAll("$1***@");
  }
}
