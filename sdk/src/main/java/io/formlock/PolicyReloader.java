package io.formlock;

import io.formlock.keys.Keyring;
import io.formlock.keys.MasterKey;
import io.formlock.keys.SealedKeyring;
import io.formlock.policy.Location;
import io.formlock.policy.Policy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one policy and its keyring for the life of the JVM, and keeps the last good state while
 * they cannot be opened. Contents are compared, since modification times can miss a quick edit.
 */
final class PolicyReloader {
  private static final Map<Key, PolicyReloader> OPEN = new ConcurrentHashMap<>();
  private static final int VERSIONS_KEPT = 8;

  /** A null master key is the one that the keyring names and the environment unlocks. */
  private record Key(Location location, @Nullable MasterKey master) {}

  private final Location location;
  private final KeyringUnwrapper unwrapper;
  private final ReentrantLock lock = new ReentrantLock();

  /** The states that have opened, newest first. */
  private volatile List<Formlock> versions = List.of();

  private volatile @Nullable String problem;

  PolicyReloader(Location location, @Nullable MasterKey master, LongSupplier nanoTime) {
    this.location = location;
    this.unwrapper = new KeyringUnwrapper(master, nanoTime);
  }

  static PolicyReloader at(Location location, @Nullable MasterKey master) {
    return OPEN.computeIfAbsent(
        new Key(location, master), key -> new PolicyReloader(location, master, System::nanoTime));
  }

  /** The files as they are now, or an exception. */
  Formlock read() {
    return read(false);
  }

  /** The files as they are now, or the last good state. Throws only if there has been none. */
  Formlock readOrKeep() {
    return unwrapper.isRetrying() && !versions.isEmpty() ? versions.get(0) : read(true);
  }

  /** Why the last reading kept an earlier state. */
  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  List<Formlock> versions() {
    return versions;
  }

  private Formlock read(boolean keep) {
    lock.lock();
    try {
      Formlock last = versions.isEmpty() ? null : versions.get(0);
      try {
        Formlock next = next(last, keep && last != null);
        if (!next.equals(last)) {
          versions =
              Stream.concat(Stream.of(next), versions.stream()).limit(VERSIONS_KEPT).toList();
        }
        problem = null;
        return next;
      } catch (RuntimeException e) {
        if (!keep || last == null) {
          throw e;
        }
        report(e);
        return last;
      }
    } finally {
      lock.unlock();
    }
  }

  /**
   * Only Formlock's own messages are known to hold no secret; a key service's client may differ.
   */
  private void report(RuntimeException failure) {
    String message =
        "Formlock is keeping the last good policy: "
            + (failure instanceof FormlockException
                ? failure.getMessage()
                : "opening " + location + " and its keyring threw " + failure.getClass().getName());
    if (!message.equals(problem)) {
      problem = message;
      System.getLogger(Formlock.class.getName()).log(System.Logger.Level.WARNING, message);
    }
  }

  @SuppressWarnings("ReferenceEquality") // The unwrapper gives one instance for the same keys.
  private Formlock next(@Nullable Formlock last, boolean mayPause) {
    // The policy is read first: rotation writes the keyring first, so every pinned key is there.
    String text = location.read("policy");
    Policy policy =
        last != null && last.policy().text().equals(text)
            ? last.policy()
            : Policy.parse(text, location.toString());
    Keyring keyring =
        unwrapper.open(SealedKeyring.load(location.sibling(policy.keyring())), mayPause);
    return last != null && last.policy() == policy && last.keyring() == keyring
        ? last
        : new Formlock(policy, keyring, this);
  }
}
