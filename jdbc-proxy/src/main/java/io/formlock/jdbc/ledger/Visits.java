package io.formlock.jdbc.ledger;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.Formlock;
import io.formlock.jdbc.dialect.DriverReport;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of a driver's connection to one server from one loan by a pool to the next.
 */
final class Visits {
  private static final Cache<Object, Visits> BY_LINK =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

  private long connectedAt = System.nanoTime();
  private long serverThread;
  private @Nullable Formlock given;
  private @Nullable Formlock adopted;

  private Visits() {}

  static Visits of(DriverReport report) {
    Visits visits = BY_LINK.get(report.link(), link -> new Visits());
    if (visits.serverThread != report.serverThread()) {
      visits.serverThread = report.serverThread();
      visits.connectedAt = System.nanoTime();
    }
    return visits;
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
