package io.formlock.jdbc.collation;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Something that is asked of a server when first needed, then shared by all its connections. */
public final class ServerFact<T> {
  private static final Cache<List<Object>, Object> SHARED =
      Caffeine.newBuilder().maximumSize(64).executor(Runnable::run).build();

  private static final Map<List<Object>, CompletableFuture<Boolean>> ASKING =
      new ConcurrentHashMap<>();
  private static final int PATIENCE_SECONDS = 10;

  /** Asks the server. */
  public interface Lesson<T> {
    T learn() throws SQLException;
  }

  private final List<Object> key;
  private final Class<T> type;
  private final Lesson<T> lesson;
  private @Nullable T value;

  /** The subject must name all that the answer depends on: server, collation and their versions. */
  public ServerFact(String subject, Class<T> type, Lesson<T> lesson) {
    this.key = List.of(subject, type);
    this.type = type;
    this.lesson = lesson;
  }

  public T get() throws SQLException {
    if (value == null) {
      Object known = SHARED.getIfPresent(key);
      value = known == null ? learn() : type.cast(known);
    }
    return value;
  }

  /**
   * A lesson takes megabytes, so connections that need it at once let one of them ask. They wait
   * only so long, in case that connection is stuck.
   */
  private T learn() throws SQLException {
    CompletableFuture<Boolean> own = new CompletableFuture<>();
    CompletableFuture<Boolean> another = ASKING.putIfAbsent(key, own);
    try {
      if (another != null) {
        another.copy().completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS).join();
      }
      Object known = SHARED.getIfPresent(key);
      T learnt = known == null ? lesson.learn() : type.cast(known);
      SHARED.put(key, learnt);
      return learnt;
    } finally {
      ASKING.remove(key, own);
      own.complete(true);
    }
  }
}
