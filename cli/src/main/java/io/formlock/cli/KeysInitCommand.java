package io.formlock.cli;

import io.formlock.keys.EnvironmentSecrets;
import io.formlock.keys.KeyringFile;
import io.formlock.keys.MasterKey;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code formlock keys init}. */
@Command(
    name = "init",
    description = {
      "Create the keyring that the policy names. An existing one is never overwritten.",
      "The passphrase comes from FORMLOCK_PASSPHRASE, FORMLOCK_PASSPHRASE_FILE or a prompt."
    },
    footer = {
      "  formlock keys init --policy formlock.yaml",
      "  formlock keys init --master vault:transit/formlock"
    })
final class KeysInitCommand extends Subcommand {
  @Mixin private PolicyOption policy = new PolicyOption();
  @Mixin private NewMasterOption master = new NewMasterOption();

  private record Result(Path keyring, String id, String master) {}

  @Override
  ExitCode run() {
    Path file = policy.keyringFile();
    MasterKey key = master.resolve(terminal(), MasterKey.PASSPHRASE, EnvironmentSecrets.PASSPHRASE);
    String id = KeyringFile.create(file, key).id();
    return report(
        new Result(file, id, key.name()),
        "Created %s (id %s).%nBack it up now: without it and its master key, nothing can be decrypted."
            .formatted(file, id));
  }
}
