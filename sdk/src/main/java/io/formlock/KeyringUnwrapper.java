package io.formlock;

import io.formlock.keys.Keyring;
import io.formlock.keys.MasterKey;
import io.formlock.keys.SealedKeyring;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Unwraps one keyring file as seldom as it can, since that takes Argon2 or a call to a key service.
 * Only {@link #isRetrying} is for several threads at once.
 */
final class KeyringUnwrapper {
  static final Duration SHORTEST_PAUSE = Duration.ofSeconds(2);

  /** The pause grows with the attempt, so a service that times out delays few callers. */
  private static final int PAUSE_FACTOR = 10;

  private record Success(SealedKeyring sealed, Keyring keyring) {}

  private record Failure(String text, RuntimeException cause, long retryAt) {}

  private final @Nullable MasterKey master;
  private final LongSupplier nanoTime;
  private @Nullable Success success;
  private @Nullable Failure failure;
  private volatile boolean retrying;

  /** A null master key is the one that the keyring names and the environment unlocks. */
  KeyringUnwrapper(@Nullable MasterKey master, LongSupplier nanoTime) {
    this.master = master;
    this.nanoTime = nanoTime;
  }

  /**
   * The keys, which are the same instance until they change.
   *
   * @param mayPause whether a recent failure on the same text is thrown again without an attempt
   */
  Keyring open(SealedKeyring sealed, boolean mayPause) {
    if (success != null && success.sealed().hasSameKeysAs(sealed)) {
      return success.keyring();
    }
    long started = nanoTime.getAsLong();
    if (failure != null && failure.text().equals(sealed.text())) {
      if (mayPause && started - failure.retryAt() < 0) {
        throw failure.cause();
      }
      retrying = true;
    }
    try {
      Keyring keyring = sealed.open(master != null ? master : sealed.masterKey(System.getenv()));
      success = new Success(sealed, keyring);
      failure = null;
      return keyring;
    } catch (RuntimeException e) {
      long now = nanoTime.getAsLong();
      long pause = Math.max(SHORTEST_PAUSE.toNanos(), PAUSE_FACTOR * (now - started));
      failure = new Failure(sealed.text(), e, now + pause);
      throw e;
    } finally {
      retrying = false;
    }
  }

  /** Whether a thread is waiting for a master key that failed the last time. */
  boolean isRetrying() {
    return retrying;
  }
}
