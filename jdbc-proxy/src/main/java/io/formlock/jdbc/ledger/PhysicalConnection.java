package io.formlock.jdbc.ledger;

import io.formlock.Formlock;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of a driver's connection to one server from one loan by a pool to the next.
 */
final class PhysicalConnection {

  private final Ticker ticker;
  private long connectedAt;
  private long serverThread;
  private @Nullable Formlock given;
  private @Nullable Formlock adopted;

  PhysicalConnection(Ticker ticker) {
    this.ticker = ticker;
    this.connectedAt = ticker.nanos();
  }

  /** A new number means that the driver has connected again. */
  void follow(long thread) {
    if (serverThread != thread) {
      serverThread = thread;
      connectedAt = ticker.nanos();
    }
  }

  long connectedAt() {
    return connectedAt;
  }

  /** The edited policy that has replaced the one given, or else that one. */
  @SuppressWarnings("ReferenceEquality")
  Formlock inPlaceOf(Formlock formlock) {
    if (formlock != given || adopted == null) {
      given = formlock;
      adopted = formlock;
    }
    return adopted;
  }

  void adopt(Formlock latest) {
    adopted = latest;
  }
}
