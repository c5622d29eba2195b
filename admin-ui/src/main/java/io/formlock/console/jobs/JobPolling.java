package io.formlock.console.jobs;

import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.ModelAndView;

/** Answers a page that is watching a job. */
public final class JobPolling {
  private JobPolling() {}

  /**
   * The job's progress bar or, once it has ended, an event on which the parts that show it reload.
   */
  public static @Nullable ModelAndView answer(
      @Nullable Job<?> job, String event, HttpServletResponse response) {
    if (job != null && job.running()) {
      return new ModelAndView("parts :: progress", Map.of("job", job));
    }
    response.setHeader("HX-Trigger", event);
    response.setStatus(HttpServletResponse.SC_NO_CONTENT);
    return null;
  }
}
