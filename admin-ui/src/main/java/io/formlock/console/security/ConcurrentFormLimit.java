package io.formlock.console.security;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.springframework.http.HttpStatus;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Limits how many of one party's forms are worked on at a time. The SDK bounds what one pattern can
 * cost; this bounds how many of them one can set going, so that threads and memory remain for
 * others.
 */
final class ConcurrentFormLimit extends OncePerRequestFilter {
  private static final int MOST_WAITING = 4;
  private static final int PATIENCE_SECONDS = 10;

  private final Function<HttpServletRequest, String> party;
  private final LoadingCache<String, Semaphore> turns;

  private ConcurrentFormLimit(String name, int atOnce, Function<HttpServletRequest, String> party) {
    setBeanName(name); // Two filters of one name would count as one.
    this.party = party;
    turns =
        Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofHours(1))
            .build(key -> new Semaphore(atOnce, true));
  }

  /** Less than a user's share, because several people may log in as one user. */
  static ConcurrentFormLimit perSession() {
    return new ConcurrentFormLimit("sessionShare", 2, request -> request.getSession().getId());
  }

  static ConcurrentFormLimit perUser() {
    return new ConcurrentFormLimit("userShare", 5, HttpServletRequest::getRemoteUser);
  }

  @Override
  protected boolean shouldNotFilter(HttpServletRequest request) {
    return !request.getMethod().equals("POST");
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    Semaphore turn = turns.get(party.apply(request));
    if (!take(turn)) {
      response.sendError(HttpStatus.TOO_MANY_REQUESTS.value());
      return;
    }
    try {
      chain.doFilter(request, response);
    } finally {
      turn.release();
    }
  }

  private static boolean take(Semaphore turn) {
    try {
      return turn.getQueueLength() < MOST_WAITING
          && turn.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
