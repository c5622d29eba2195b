package io.formlock.keys;

import static io.formlock.keys.KeyringException.Reason.DAMAGED;
import static io.formlock.keys.KeyringException.Reason.MASTER_KEY_UNAVAILABLE;
import static io.formlock.keys.KeyringException.Reason.MISSING;
import static io.formlock.keys.KeyringException.Reason.WRONG_MASTER_KEY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.keys.KeyringException.Reason;
import io.formlock.policy.Location;
import io.formlock.policy.Policy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyringFileTest {
  private final CountingMasterKey master = new CountingMasterKey();
  @TempDir Path folder;
  private Path file;
  private Keyring first;

  @BeforeEach
  void create() {
    file = folder.resolve("formlock.keyring");
    first = KeyringFile.create(file, master);
  }

  @Test
  void isOwnerOnlyAndNeverOverwritten() throws Exception {
    String text = Files.readString(file);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThatThrownBy(() -> KeyringFile.create(file, master))
        .hasMessageContaining("never overwritten");
    assertThat(file).hasContent(text);
    assertThat(folder.toFile().list()).containsExactly("formlock.keyring");
    assertThat(text).doesNotContain(HexFormat.of().formatHex(first.material(), 32, 64));
  }

  @Test
  void rotationAndRewrappingKeepEveryKeyAndTheLedgersMac() {
    MasterKey next = MasterKey.passphrase("next");
    Keyring rotated = KeyringFile.rotate(file, master);
    KeyringFile.rewrap(file, master, next);
    Keyring last = sealed().open(next);
    assertThat(last.id()).isEqualTo(first.id());
    assertThat(last.mac(new byte[3])).isEqualTo(first.mac(new byte[3]));
    assertThat(last.exportRawFieldKey(1, "a")).isEqualTo(first.exportRawFieldKey(1, "a"));
    assertThat(last.exportRawFieldKey(2, "a"))
        .isEqualTo(rotated.exportRawFieldKey(2, "a"))
        .isNotEqualTo(last.exportRawFieldKey(1, "a"));
    assertFails(() -> sealed().open(master), WRONG_MASTER_KEY, "its master key is passphrase");
    assertFails(
        () -> sealed().open(MasterKey.passphrase("nexT")), WRONG_MASTER_KEY, "passphrase is wrong");
    assertFails(() -> last.exportRawFieldKey(3, "a"), MISSING, "has no key 3");
  }

  @Test
  void keepsTheFileIfTheNewMasterKeyCannotUnwrap() throws Exception {
    String text = Files.readString(file);
    CountingMasterKey wrapOnly = new CountingMasterKey();
    wrapOnly.down = true;
    assertFails(() -> KeyringFile.rewrap(file, master, wrapOnly), MASTER_KEY_UNAVAILABLE, "down");
    assertThat(file).hasContent(text);
  }

  @Test
  void callsAnyChangedOrMissingCharacterDamage() {
    String text = sealed().text().strip();
    for (int at = 0; at < text.length(); at++) {
      String changed =
          text.substring(0, at) + (char) (text.charAt(at) ^ 1) + text.substring(at + 1);
      String cut = text.substring(0, at);
      assertFails(() -> SealedKeyring.parse(changed, "k"), DAMAGED, "the keyring k is damaged");
      assertFails(() -> SealedKeyring.parse(cut, "k"), DAMAGED, "the keyring k is damaged");
    }
  }

  @Test
  void noticesAnEditWhoseChecksumWasMended() {
    String text = sealed().text();
    String body = text.substring(0, text.indexOf("checksum")).replace(first.id(), "0".repeat(16));
    String edited =
        body + "checksum " + HexFormat.of().formatHex(Crypto.sha256(body.getBytes(UTF_8)));
    assertFails(() -> SealedKeyring.parse(edited, "k").open(master), DAMAGED, "altered");
  }

  @Test
  void survivesAnEditorsLineEnds() {
    String saved = "\uFEFF" + sealed().text().replace("\n", "\r\n") + "\r\n";
    assertThat(SealedKeyring.parse(saved, "k").open(master).material()).isEqualTo(first.material());
  }

  @Test
  void boundsWhatArgon2IsAskedFor() {
    String rest = " " + "0".repeat(32) + " " + "0".repeat(120);
    for (String cost : List.of("m=999999999 t=2", "m=19456 t=999999", "m=19456 t=0")) {
      assertFails(
          () -> MasterKey.passphrase("p").unwrap("argon2id " + cost + rest), DAMAGED, "limits");
    }
  }

  @Test
  void concurrentRotationsLoseNoKey() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(8);
    Callable<Keyring> rotate = () -> KeyringFile.rotate(file, master);
    List<Future<Keyring>> results = threads.invokeAll(Collections.nCopies(16, rotate));
    threads.shutdown();
    Keyring last = sealed().open(master);
    assertThat(last.latestVersion()).isEqualTo(17);
    for (Future<Keyring> result : results) {
      assertThat(last.material()).startsWith(result.get().material());
    }
  }

  @Test
  void rotationPinsOnlyTheNamedFieldsAndAddsNoKeyWhenItCannot() throws Exception {
    Path policy =
        Files.writeString(
            folder.resolve("p.yaml"), "fields: {ssn: {format: text}, b: {format: text}}");
    assertThatThrownBy(() -> Rotation.run(policy, master, List.of("sn")))
        .hasMessageContaining("did you mean 'ssn'?");
    assertThat(Rotation.run(policy, master, List.of("b"))).isEqualTo(new Rotation(2, List.of("b")));
    assertThat(Policy.load(policy).fields()).extracting("keyVersion").containsExactly(1, 2);
  }

  @Test
  void readsASecretFromAVariableOrAFile() throws Exception {
    String path = Files.writeString(folder.resolve("secret"), "\uFEFF two words \r\n").toString();
    assertThat(EnvironmentSecrets.require("S", Map.of("S_FILE", path, "S", "")))
        .isEqualTo(" two words ");
    assertFails(
        () -> EnvironmentSecrets.require("S", Map.of()),
        MASTER_KEY_UNAVAILABLE,
        "set S, or S_FILE");
    assertFails(
        () -> EnvironmentSecrets.require("S", Map.of("S", "a", "S_FILE", path)),
        MASTER_KEY_UNAVAILABLE,
        "both");
    assertFails(() -> MasterKey.passphrase(" "), MASTER_KEY_UNAVAILABLE, "empty");
    assertThatThrownBy(() -> EnvironmentSecrets.require("S", Map.of("S_FILE", "hunter2")))
        .hasMessageContaining("no such file")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  private SealedKeyring sealed() {
    return SealedKeyring.load(Location.of(file));
  }

  private static void assertFails(ThrowingCallable call, Reason reason, String message) {
    assertThatThrownBy(call)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            KeyringException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }
}
