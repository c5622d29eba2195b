package io.formlock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.formlock.keys.CountingMasterKey;
import io.formlock.keys.KeyringFile;
import io.formlock.keys.MasterKey;
import io.formlock.keys.Rotation;
import io.formlock.policy.FieldDefinition;
import io.formlock.policy.Location;
import io.formlock.policy.Policy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormlockTest {
  private static final String POLICY =
      "fields:\n  card: {format: digits, pass: [N/A]}\n  other: {format: digits}\n";
  private static final String VALUE = "4111111111111111";

  private final CountingMasterKey master = new CountingMasterKey();
  @TempDir Path folder;
  private Path policy;
  private Path keyring;

  @BeforeEach
  void create() throws Exception {
    policy = Files.writeString(folder.resolve("formlock.yaml"), POLICY);
    keyring = folder.resolve("formlock.keyring");
    KeyringFile.create(keyring, master);
    master.unwraps.set(0);
  }

  @Test
  void unwrapsOnceHoweverOftenItIsOpenedOrThePolicyEdited() throws Exception {
    assertThat(IntStream.range(0, 50).parallel().mapToObj(i -> open()).distinct()).hasSize(1);
    Formlock before = open();
    assertThat(before.latest()).isSameAs(before);
    Files.writeString(policy, POLICY + "  third: {format: text}\n");
    assertThat(before.latest().policy().fields()).hasSize(3);
    assertThat(before.policy().fields()).hasSize(2);
    assertThat(master.unwraps).hasValue(1);
  }

  @Test
  void followsARotationAndStillDecryptsByTheOldDefinition() {
    Formlock before = open();
    String stored = before.field("card").encrypt(VALUE);
    String definition = before.policy().field("card").canonical();
    Rotation.run(policy, master, List.of());
    Formlock after = before.latest();
    assertThat(after.field("card").encrypt(VALUE)).isNotEqualTo(stored);
    assertThat(after.cipher(FieldDefinition.parse(definition)).decrypt(stored)).isEqualTo(VALUE);
  }

  @Test
  void outlivesARewrapAnOutageAndABrokenEdit() throws Exception {
    Formlock running = open();
    KeyringFile.rewrap(keyring, master, new CountingMasterKey());
    master.down = true;
    assertThat(open()).isSameAs(running);
    Files.writeString(policy, "feilds:\n");
    assertThat(running.latest()).isSameAs(running);
    assertThatThrownBy(this::open).hasMessageContaining("did you mean 'fields'?");
  }

  @Test
  void asksARefusingKeyServiceOnlyAfterAPause() {
    AtomicLong now = new AtomicLong();
    PolicyReloader followed = new PolicyReloader(Location.of(policy), master, now::get);
    Formlock running = followed.readOrKeep();
    Rotation.run(policy, master, List.of());
    master.down = true;
    master.unwraps.set(0);
    assertThat(IntStream.range(0, 50).mapToObj(i -> running.latest())).containsOnly(running);
    assertThat(running.reloadProblem().orElseThrow()).contains("it is down");
    master.down = false;
    assertThat(running.latest()).isSameAs(running);
    assertThat(master.unwraps).hasValue(1);
    now.addAndGet(KeyringUnwrapper.SHORTEST_PAUSE.toNanos());
    assertThat(running.latest().policy().field("card").keyVersion()).isEqualTo(2);
    assertThat(running.reloadProblem()).isEmpty();
  }

  @Test
  void unwrapsOnceWhileThePolicyPinsAKeyThatHasNotArrived() throws Exception {
    Formlock running = open();
    KeyringFile.rotate(keyring, master);
    Files.writeString(policy, POLICY.replace("pass:", "key: 3, pass:"));
    master.unwraps.set(0);
    assertThat(IntStream.range(0, 50).mapToObj(i -> running.latest())).containsOnly(running);
    assertThat(master.unwraps).hasValue(1);
  }

  @Test
  void noticesAnotherKeyring() throws Exception {
    Formlock before = open();
    Files.delete(keyring);
    assertThatThrownBy(this::open).hasMessageContaining("formlock keys init");
    String id = KeyringFile.create(keyring, master).id();
    assertThat(before.latest().keyringId()).isEqualTo(id).isNotEqualTo(before.keyringId());
  }

  @Test
  void anOpenKeyringDoesNotAdmitAWrongPassphrase() throws Exception {
    Files.delete(keyring);
    Formlock opened = Formlock.init(policy, MasterKey.passphrase("right"));
    assertThat(Formlock.open(policy, MasterKey.passphrase("right"))).isSameAs(opened);
    assertThatThrownBy(() -> Formlock.open(policy, MasterKey.passphrase("left")))
        .hasMessageContainingAll(keyring.toString(), "the passphrase is wrong");
  }

  @Test
  void namesAnUnknownFieldOrKey() throws Exception {
    assertThatThrownBy(() -> open().field("crad")).hasMessageContaining("did you mean 'card'?");
    Files.writeString(policy, POLICY.replace("pass:", "key: 2, pass:"));
    assertThatThrownBy(this::open).hasMessageContaining("pins field 'card' to key 2");
  }

  @Test
  void keysBelongToLabelsAndIdentities() {
    Formlock formlock = open();
    String stored = formlock.field("card").encrypt(VALUE);
    Policy renamed = Policy.parse("fields: {pan: {format: digits, label: card}}", "p");
    assertThat(Formlock.of(renamed, formlock.keyring()).field("pan").encrypt(VALUE))
        .isEqualTo(stored);
    assertThat(formlock.field("card").encrypt("N/A")).isEqualTo("N/A");
    assertThat(
            List.of(
                stored,
                formlock.field("other").encrypt(VALUE),
                formlock.forIdentity("a").field("card").encrypt(VALUE),
                formlock.forIdentity("b").field("card").encrypt(VALUE)))
        .doesNotHaveDuplicates();
    assertThatThrownBy(() -> formlock.forIdentity("\ud800")).hasMessageContaining("Unicode");
  }

  @Test
  void opensFromAJarOnTheClassPath() throws Exception {
    Path jar = folder.resolve("my app.jar");
    try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      Files.copy(policy, zip.getPath("formlock.yaml"));
      Files.copy(keyring, zip.getPath("formlock.keyring"));
      Files.writeString(zip.getPath("outside.yaml"), POLICY + "keyring: " + keyring);
    }
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
      thread.setContextClassLoader(loader);
      for (String name : List.of("classpath:formlock.yaml", "classpath:/outside.yaml")) {
        assertThat(Formlock.open(Location.find(name), master).keyringId())
            .isEqualTo(open().keyringId());
      }
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  private Formlock open() {
    return Formlock.open(policy, master);
  }
}
