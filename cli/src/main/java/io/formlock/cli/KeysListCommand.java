package io.formlock.cli;

import io.formlock.keys.SealedKeyring;
import io.formlock.policy.FieldDefinition;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code formlock keys list}. */
@Command(
    name = "list",
    description = "List the data keys and the fields pinned to each. Needs no secret.",
    footer = {"  formlock keys list", "  formlock keys list --json"})
final class KeysListCommand extends Subcommand {
  @Mixin private PolicyOption policy = new PolicyOption();

  private record Key(int version, String fingerprint, Instant created, List<String> fields) {}

  private record Result(Path keyring, String id, String master, List<Key> keys) {}

  @Override
  ExitCode run() {
    SealedKeyring keyring = policy.sealedKeyring();
    List<Key> keys =
        keyring.keys().stream()
            .map(
                key ->
                    new Key(key.version(), key.fingerprint(), key.created(), pinned(key.version())))
            .toList();
    TextTable table = new TextTable("KEY", "FINGERPRINT", "CREATED", "FIELDS");
    for (Key key : keys) {
      table.row(key.version(), key.fingerprint(), key.created(), String.join(", ", key.fields()));
    }
    return report(
        new Result(policy.keyringFile(), keyring.id(), keyring.master(), keys),
        "%s (id %s, master key %s)%n%n%s"
            .formatted(policy.keyringFile(), keyring.id(), keyring.master(), table));
  }

  private List<String> pinned(int version) {
    return policy.policy().fields().stream()
        .filter(field -> field.keyVersion() == version)
        .map(FieldDefinition::name)
        .toList();
  }
}
