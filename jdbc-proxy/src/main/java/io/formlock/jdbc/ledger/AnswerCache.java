package io.formlock.jdbc.ledger;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a database has said, and when. Connections with equal sessions share one. */
final class AnswerCache {
  private static final int FEW_ANSWERS = 1_000;
  private static final int MOST_ANSWERS = 100_000;

  /**
   * An answer.
   *
   * @param askedAt the time just before the question was sent
   */
  record Answer(Object value, long askedAt) {}

  private final Map<Question<?>, Answer> known = new ConcurrentHashMap<>();

  private volatile int sweepAt = FEW_ANSWERS;

  /** When a statement last failed in a way that puts these answers in doubt. */
  volatile long doubtedAt;

  final CatalogHistory history;
  private final Ticker ticker;

  AnswerCache(Ticker ticker, CatalogHistory history) {
    this.ticker = ticker;
    this.history = history;
    this.doubtedAt = ticker.nanos();
  }

  @Nullable Answer get(Question<?> question) {
    return known.get(question);
  }

  /** Keeps an answer unless a later one is known. */
  void put(Question<?> question, Answer answer) {
    if (known.size() > sweepAt) {
      long expired = ticker.nanos() - Lease.TERM.toNanos();
      boolean full = known.size() > MOST_ANSWERS;
      // Generated aliases never come again. Tables and ledgers are compared with their last
      // answers.
      known
          .entrySet()
          .removeIf(
              each ->
                  each.getValue().askedAt() - expired < 0
                      && (each.getValue().value().equals(List.of())
                          || (full && !(each.getKey() instanceof Question.LedgerOf))));
      sweepAt = Math.max(FEW_ANSWERS, 2 * known.size());
    }
    known.merge(question, answer, (old, now) -> now.askedAt() - old.askedAt() < 0 ? old : now);
  }

  void clear() {
    known.clear();
  }
}
