package io.formlock.cli;

import io.formlock.keys.Rotation;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code formlock keys rotate}. */
@Command(
    name = "rotate",
    description = {
      "Add a data key and pin it in the policy. Old keys stay, for backups.",
      "No data changes until 'formlock migrate' moves it to the new key."
    },
    footer = {"  formlock keys rotate", "  formlock keys rotate --field ssn --field card"})
final class KeysRotateCommand extends Subcommand {
  @Mixin private PolicyOption policy = new PolicyOption();

  @Option(
      names = {"-f", "--field"},
      paramLabel = "NAME",
      description = "Pin only this field; may be repeated. Default: every field.")
  private List<String> fields = new ArrayList<>();

  @Override
  ExitCode run() {
    Rotation rotation = Rotation.run(policy.file(), policy.master(), fields);
    return report(
        rotation,
        "Added key %s to %s. Pinned to it in %s: %s.%nBack up the keyring, then run 'formlock migrate' to re-encrypt the data."
            .formatted(
                rotation.version(),
                policy.keyringFile(),
                policy.file(),
                rotation.fields().isEmpty() ? "no field" : String.join(", ", rotation.fields())));
  }
}
