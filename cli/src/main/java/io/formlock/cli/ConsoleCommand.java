package io.formlock.cli;

import io.formlock.FormlockException;
import io.formlock.keys.KeyringException;
import io.formlock.keys.MasterKey;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code formlock console}. */
@Command(
    name = "console",
    description = {
      "Serve the web console, to design formats, edit the policy and run migrations.",
      "Without --policy, --url or --config it opens on a demo database."
    },
    footer = {
      "  formlock console",
      "  formlock console --policy formlock.yaml --url 'jdbc:postgresql://localhost/shop?user=me'",
      "  formlock console --policy formlock.yaml --config console.yaml --port 8443"
    })
final class ConsoleCommand extends Subcommand {
  @Mixin private PolicyOption policy = new PolicyOption();

  @Option(
      names = {"-u", "--url"},
      paramLabel = "URL",
      description = "A database's own JDBC URL. Password: $FORMLOCK_DB_PASSWORD.")
  private @Nullable String url;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "A YAML file of databases, users, single sign-on and TLS.")
  private @Nullable Path config;

  @Option(names = "--port", paramLabel = "N", description = "Default: 8080. 0 takes a free one.")
  private int port = 8080;

  @Option(
      names = "--address",
      paramLabel = "IP",
      description = "The address to listen on. Default: 127.0.0.1, this machine alone.")
  private String address = "127.0.0.1";

  private record Started(String url, @Nullable String password, List<String> notes) {}

  @Override
  ExitCode run() throws InterruptedException {
    if (port < 0 || port > 65_535) {
      throw usage("--port takes a number from 0 to 65535");
    }
    ConsoleServer server =
        ServiceLoader.load(ConsoleServer.class)
            .findFirst()
            .orElseThrow(
                () ->
                    new FormlockException(
                        "the console is not on the class path; run ./formlock console or"
                            + " formlock-console-all.jar"));
    boolean demo = !policy.isGiven() && url == null && config == null;
    ConsoleServer.Launch launch =
        new ConsoleServer.Launch(
            demo ? null : policy.file(), demo ? null : master(), url, config, address, port);
    try (ConsoleServer.Running console = server.start(launch)) {
      Started started = new Started(console.url(), console.password(), console.notes());
      report(started, text(started));
      console.await();
    }
    return ExitCode.OK;
  }

  /** Formats and the policy can be worked on without keys, so only a wrong secret is fatal. */
  private @Nullable MasterKey master() {
    try {
      policy.open();
      return policy.master();
    } catch (KeyringException e) {
      if (e.reason() != KeyringException.Reason.MISSING
          && e.reason() != KeyringException.Reason.MASTER_KEY_UNAVAILABLE) {
        throw e;
      }
      terminal().err().println("formlock: starting without keys: " + e.getMessage());
      return null;
    }
  }

  private static String text(Started started) {
    StringBuilder text = new StringBuilder("The Formlock console is at " + started.url() + "\n\n");
    if (started.password() != null) {
      text.append("  User:     admin\n  Password: ").append(started.password()).append("\n\n");
    }
    started.notes().forEach(note -> text.append(note).append('\n'));
    return text.append("Press Ctrl-C to stop it.").toString();
  }
}
