package io.formlock.cli;

import io.formlock.keys.KeyringFile;
import io.formlock.keys.MasterKey;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code formlock keys rewrap}. */
@Command(
    name = "rewrap",
    description = {
      "Wrap the same keys under another master key. No data changes.",
      "A new passphrase comes from FORMLOCK_NEW_PASSPHRASE, FORMLOCK_NEW_PASSPHRASE_FILE or a prompt."
    },
    footer = {"  formlock keys rewrap", "  formlock keys rewrap --master vault:transit/formlock"})
final class KeysRewrapCommand extends Subcommand {
  @Mixin private PolicyOption policy = new PolicyOption();
  @Mixin private NewMasterOption master = new NewMasterOption();

  private record Result(Path keyring, String id, String master) {}

  @Override
  ExitCode run() {
    MasterKey from = policy.master();
    MasterKey to = master.resolve(terminal(), from.name(), NewMasterOption.NEW_PASSPHRASE);
    Path file = policy.keyringFile();
    String id = KeyringFile.rewrap(file, from, to).id();
    return report(
        new Result(file, id, to.name()),
        "Rewrapped %s under the new master key (%s).%nEarlier copies of the file still open with the old one."
            .formatted(file, to.name()));
  }
}
