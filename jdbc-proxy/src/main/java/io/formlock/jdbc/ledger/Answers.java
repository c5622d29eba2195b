package io.formlock.jdbc.ledger;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.formlock.jdbc.dialect.Session;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a database has said, and when. Those of equal sessions are shared across the JVM. */
final class Answers {
  private static final int MOST_SESSIONS = 2_000;
  private static final int FEW_ANSWERS = 1_000;
  private static final int MOST_ANSWERS = 100_000;

  private static final Cache<Session, Answers> SHARED =
      Caffeine.newBuilder().maximumSize(MOST_SESSIONS).executor(Runnable::run).build();

  /**
   * An answer.
   *
   * @param askedAt the {@link System#nanoTime} just before the question was sent
   */
  record Answer(Object value, long askedAt) {}

  private final Map<Question<?>, Answer> known = new ConcurrentHashMap<>();

  private volatile int sweepAt = FEW_ANSWERS;

  static Answers sharedBy(Session session) {
    return SHARED.get(session, key -> new Answers());
  }

  @Nullable Answer get(Question<?> question) {
    return known.get(question);
  }

  /** Keeps an answer unless a later one is known. */
  void put(Question<?> question, Answer answer) {
    if (known.size() > sweepAt) {
      long expired = System.nanoTime() - Lease.TERM.toNanos();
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
