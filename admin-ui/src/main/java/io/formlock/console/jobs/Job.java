package io.formlock.console.jobs;

import io.formlock.FormlockException;
import io.formlock.console.web.Words;
import io.formlock.operations.migrate.Progress;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Long work on a thread of its own, which any page can ask about. */
public final class Job<T> {
  private final String user;
  private final Instant started = Instant.now();
  private volatile Step step = new Step("Starting", 0, 0, started);
  private volatile @Nullable T result;

  private volatile String problem = "";
  private volatile boolean running = true;
  private volatile @Nullable String stoppedBy;

  /** The work, which reports to its job as it goes. */
  public interface Work<T> {
    /** Does it. */
    T run(Job<T> job) throws SQLException;
  }

  /**
   * What the work is doing.
   *
   * @param total 0 if it is not counted
   */
  public record Step(String label, long done, long total, Instant since) {
    /** As in "5,000 of 20,000, about 3 s left". */
    public String figures() {
      if (total == 0) {
        return "";
      }
      String figures = Words.number(done) + " of " + Words.number(total);
      long elapsed = Duration.between(since, Instant.now()).toSeconds();
      return done == 0 || done >= total || elapsed == 0
          ? figures
          : figures + ", about " + Words.number(1 + elapsed * (total - done) / done) + " s left";
    }
  }

  private Job(String user) {
    this.user = user;
  }

  /** Starts some work. It does not keep the console from stopping. */
  public static <T> Job<T> start(String user, Work<T> work) {
    Job<T> job = new Job<>(user);
    Thread thread = new Thread(() -> job.run(work), "formlock-job");
    thread.setDaemon(true);
    thread.start();
    return job;
  }

  private void run(Work<T> work) {
    try {
      result = work.run(this);
    } catch (SQLException | RuntimeException | Error e) {

      problem = Words.failure(e);
    } finally {
      running = false;
    }
  }

  /** Says how far the work is. */
  public void report(String label, long done, long total) {
    Step last = step;
    step = new Step(label, done, total, label.equals(last.label()) ? last.since() : Instant.now());
  }

  /** Takes the reports of a migration or a check, and stops it if that has been asked for. */
  public Progress progress() {
    return (phase, table, done, total) -> {
      if (stopping() && phase != Progress.Phase.FINISHING) { // By then it has committed.
        throw new FormlockException("it was stopped by " + stoppedBy + ", and nothing was changed");
      }
      report(label(phase, table), done, total);
    };
  }

  private static String label(Progress.Phase phase, String table) {
    return switch (phase) {
      case CHECKING -> "Checking the values of " + table;
      case WAITING -> "Waiting for applications to notice";
      case CONVERTING -> "Converting " + table;
      case WRITING -> "Committing";
      case FINISHING -> "Opening the columns again";
    };
  }

  /** Asks the work to give up at its next report of {@link #progress}. */
  public void stop(String by) {
    stoppedBy = by;
  }

  public boolean stopping() {
    return stoppedBy != null;
  }

  public String user() {
    return user;
  }

  public Instant started() {
    return started;
  }

  public Step step() {
    return step;
  }

  public boolean running() {
    return running;
  }

  /** What the work returned; null unless it has succeeded. */
  public @Nullable T result() {
    return result;
  }

  /** The failure in words; empty if there is none. */
  public String problem() {
    return problem;
  }
}
