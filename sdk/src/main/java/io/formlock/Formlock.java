package io.formlock;

import io.formlock.keys.Keyring;
import io.formlock.keys.KeyringException;
import io.formlock.keys.KeyringFile;
import io.formlock.keys.MasterKey;
import io.formlock.policy.FieldDefinition;
import io.formlock.policy.Location;
import io.formlock.policy.Policy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A policy together with its unwrapped keyring: the source of field ciphers.
 *
 * <pre>{@code
 * FieldCipher ssn = Formlock.open(Path.of("formlock.yaml")).field("ssn");
 * String stored = ssn.encrypt("219-44-1001");
 * }</pre>
 *
 * <p>An instance is thread-safe and never changes. Opening the same policy again reads the two
 * files and, if they are as they were, returns the same instance.
 */
public final class Formlock {
  private final Policy policy;
  private final Keyring keyring;
  private final @Nullable PolicyReloader origin;
  private final Map<String, FieldCipher> byName = new ConcurrentHashMap<>();
  private final Map<String, FieldCipher> byDefinition = new ConcurrentHashMap<>();

  Formlock(Policy policy, Keyring keyring, @Nullable PolicyReloader origin) {
    this.policy = policy;
    this.keyring = keyring;
    this.origin = origin;
    for (FieldDefinition field : policy.fields()) {
      if (field.keyVersion() > keyring.latestVersion()) {
        throw new KeyringException(
            KeyringException.Reason.MISSING,
            "%s pins field '%s' to key %s, but the newest in the keyring %s is key %s; copy in the keyring as it was after 'formlock keys rotate'"
                .formatted(
                    policy.source(),
                    field.name(),
                    field.keyVersion(),
                    policy.keyring(),
                    keyring.latestVersion()));
      }
    }
  }

  /** Opens a policy file and its keyring, taking the master key's secret from the environment. */
  public static Formlock open(Path policy) {
    return open(Location.of(policy));
  }

  /** Opens a policy file and its keyring with the given master key. */
  public static Formlock open(Path policy, MasterKey master) {
    return open(Location.of(policy), master);
  }

  /** Opens a policy that may be on the class path; see {@link Location#find}. */
  public static Formlock open(Location policy) {
    return PolicyReloader.at(policy, null).read();
  }

  /** Opens a policy that may be on the class path with the given master key. */
  public static Formlock open(Location policy, MasterKey master) {
    return PolicyReloader.at(policy, master).read();
  }

  /**
   * Opens a policy for code that does so again and again, as for each connection. The first time
   * this is {@link #open(Location)}, and once that has succeeded in this JVM it is {@link #latest}.
   */
  public static Formlock follow(Location policy) {
    return PolicyReloader.at(policy, null).readOrKeep();
  }

  /** Creates the keyring that a policy file names, which must not exist yet, and opens both. */
  public static Formlock init(Path policy, MasterKey master) {
    KeyringFile.create(policy.resolveSibling(Policy.load(policy).keyring()), master);
    return open(policy, master);
  }

  /** Joins a policy and a keyring that are already in memory. */
  public static Formlock of(Policy policy, Keyring keyring) {
    return new Formlock(policy, keyring, null);
  }

  /**
   * This policy and keyring as their files are now: the same instance if neither has changed, at
   * the cost of reading them. A running application must outlive a half-saved or mistyped edit, so
   * while the files cannot be opened this logs a warning and returns the last state that could.
   */
  public Formlock latest() {
    return origin == null ? this : origin.readOrKeep();
  }

  /** Reads the files as {@link #latest} does, and says why they cannot be opened, if so. */
  public Optional<String> reloadProblem() {
    if (origin == null) {
      return Optional.empty();
    }
    origin.readOrKeep();
    return origin.problem();
  }

  /**
   * The last few states of the same files that this JVM has opened, newest first, under which data
   * may still be stored.
   */
  public List<Formlock> earlier() {
    return origin == null
        ? List.of()
        : origin.versions().stream().dropWhile(version -> !version.equals(this)).skip(1).toList();
  }

  /** The policy. */
  public Policy policy() {
    return policy;
  }

  /** The cipher of the field that the policy calls {@code name}. */
  public FieldCipher field(String name) {
    FieldCipher known = byName.get(name);
    return known != null ? known : byName.computeIfAbsent(name, n -> cipher(policy.field(n)));
  }

  /** The cipher of any definition under this keyring, such as one that the policy has dropped. */
  public FieldCipher cipher(FieldDefinition field) {
    return byDefinition.computeIfAbsent(
        field.canonical(),
        canonical ->
            FieldCipher.of(
                    keyring.exportRawFieldKey(field.keyVersion(), field.label()), field.format())
                .passing(field.pass()));
  }

  /** The same fields under the keys of one tenant or device. Keep the result: it is not cached. */
  public Formlock forIdentity(String identity) {
    return of(policy, keyring.forIdentity(identity));
  }

  /** The unwrapped keyring. */
  public Keyring keyring() {
    return keyring;
  }

  /** See {@link Keyring#id()}. */
  public String keyringId() {
    return keyring.id();
  }

  /** See {@link Keyring#mac}. */
  public byte[] mac(byte[] message) {
    return keyring.mac(message);
  }

  @Override
  public String toString() {
    return "Formlock[" + policy.source() + ", keyring " + keyring.id() + "]";
  }
}
