package io.formlock.cli;

import io.formlock.keys.Keyring;
import io.formlock.keys.KeyringFile;
import io.formlock.keys.MasterKey;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code formlock keys derive}. */
@Command(
    name = "derive",
    description = {
      "Write the keyring of one tenant or device, which reveals nothing of any other.",
      "Its passphrase comes from FORMLOCK_NEW_PASSPHRASE, FORMLOCK_NEW_PASSPHRASE_FILE or a prompt."
    },
    footer = "  formlock keys derive --identity tenant-42 --out tenant-42.keyring")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class KeysDeriveCommand extends Subcommand {
  @Mixin private PolicyOption policy;
  @Mixin private NewMasterOption master;

  @Option(names = "--identity", required = true, paramLabel = "ID", description = "Whose keys.")
  private String identity;

  @Option(
      names = {"-o", "--out"},
      required = true,
      paramLabel = "FILE",
      description = "The keyring to create.")
  private Path out;

  private record Result(Path keyring, String id, String identity) {}

  @Override
  ExitCode run() {
    Keyring derived = policy.open().keyring().forIdentity(identity);
    KeyringFile.create(
        out,
        master.resolve(terminal(), MasterKey.PASSPHRASE, NewMasterOption.NEW_PASSPHRASE),
        derived);
    return report(
        new Result(out, derived.id(), identity),
        "Created %s (id %s) for %s.".formatted(out, derived.id(), identity));
  }
}
