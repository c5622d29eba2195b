package io.formlock.jdbc.ledger;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.jdbc.dialect.DriverReport;
import io.formlock.jdbc.dialect.Session;

/** What many connections share: the databases' answers, and the clock by which those expire. */
public final class Leases {
  private static final int MOST_SESSIONS = 2_000;

  private final Ticker ticker;
  private final Cache<Session, AnswerCache> answers =
      Caffeine.newBuilder().maximumSize(MOST_SESSIONS).executor(Runnable::run).build();
  private final Cache<String, CatalogHistory> histories =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build();
  private final Cache<Object, PhysicalConnection> connections =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

  public Leases(Ticker ticker) {
    this.ticker = ticker;
  }

  Ticker ticker() {
    return ticker;
  }

  /** The answers that serve every connection with this session. */
  AnswerCache answers(Session session) {
    return answers.get(session, key -> new AnswerCache(ticker, history(key)));
  }

  private CatalogHistory history(Session session) {
    return histories.get(session.origin().catalog(), key -> new CatalogHistory(ticker.nanos()));
  }

  PhysicalConnection physical(DriverReport report) {
    PhysicalConnection known =
        connections.get(report.link(), link -> new PhysicalConnection(ticker));
    known.follow(report.serverThread());
    return known;
  }
}
