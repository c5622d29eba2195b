package io.formlock.cli;

import io.formlock.Formlock;
import io.formlock.keys.EnvironmentSecrets;
import io.formlock.keys.MasterKey;
import io.formlock.keys.SealedKeyring;
import io.formlock.policy.Location;
import io.formlock.policy.Policy;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code --policy} option, as a mixin, and the policy and keys that it leads to. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PolicyOption {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = {"-p", "--policy"},
      paramLabel = "FILE",
      description = "The policy. Default: $FORMLOCK_POLICY, or else formlock.yaml.")
  private @Nullable Path given;

  private @Nullable Policy policy;
  private @Nullable MasterKey master;

  Path file() {
    String named = terminal().environment().getOrDefault(Location.VARIABLE, "");
    return given != null ? given : Path.of(named.isBlank() ? Location.DEFAULT_NAME : named);
  }

  boolean isGiven() {
    return given != null;
  }

  /** The policy alone, which needs no secret. */
  Policy policy() {
    if (policy == null) {
      policy = Policy.load(file());
    }
    return policy;
  }

  Path keyringFile() {
    return file().resolveSibling(policy().keyring());
  }

  SealedKeyring sealedKeyring() {
    return SealedKeyring.load(Location.of(keyringFile()));
  }

  /** The keyring's master key. A passphrase that the environment lacks is asked for. */
  MasterKey master() {
    if (master == null) {
      SealedKeyring sealed = sealedKeyring();
      Map<String, String> environment = terminal().environment();
      boolean mustAsk =
          sealed.master().equals(MasterKey.PASSPHRASE)
              && EnvironmentSecrets.find(EnvironmentSecrets.PASSPHRASE, environment).isEmpty();
      master =
          mustAsk
              ? terminal()
                  .askSecret("Passphrase:")
                  .map(MasterKey::passphrase)
                  .orElseGet(() -> sealed.masterKey(environment))
              : sealed.masterKey(environment);
    }
    return master;
  }

  /** The policy with its keys. */
  Formlock open() {
    return Formlock.open(file(), master());
  }

  private Terminal terminal() {
    return ((Main) command.root().userObject()).terminal;
  }
}
