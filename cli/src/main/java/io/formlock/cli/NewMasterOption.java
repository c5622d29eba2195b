package io.formlock.cli;

import io.formlock.FormlockException;
import io.formlock.keys.EnvironmentSecrets;
import io.formlock.keys.MasterKey;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --master} option, as a mixin, of the commands that wrap a keyring afresh. */
final class NewMasterOption {
  /** The variable for a passphrase other than the one that opens the policy's keyring. */
  static final String NEW_PASSPHRASE = "FORMLOCK_NEW_PASSPHRASE";

  @Option(
      names = "--master",
      paramLabel = "KEY",
      description = "The master key: passphrase, vault:MOUNT/KEY or keystore:ALIAS.")
  private @Nullable String name;

  /** The chosen master key, or else {@code fallback}. A passphrase comes from {@code variable}. */
  MasterKey resolve(Terminal terminal, String fallback, String variable) {
    String chosen = name != null ? name : fallback;
    if (!chosen.equals(MasterKey.PASSPHRASE)) {
      return MasterKey.named(chosen, terminal.environment());
    }
    return MasterKey.passphrase(
        EnvironmentSecrets.find(variable, terminal.environment())
            .or(() -> askTwice(terminal))
            .orElseGet(() -> EnvironmentSecrets.require(variable, terminal.environment())));
  }

  private static Optional<String> askTwice(Terminal terminal) {
    Optional<String> first = terminal.askSecret("New passphrase:");
    if (first.isPresent() && !first.equals(terminal.askSecret("Again:"))) {
      throw new FormlockException("the two passphrases differ; nothing was changed");
    }
    return first;
  }
}
