package io.formlock.console.security;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.mock.web.MockHttpSession;

class ConcurrentFormLimitTest {
  private final ConcurrentFormLimit perSession = ConcurrentFormLimit.perSession();
  private final ConcurrentFormLimit perUser = ConcurrentFormLimit.perUser();

  @ParameterizedTest
  @CsvSource({"1, 2, ada", "20, 5, grace"})
  void slowFormsHoldUpNobodyElse(int sessions, int atOnce, String other) throws Exception {
    Semaphore slowWork = new Semaphore(0);
    ExecutorService threads = Executors.newCachedThreadPool();
    CompletionService<Integer> answers = new ExecutorCompletionService<>(threads);
    try {
      for (int i = 0; i < 20; i++) {
        String session = "session " + i % sessions;
        answers.submit(
            () -> post("ada", session, (request, response) -> slowWork.acquireUninterruptibly()));
      }
      assertThat(answers.take().get()).isEqualTo(429);
      assertThat(post(other, "another", (request, response) -> {})).isEqualTo(200);
      assertThat(slowWork.getQueueLength()).isLessThanOrEqualTo(atOnce);
    } finally {
      slowWork.release(20);
      threads.shutdown();
    }
  }

  private int post(String user, String session, FilterChain work)
      throws ServletException, IOException {
    MockHttpServletRequest request = new MockHttpServletRequest("POST", "/studio/preview");
    request.setRemoteUser(user);
    request.setSession(new MockHttpSession(null, session));
    MockHttpServletResponse response = new MockHttpServletResponse();
    perSession.doFilter(request, response, (in, out) -> perUser.doFilter(in, out, work));
    return response.getStatus();
  }
}
