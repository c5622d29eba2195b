package io.formlock.console.migration;

import static java.util.stream.Collectors.joining;

import io.formlock.Formlock;
import io.formlock.FormlockException;
import io.formlock.console.audit.AuditLog;
import io.formlock.console.databases.Database;
import io.formlock.console.inspection.Inspections;
import io.formlock.console.jobs.Job;
import io.formlock.console.web.FormDigest;
import io.formlock.console.web.Words;
import io.formlock.operations.migrate.BadValues;
import io.formlock.operations.migrate.BadValuesException;
import io.formlock.operations.migrate.Migration;
import io.formlock.operations.migrate.Step;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Runs migrations in the background, one at a time on each database. */
@Component
class Migrations {
  private final Map<String, Job<Outcome>> latest = new ConcurrentHashMap<>();
  private final AuditLog audit;
  private final Inspections inspections;

  /**
   * How a run ended. If there are bad values, nothing was changed.
   *
   * @param result null if the values were only checked
   */
  public record Outcome(List<BadValues> bad, Migration.@Nullable Result result) {}

  Migrations(AuditLog audit, Inspections inspections) {
    this.inspections = inspections;
    this.audit = audit;
  }

  /** Changes with anything that would make a migration do something else than its page showed. */
  static String stamp(Formlock formlock, Migration plan) {
    return FormDigest.of(formlock.policy().text(), plan.steps().toString());
  }

  Optional<Job<Outcome>> latest(Database database) {
    return Optional.ofNullable(latest.get(database.name()));
  }

  synchronized void start(
      Database database, Formlock formlock, String stamp, boolean dryRun, String user) {
    if (latest(database).filter(Job::running).isPresent()) {
      throw new FormlockException("a migration of this database is already running");
    }
    latest.put(
        database.name(),
        Job.start(
            user,
            job -> {
              try (Connection connection = database.connect()) {
                Migration plan = Migration.plan(connection, formlock);
                if (!stamp(formlock, plan).equals(stamp)) {
                  throw new FormlockException(
                      "the plan has changed since you saw it, so nothing was done");
                }
                return dryRun
                    ? new Outcome(plan.checkValues(job.progress()), null)
                    : run(plan, database.name(), job);
              }
            }));
  }

  private Outcome run(Migration plan, String database, Job<Outcome> job) throws SQLException {
    String steps =
        plan.steps().stream().map(step -> verb(step) + " " + step.column()).collect(joining(", "));
    audit.add(job.user(), "Started a migration", database + ": " + steps);
    try {
      Migration.Result result = plan.run(job.progress());
      audit.add(
          job.user(), "Finished a migration", database + ": " + Words.count(result.rows(), "row"));
      return new Outcome(List.of(), result);
    } catch (SQLException | RuntimeException e) {
      audit.add(job.user(), "Failed a migration", database + ": " + Words.failure(e));
      if (e instanceof BadValuesException bad) {
        return new Outcome(bad.found(), null);
      }
      throw e;
    } finally {
      inspections.forgetChecks();
    }
  }

  private static String verb(Step step) {
    return step.action().name().toLowerCase(Locale.ROOT);
  }
}
